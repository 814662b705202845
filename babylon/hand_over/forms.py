from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from babylon.hand_over import arrivals, progress
from babylon.installation.errors import UserError
from characters.common.refusals import RefusedError
from characters.models import Campaign


class TakeOverForm(forms.Form):
    file = forms.FileField(label=_("The campaign’s file"))

    def take_over(self, by: User | None, only: Campaign | None = None) -> arrivals.Arrival | None:
        """None if the form is unbound, or now has an error."""
        if not self.is_valid():
            return None
        try:
            with progress.stored_for(by) as report:
                return arrivals.take_over(self.cleaned_data["file"], by, report, only)
        except (RefusedError, UserError) as refusal:
            self.add_error("file", str(refusal))
            return None
