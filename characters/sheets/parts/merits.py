"""Merits and flaws given by hand. No XP changes hands, and no restriction is checked."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from characters.campaigns.club_words import standard_or_own, with_words
from characters.common.search import by_name
from characters.common.text import fold_name
from characters.common.touched_fields import column_field, remove_field
from characters.models import Character, HeldMerit, Merit, MeritTier
from characters.sheets.parts.base import PartForm

ADDED_AT_ONCE = range(3)


class MeritRow(NamedTuple):
    merit: Merit
    remove: BoundField
    fields: list[BoundField]


class MeritsForm(PartForm):
    slug = "merits"
    flaw = False

    @classmethod
    def applies_to(cls, character: Character) -> bool:
        return character.campaign.merits.filter(flaw=cls.flaw).exists()

    def build_fields(self) -> dict[str, forms.Field]:
        fields = {}
        for held in self._held:
            fields[f"remove_{held.pk}"] = remove_field()
            if held.merit.repeatable or held.subject:
                fields[f"subject_{held.pk}"] = column_field(held, "subject", label=_("Who or which?"))
            if tiers := [(tier.pk, tier.name) for tier in held.merit.tiers.all()]:
                choices = [("", pgettext("empty choice", "None")), *tiers]
                fields[f"tier_{held.pk}"] = forms.ChoiceField(
                    label=_("Tier"), choices=choices, initial=held.tier_id, required=False
                )
        offered = [(key, merit.title(tier=tier)) for key, (merit, tier) in self._offered.items()]
        prompt = (
            _("Add a flaw")
            if self.flaw
            else with_words(standard_or_own("merit", _("Add a merit"), _("Add to %(merits_word)s")))
        )
        for row in ADDED_AT_ONCE:
            fields[f"add_{row}"] = forms.ChoiceField(
                label=prompt,
                choices=[("", prompt), *offered],
                required=False,
                error_messages={"invalid_choice": _("They have that already, or it is no longer offered.")},
            )
            fields[f"add_subject_{row}"] = column_field(HeldMerit(), "subject", label=_("Who or which?"))
        return fields

    @property
    def rows(self) -> Iterator[MeritRow]:
        for held in self._held:
            names = (f"subject_{held.pk}", f"tier_{held.pk}")
            fields = [self[name] for name in names if name in self.fields]
            yield MeritRow(held.merit, self[f"remove_{held.pk}"], fields)

    @property
    def add_rows(self) -> list[tuple[BoundField, BoundField]]:
        return [(self[f"add_{row}"], self[f"add_subject_{row}"]) for row in ADDED_AT_ONCE]

    def clean(self) -> None:
        super().clean()
        seen = set()
        for held in () if self.errors else self._as_edited():
            key = (held.merit, fold_name(held.subject) if held.merit.repeatable else "")
            if key in seen:
                raise forms.ValidationError(_("They would have %(merit)s twice."), params={"merit": held})
            seen.add(key)

    def save(self) -> None:
        kept = list(self._as_edited())
        self.character.held_merits.filter(
            pk__in=[held.pk for held in self._held if held not in kept]
        ).delete()
        for held in kept:
            held.save()

    def _as_edited(self) -> Iterator[HeldMerit]:
        """All their merits, as saving would leave them."""
        data = self.cleaned_data
        for held in self._held:
            if not data[f"remove_{held.pk}"]:
                held.subject = data.get(f"subject_{held.pk}", "")
                held.tier_id = data.get(f"tier_{held.pk}") or None
                yield held
        for row, key in self.changes_to("add"):
            if key:
                merit, tier = self._offered[key]
                subject = data[f"add_subject_{row}"]
                yield HeldMerit(character=self.character, merit=merit, tier=tier, subject=subject)

    @cached_property
    def _held(self) -> list[HeldMerit]:
        held = self.character.held_merits.filter(merit__flaw=self.flaw)
        return list(held.select_related("merit").prefetch_related("merit__tiers"))

    @cached_property
    def _offered(self) -> dict[str, tuple[Merit, MeritTier | None]]:
        """The key of one that takes a subject starts with "named", by which the page shows that field."""
        has = {held.merit_id for held in self._held}
        offered: dict[str, tuple[Merit, MeritTier | None]] = {}
        merits = self.campaign.merits.filter(archived=False, flaw=self.flaw)
        for merit in by_name(merits.prefetch_related("tiers")):
            if merit.pk in has and not merit.repeatable:
                continue
            tiers: list[MeritTier | None] = [*merit.tiers.all()]
            for tier in tiers or [None]:
                key = f"{'named' if merit.repeatable else 'merit'}_{merit.pk}_{tier.pk if tier else 0}"
                offered[key] = (merit, tier)
        return offered


class FlawsForm(MeritsForm):
    slug = "flaws"
    flaw = True
