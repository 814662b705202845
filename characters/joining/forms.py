"""The join page. A stranger sees it, so it shows nothing of the campaign but its catalogue."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.campaigns.club_words import label, with_words
from characters.catalogue import detail_fields, details
from characters.catalogue.skill_groups import UnderGroup, under_groups
from characters.common.forms import LineField, ParagraphsField
from characters.common.refusals import error_lines
from characters.joining.offered import Offered, field_names
from characters.models import Application, Campaign, Character, Merit, Player, Purchase, Skill
from characters.sheets.portraits.forms import PictureField
from characters.xp.offers import DraftBuyer

PORTRAIT_FIELDS = ("photo", "remove_portrait")


@dataclass
class SkillChoice:
    skill: Skill
    field: forms.BoundField


@dataclass
class MeritChoice:
    merit: Merit
    rows: list[tuple[forms.BoundField, forms.BoundField | None]]
    """One for each time that it can be bought: its tier or tick, and its subject."""


@dataclass
class Spending:
    purchases: list[Purchase]
    left: int
    problems: list[str]
    reached_flaw_limit: bool = False
    """The flaws would give more, but for the campaign's limit."""

    @property
    def chosen(self) -> list[Purchase]:
        """Without the levels below a skill's highest."""
        return list({purchase.skill_id or str(purchase): purchase for purchase in self.purchases}.values())

    @property
    def skills_by_group(self) -> list[UnderGroup[Purchase]]:
        skills = [each for each in self.chosen if each.skill]
        return under_groups(skills, lambda each: cast(Skill, each.skill))

    @property
    def lines(self) -> list[tuple[str, list[Purchase]]]:
        """What was chosen, under headings. Without groups or flaws it is one line, with no heading."""
        merits = [each for each in self.chosen if each.merit and not each.is_flaw]
        flaws = [each for each in self.chosen if each.is_flaw]
        lines = [(str(each.group or ""), each.members) for each in self.skills_by_group]
        if not (flaws or any(heading for heading, _skills in lines)):
            return [("", self.chosen)]
        return [line for line in (*lines, (label("merits"), merits), (gettext("Flaws"), flaws)) if line[1]]


