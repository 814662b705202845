"""Matching the names in a file's cells to the campaign's skills and gear."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from itertools import chain
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _

from characters.catalogue import samples
from characters.catalogue.sample_rows import SampleMerit
from characters.common.search import search_key
from characters.common.text import clean_line, fold_name
from characters.models import (
    Armour,
    Campaign,
    Faction,
    Item,
    Merit,
    MeritTier,
    Player,
    Pool,
    SavedCondition,
    Skill,
    Weapon,
)
from characters.sheets.frozen.catalogue import FrozenCondition
from characters.spreadsheets.guessing import LEAVE_OUT, Question, Questions, Topic
from characters.spreadsheets.parsing.additions import AddableModel, Addition, describe, skill_role
from characters.spreadsheets.problems import MAX_ADDITIONS
from characters.spreadsheets.roster import cells, sublists
from characters.spreadsheets.roster.lists import TypedName

# In the order of adding: a merit may need a skill.
MODELS: tuple[type[samples.CatalogueModel], ...] = (Skill, Weapon, Armour, Merit, Item, Pool)
# How alike two names must be, from 0 to 1, for one to be guessed a typing mistake for the other.
TYPO_LIKENESS = 0.85
ADD, SAME_AS = "add", "is:"

KnownNames = list[tuple[type[Model], str, str]]
"""Each row's model and name, and for a tier the name of its merit."""


