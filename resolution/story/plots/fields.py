from django import forms
from django.db.models import Q
from django.utils.translation import gettext as _

from characters.models import Campaign
from resolution.models import Plot


def offer_plots(form: forms.BaseForm, campaign: Campaign, chosen: int | None, but: Q | None = None) -> None:
    """Fill the form's `plot` field. It is removed for a Marshal, and if there is no plot to choose."""
    field = form.fields["plot"]
    assert isinstance(field, forms.ModelChoiceField)
    offered = campaign.plots.filter(~Q(state=Plot.State.FINISHED) | Q(pk=chosen or 0)).exclude(but or Q())
    field.queryset, field.empty_label = offered.defer("text").order_by("title"), "—"
    field.error_messages["invalid_choice"] = _("That plot has just been finished or deleted. Choose again.")
    if not (campaign.viewer_role.sets_up and offered.exists()):
        del form.fields["plot"]
