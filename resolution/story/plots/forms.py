from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import Q
from django.forms import BoundField
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.accounts.roles import CrewRole
from characters.campaigns.club_words import label
from characters.common.forms import LineField, ParagraphsInput
from characters.common.search import search_key
from characters.common.touched_fields import TouchedFieldsForm, column_field, remove_field
from characters.models import Campaign
from resolution.models import Plot, PlotPart
from resolution.story.handouts.forms import MarkdownField
from resolution.story.plots.fields import offer_plots

MAX_PLOTS = 1000
COLUMNS = ("title", "state", "owner_id", "text")


class PlotForm(TouchedFieldsForm):
    def __init__(self, plot: Plot, user: User, data: Any = None) -> None:
        self.plot, self.user = plot, user
        self.parts = list(plot.parts.select_related("character")) if plot.pk else []
        super().__init__(data)

    def build_fields(self) -> dict[str, forms.Field]:
        plot = self.plot
        is_gm = Q(memberships__campaign=plot.campaign, memberships__role=CrewRole.GM)
        gms = User.objects.filter(is_gm | Q(pk__in=[self.user.pk, plot.owner_id or 0])).distinct()
        fields = {
            "title": column_field(plot, "title"),
            "state": column_field(plot, "state"),
            "owner_id": forms.TypedChoiceField(
                label=label("gm"),
                choices=[("", _("Nobody")), *gms.order_by("username").values_list("pk", "username")],
                initial=plot.owner_id,
                required=False,
                coerce=int,
                empty_value=None,
            ),
            "text": column_field(
                plot,
                "text",
                form_class=MarkdownField,
                widget=ParagraphsInput(rows=12),
                help_text=_("Markdown works, as in a handout."),
            ),
        }
        for part in self.parts:
            fields[f"line_{part.pk}"] = column_field(part, "line", label=part.character.name)
            fields[f"remove_{part.pk}"] = remove_field()
        return fields

    @property
    def part_rows(self) -> Iterator[tuple[BoundField, BoundField]]:
        return ((self[f"line_{part.pk}"], self[f"remove_{part.pk}"]) for part in self.parts)

    def clean(self) -> None:
        super().clean()
        if not self.plot.pk and self.plot.campaign.plots.count() >= MAX_PLOTS:
            full = ngettext(
                "A campaign holds up to %(limit)d plot. Delete an old one.",
                "A campaign holds up to %(limit)d plots. Delete an old one.",
                MAX_PLOTS,
            )
            raise forms.ValidationError(full, params={"limit": MAX_PLOTS})

    def save(self) -> None:
        self.save_columns(self.plot, *COLUMNS)
        for pk, line in self.changes_to("line"):
            self.plot.parts.filter(pk=pk).update(line=line)
        self.plot.parts.filter(pk__in=[pk for pk, ticked in self.changes_to("remove") if ticked]).delete()


class NewPartForm(forms.ModelForm[PlotPart]):
    """The part has its plot or its character already, and the form asks for the other."""

    class Meta:
        model = PlotPart
        fields = ["plot", "character", "line"]
        field_classes = {"line": LineField}

    def __init__(self, campaign: Campaign, part: PlotPart, data: Any = None) -> None:
        super().__init__(data, instance=part, auto_id="part-%s")
        if part.plot_id:
            del self.fields["plot"]
            self._offer_characters(campaign, part.plot)
        else:
            del self.fields["character"]
            self.fields["plot"].label = capfirst(_("plot"))
            # A stale page may still send one that they are in, and `clean` says so.
            offer_plots(self, campaign, None, None if data else Q(parts__character=part.character))

    def _offer_characters(self, campaign: Campaign, plot: Plot) -> None:
        field = self.fields["character"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = campaign.characters.all()
        others = campaign.characters.filter(retired=False).exclude(plot_parts__plot=plot)
        by_name = sorted(others.values_list("pk", "name"), key=lambda row: search_key(row[1]))
        field.label, field.widget.choices = _("Character"), [("", "—"), *by_name]

    def clean(self) -> None:
        part = self.instance
        plot = self.cleaned_data.get("plot", part.plot_id)
        character = self.cleaned_data.get("character", part.character_id)
        if self.errors:
            return
        if not plot:
            raise forms.ValidationError(_("That plot has just been finished or deleted. Choose again."))
        if PlotPart.objects.filter(plot=plot, character=character).exists():
            raise forms.ValidationError(
                _("They are in that plot already. Edit the plot to change their part.")
            )