class ApplicationForm(forms.Form):
    player_name = LineField(label=_("Your name"), max_length=80)
    # Translators: the character's.
    name = LineField(label=_("Their name"), max_length=60)
    species = LineField(label=_("Species"), max_length=60, required=False)
    faction = LineField(label=_("Faction"), max_length=60, required=False)
    photo = PictureField(label=_("A portrait, if you like"), required=False)
    remove_portrait = forms.BooleanField(label=_("Remove this portrait"), required=False)

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        campaign: Campaign,
        files: Any = None,
        offered: Offered | None = None,
    ) -> None:
        super().__init__(data, files)
        self.campaign, self.has_xp = campaign, campaign.system.has_xp
        self.offered = offered = offered or Offered(campaign)
        self.asked, self.skills, self.merits = offered.asked, offered.skills, offered.merits
        self.fields |= offered.fields

    @classmethod
    def as_sent(cls, application: Application, offered: Offered | None = None) -> Self:
        """Checked against the skills, merits and prices as they are now."""
        form = cls(application.answers, application.campaign, offered=offered)
        form.full_clean()
        return form

    def clean(self) -> None:
        if any(value and name not in self.fields for name, value in self._catalogue_answers()):
            self.add_error(None, _("Something that was chosen is no longer offered."))
        for problem in self.spending.problems:
            self.add_error(None, problem)

    @property
    def answers(self) -> dict[str, str]:
        """What was typed, tidied, to be checked again when a GM approves."""
        given = ((name, value) for name, value in self.cleaned_data.items() if name not in PORTRAIT_FIELDS)
        # Not by truth, because 0 is a level in Traveller.
        texts = {name: str(value) for name, value in given if value is not None and value is not False}
        return {name: text for name, text in texts.items() if text}

    def portrait(self, stored: bytes) -> bytes:
        return self.cleaned_data["photo"] or (b"" if self.cleaned_data["remove_portrait"] else stored)

    @property
    def problems(self) -> list[str]:
        return error_lines(self)

    @cached_property
    def spending(self) -> Spending:
        buyer = DraftBuyer(self.character())
        purchases = list(self._unsaved_purchases(buyer.character))
        if not self.has_xp:
            return Spending(purchases, 0, [])
        problems = [
            f"{purchase}: {obstacle.text}" for purchase in purchases for obstacle in buyer.add(purchase)
        ]
        problems += [
            f"{purchase}: " + gettext("Say who or what it is for.")
            for purchase in purchases
            if purchase.merit and purchase.merit.repeatable and not purchase.subject
        ]
        if buyer.balance < 0:
            problems.append(with_words(gettext("That is %(xp)d %(xp_word)s too much."), xp=-buyer.balance))
        return Spending(purchases, buyer.balance, problems, buyer.reached_flaw_limit)

    def player(self) -> Player:
        name = self.cleaned_data["player_name"]
        return Player(campaign=self.campaign, name=name, details=self._details(about_player=True))

    def character(self) -> Character:
        own = {name: self._value(name) for name in ("name", "species", "upp") if self._value(name)}
        return Character(
            campaign=self.campaign,
            faction=self.offered.faction(self._value("faction") or ""),
            in_creation=True,
            details=self._details(about_player=False),
            **own,
        )

    def purchases(self, character: Character) -> list[Purchase]:
        for purchase in self.spending.purchases:
            purchase.character = character
        return self.spending.purchases

    @property
    def shown_details(self) -> list[details.ShownDetail]:
        values = self._details(about_player=True), self._details(about_player=False)
        return details.shown(self.asked, details.FOR_GMS, *values)

    @property
    def about_player(self) -> list[forms.BoundField]:
        return [self["player_name"], *self._detail_fields(about_player=True)]

    @property
    def about_character(self) -> list[forms.BoundField]:
        own = (self[name] for name in ("name", "species", "faction", "upp") if name in self.fields)
        return [*own, *self._detail_fields(about_player=False)]

    @property
    def skill_choices(self) -> list[UnderGroup[SkillChoice]]:
        choices = (SkillChoice(skill, self[f"skill_{skill.pk}"]) for skill in self.skills)
        return under_groups(choices, lambda choice: choice.skill)

    @property
    def merit_choices(self) -> list[MeritChoice]:
        return [self._merit_choice(each) for each in self.merits if not each.flaw]

    @property
    def flaw_choices(self) -> list[MeritChoice]:
        return [self._merit_choice(each) for each in self.merits if each.flaw]

    def _merit_choice(self, merit: Merit) -> MeritChoice:
        slots = field_names(merit)
        rows = [(self[slot], self[f"{slot}_subject"] if merit.repeatable else None) for slot in slots]
        return MeritChoice(merit, rows)

    def _unsaved_purchases(self, character: Character) -> Iterator[Purchase]:
        for skill in self.skills:
            if (top := self._value(f"skill_{skill.pk}")) is not None:
                levels = range(1, top + 1) if self.has_xp else [top]
                yield from (Purchase(character=character, skill=skill, level=level) for level in levels)
        for merit in self.merits:
            tiers = {str(tier.pk): tier for tier in merit.tiers.all()}
            for slot in field_names(merit):
                chosen, subject = self._value(slot), self._value(f"{slot}_subject") or ""
                if chosen or subject:
                    yield Purchase(character=character, merit=merit, tier=tiers.get(chosen), subject=subject)

    def _catalogue_answers(self) -> Iterator[tuple[str, Any]]:
        return ((name, value) for name, value in self.data.items() if name.startswith(("skill_", "merit_")))

    def _value(self, name: str) -> Any:
        return getattr(self, "cleaned_data", {}).get(name)

    def _details(self, *, about_player: bool) -> dict[str, str]:
        defined = [detail for detail in self.asked if detail.is_about_player == about_player]
        return details.updated({}, detail_fields.cleaned_values(getattr(self, "cleaned_data", {}), defined))

    def _detail_fields(self, *, about_player: bool) -> list[forms.BoundField]:
        return [self[detail_fields.PREFIX + d.key] for d in self.asked if d.is_about_player == about_player]


class KeyForm(forms.Form):
    key = forms.SlugField(min_length=20, max_length=32)


class VersionForm(forms.Form):
    """The version of the application that a page showed."""

    version = forms.IntegerField(label=_("Version"))


class ApprovalForm(VersionForm):
    """A GM can correct the names, which may be taken."""

    player_name = LineField(label=_("Player"), max_length=80)
    name = LineField(label=_("Character"), max_length=60)


class NoteForm(VersionForm):
    note = ParagraphsField(label=_("A note for the player"), max_length=2000, required=False)