class NameIndex:
    """Finds a name, ignoring case and extra spaces. If several match, the exact spelling is preferred."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._spellings: dict[str, list[str]] = defaultdict(list)
        self._loosely: dict[str, str] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        self._spellings[fold_name(name)].append(name)
        self._loosely.setdefault(cells.loose_key(name), name)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(chain.from_iterable(self._spellings.values()), key=search_key))

    def matches(self, typed: str) -> list[str]:
        found = self._spellings.get(fold_name(typed), [])
        if len(found) < 2:
            return found
        return [name for name in found if clean_line(name) == clean_line(typed)] or found

    def find(self, typed: str) -> str | None:
        return next(iter(self.matches(typed)), None)

    def find_loosely(self, typed: str) -> str | None:
        return self.find(typed) or self._loosely.get(cells.loose_key(typed))

    def nearest(self, typed: str, cutoff: float = 0.6) -> str | None:
        """A typo or an abbreviation usually keeps its first letter. If not, far more must be the same."""
        wanted = fold_name(typed)
        alike = [name for name in self._spellings if name[:1] == wanted[:1]]
        close = get_close_matches(wanted, self._spellings, 1, max(cutoff, TYPO_LIKENESS))
        close = close or get_close_matches(wanted, alike, 1, cutoff)
        return self._spellings[close[0]][0] if close else None


class LeftOutError(Exception):
    """The GM has chosen to leave this name out."""


def load(campaign: Campaign) -> KnownNames:
    found: KnownNames = [
        (model, row.name, "") for model in (*MODELS, Player, Faction) for row in _rows(campaign, model)
    ]
    if campaign.pk:
        tiers = MeritTier.objects.filter(merit__campaign=campaign).order_by("pk")
        return found + [(MeritTier, *names) for names in tiers.values_list("name", "merit__name")]
    merits = _rows(campaign, Merit)
    found += [(Faction, each.only_faction, "") for each in merits if each.only_faction]
    return found + [(MeritTier, tier, each.name) for each in merits for tier in each.tiers]


def _rows(campaign: Campaign, model: Any) -> list[Any]:
    """A campaign that the command line has yet to save will start with the samples."""
    if campaign.pk:
        return list(model.objects.filter(campaign=campaign).order_by("pk"))
    return list(samples.starting_lists(campaign).get(model, ()))


class NameResolver:
    def __init__(self, campaign: Campaign, known: KnownNames, questions: Questions) -> None:
        self.campaign, self.questions = campaign, questions
        self.place = (0, "")
        """The row and column being read."""
        self.sublist = ""
        """The key of the column being read, if it is a group's or that of flaws."""
        self.is_export = False
        """In an export, two names that differ only by a hyphen are two things."""
        self._unknown: dict[tuple[AddableModel, str, str], tuple[Addition, Question]] = {}
        self.details = list(campaign.details.all()) if campaign.pk else samples.details(campaign)
        self._names: dict[tuple[type[Model], str], NameIndex] = defaultdict(NameIndex)
        for kind, name, merit in known:
            self.names(kind, merit).add(name)

    def names(self, kind: type[Model], merit: str = "") -> NameIndex:
        return self._names[kind, merit]

    def knows(self, kind: type[samples.CatalogueModel], typed: str) -> bool:
        return bool(self.names(kind).find_loosely(typed) or self._sample(kind, typed))

    def resolve(self, kind: AddableModel, typed: TypedName, merit: str = "", *, add: bool = False) -> str:
        """The campaign's spelling, or else the one under which it would be added. Raises `LeftOutError`."""
        names = self.names(kind, merit)
        if found := names.find(typed.text) if typed.quoted else names.find_loosely(typed.text):
            return found
        is_exact = self.is_export or typed.quoted
        spelling = kind, merit, (fold_name if is_exact else cells.loose_key)(typed.text)
        if spelling not in self._unknown:
            addition = self._addition(kind, typed, merit)
            self._unknown[spelling] = addition, self._ask(addition, add=add, is_exact=is_exact or add)
        addition, question = self._unknown[spelling]
        addition.places.add(self.place)
        if question.answer == LEAVE_OUT:
            raise LeftOutError
        return question.chosen if question.answer.startswith(SAME_AS) else addition.name

    def additions(self) -> list[Addition]:
        """In the order of adding. A sample goes first, so that Ranged has its role and not Firearms."""
        found = [each for each, question in self._unknown.values() if each.is_wanted or not question.answer]
        return sorted(found, key=lambda each: ((*MODELS, MeritTier).index(each.kind), not each.is_sample))

    def skill_used_for(self, name: str) -> str | None:
        """Ranged for Firearms, say. A level in a second such skill would count for nothing in a fight."""
        return self._by_role.get(skill_role(name))

    def is_repeatable(self, merit: str) -> bool:
        """A merit that is being added with guessed values is made repeatable."""
        for added in self.additions():
            if isinstance(added.values, SampleMerit) and added.name == merit:
                added.values = replace(
                    added.values, repeatable=added.values.repeatable or not added.is_sample
                )
                return added.values.repeatable
        return merit in self._repeatable

    @cached_property
    def saved_conditions(self) -> dict[str, FrozenCondition]:
        return {
            fold_name(each.name): each.freeze().condition for each in _rows(self.campaign, SavedCondition)
        }

    @cached_property
    def lasting_pools(self) -> set[str]:
        return {each.name for each in _rows(self.campaign, Pool) if each.lasting}

    @cached_property
    def sublists(self) -> sublists.Sublists:
        """It gains the skills and flaws that would be added."""
        groups = map(str, self.campaign.skill_groups.all()) if self.campaign.pk else ()
        return sublists.from_rows(groups, _rows(self.campaign, Skill), _rows(self.campaign, Merit))

    @cached_property
    def highest_levels(self) -> dict[str, int]:
        """Of the skills whose groups set one."""
        grouped = (each for each in _rows(self.campaign, Skill) if each.group)
        return {each.name: each.group.highest_level for each in grouped if each.group.highest_level}

    @cached_property
    def _repeatable(self) -> set[str]:
        return {each.name for each in _rows(self.campaign, Merit) if each.repeatable}

    @cached_property
    def _by_role(self) -> dict[str, str]:
        return {each.role: each.name for each in _rows(self.campaign, Skill) if each.role}

    def _ask(self, addition: Addition, *, add: bool, is_exact: bool) -> Question:
        questions, names = self.questions, self.names(addition.kind, addition.merit)
        variants = addition.variants()
        default = ADD if add or questions.previewed or questions.add_missing else ""
        choices = {
            each: describe(values) if len(variants) > 1 else _("Add it") for each, values in variants.items()
        }
        choices |= {LEAVE_OUT: _("Leave it out"), **{SAME_AS + name: name for name in names}}
        guess = ""
        if questions.previewed and not (is_exact or addition.is_sample):
            used = self.skill_used_for(addition.name) if addition.kind is Skill else None
            guess = SAME_AS + (used or names.nearest(addition.name, TYPO_LIKENESS) or "")
        title, alias = addition.title, cells.loose_key(addition.title)
        subject = f"{addition.kind.__name__} {alias}"
        question = questions.ask(
            Topic.NAME, subject, title, choices, default, guess, alias=alias, remember=True
        )
        addition.is_wanted = question.answer in variants
        addition.values = variants.get(question.answer, addition.values)
        addition.is_chosen = addition.is_wanted and question.answer != ADD
        question.places = addition.places
        question.doubtful |= not addition.is_sample and bool(addition.nearest or addition.kind is Weapon)
        question.note = _("The campaign has no such %(kind)s.") % {"kind": addition.label}
        if addition.kind is Weapon and addition.is_wanted:
            question.note = _("A new weapon. Which skill does it use, and what damage does it do?")
        elif addition.is_wanted:
            question.note += f" {addition.hint}"
        return question

    def _sample(self, kind: type[samples.CatalogueModel], typed: str) -> samples.Sample | None:
        key = fold_name if self.is_export else cells.loose_key
        return next(
            (each for each in samples.for_model(self.campaign, kind) if key(each.name) == key(typed)), None
        )

    def _addition(self, kind: AddableModel, typed: TypedName, merit: str) -> Addition:
        name = typed.text
        if len(self._unknown) >= MAX_ADDITIONS:
            raise ValidationError(
                _("Over 500 skills and other names are new to the campaign. Check the columns’ headings.")
            )
        if not name or not (typed.quoted or cells.keyword_key(name)):
            raise ValidationError(_("“%(text)s” is not a name.") % {"text": cells.shorten(name)})
        sample = None if issubclass(kind, MeritTier) else self._sample(kind, name)
        is_one_case = name.islower() or name.isupper()
        if not typed.quoted and sample and (is_one_case or fold_name(name) != fold_name(sample.name)):
            name = sample.name
        elif not typed.quoted and name.islower():
            name = name[0].upper() + name[1:]
        cells.check_field_length(name, kind, "name")
        for tier in getattr(sample, "tiers", ()):
            self.names(MeritTier, name).add(tier)
        addition = Addition(kind, name, merit, self.names(kind, merit).nearest(name))
        if sample:
            addition.values, addition.is_sample = replace(sample, name=name), True
        else:
            used = self.skill_used_for(name) if kind is Skill else None
            addition.nearest = used or addition.nearest
            addition.guess_values(self.campaign, role="" if used else skill_role(name))
        if home := addition.place_in(self.sublist):
            self.sublists.homes[sublists.list_key(home), name] = home
        return addition
