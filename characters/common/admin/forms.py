"""The base classes of the admin's forms."""

from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext as _

from characters.common.admin.stale_forms import KeepUntouchedForm, M, RefuseStaleForm
from characters.common.text import fold_name
from characters.models import Campaign, MeritTier


class ScopedForm(KeepUntouchedForm[M]):
    """Leaves archived rows out of the choices, unless the edited object already has them."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            choices = getattr(field, "queryset", None)
            if choices is not None and hasattr(choices.model, "archived"):
                had = self.initial.get(name)
                ids = [row.pk for row in had] if isinstance(had, list) else [had]
                field.queryset = choices.filter(models.Q(archived=False) | models.Q(pk__in=ids))  # type: ignore[attr-defined]


class NamedForm(RefuseStaleForm[M], ScopedForm[M]):
    """For a row that belongs to a campaign, and whose name is unique in it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The form needs this field so that constraints on `campaign` are validated. It is disabled so that a
        # posted value is ignored.
        field = self.fields["campaign"]
        field.disabled, field.widget = True, forms.HiddenInput()
        self.campaign: Campaign = field.queryset.get()  # type: ignore[attr-defined]
        self.initial["campaign"] = self.campaign.pk

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = campaign_rows(type(self.instance), self.campaign).exclude(pk=self.instance.pk)
        if name and fold_name(name) in map(fold_name, others.values_list("name", flat=True)):
            raise forms.ValidationError(_("This campaign already has one of that name."))
        return name


def campaign_rows(model: type[M], campaign: Campaign) -> models.QuerySet[M]:
    paths: dict[type[models.Model], str] = {Campaign: "pk", MeritTier: "merit__campaign"}
    return model._default_manager.filter(**{paths.get(model, "campaign"): campaign.pk})
