"""The names that a file's cells are matched against, and the names missing from the catalogue."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _

from characters.catalogue import samples
from characters.common.search import search_key
from characters.common.text import clean_line, fold_name
from characters.models import Armour, Campaign, Faction, Item, Merit, MeritTier, Player, Pool, Skill, Weapon
from characters.sheets.frozen.catalogue import FrozenCondition
from characters.spreadsheets.problems import MAX_ADDITIONS, UnusableFileError
from characters.spreadsheets.questions import LEAVE_OUT, ImportQuestion, ImportQuestions, QuestionTopic
from characters.spreadsheets.roster import cells
from characters.spreadsheets.roster.lists import TypedName

MODELS: tuple[type[samples.CatalogueModel], ...] = (Skill, Weapon, Armour, Merit, Item, Pool)
KINDS = (*MODELS, MeritTier)
"""In the order of adding: a merit may need a skill, and a tier needs its merit."""
# How alike two names must be, from 0 to 1, for one to be guessed a typing mistake for the other.
TYPO_LIKENESS = 0.85
ADD, SAME_AS = "add", "is:"
AddableModel = type[samples.CatalogueModel] | type[MeritTier]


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


@dataclass
class Addition:
    """A name in the file that the campaign lacks."""

    kind: AddableModel
    name: str
    merit: str = ""
    """For a tier, the name of its merit."""
    nearest: str | None = None
    sample: samples.Sample | None = None
    asked_for: bool = False
    """The GM has chosen to add this one."""
    places: set[tuple[int, str]] = field(default_factory=set)
    repeatable: bool = False
    """For a merit: someone has it for several subjects."""

    @property
    def title(self) -> str:
        return f"{self.merit} [{self.name}]" if self.merit else self.name

    @property
    def label(self) -> str:
        return str(self.kind._meta.verbose_name)


class KnownName(NamedTuple):
    kind: type[Model]
    name: str
    merit: str = ""


def load(campaign: Campaign) -> list[KnownName]:
    """The catalogue, players and factions. A campaign that isn't saved yet will start from the samples."""
    found = []
    if campaign.pk is None:
        for kind, rows in samples.SAMPLES[campaign.sample_set].items():
            for sample in rows:
                found += [KnownName(kind, sample.name), *_tiers(sample.name, sample)]
                if isinstance(sample, samples.SampleMerit) and sample.only_faction:
                    found.append(KnownName(Faction, sample.only_faction))
        return found
    for model in (*MODELS, Player, Faction):
        own = model.objects.filter(campaign=campaign).order_by("pk")
        found += [KnownName(model, name) for name in own.values_list("name", flat=True)]
    tiers = MeritTier.objects.filter(merit__campaign=campaign).order_by("pk")
    return found + [KnownName(MeritTier, *names) for names in tiers.values_list("name", "merit__name")]


def _tiers(merit: str, sample: samples.Sample | None) -> list[KnownName]:
    tiers = sample.tiers if isinstance(sample, samples.SampleMerit) else ()
    return [KnownName(MeritTier, tier, merit) for tier in tiers]


class NameResolver:
    def __init__(self, campaign: Campaign, named: Iterable[KnownName], questions: ImportQuestions) -> None:
        self.campaign, self.questions = campaign, questions
        self.additions: dict[tuple[AddableModel, str, str], Addition] = {}
        self.asked: list[tuple[Addition, ImportQuestion]] = []
        self.place = (0, "")
        """The row and column being read."""
        self.exact = False
        """In an export, two names that differ only by a hyphen are two things."""
        self.guess = False
        self._names: dict[tuple[type[Model], str], NameIndex] = defaultdict(NameIndex)
        self._answers: dict[tuple[AddableModel, str, str], str] = {}
        self._learn(named)

    def name_index(self, kind: type[Model], merit: str = "") -> NameIndex:
        return self._names[kind, merit]

    def knows(self, kind: type[samples.CatalogueModel], typed: str) -> bool:
        return bool(self.name_index(kind).find_loosely(typed) or self._sample(kind, typed))

    def resolve(self, kind: AddableModel, typed: TypedName, merit: str = "") -> str:
        """The catalogue's spelling, or else the one under which it would be added. Raises `LeftOutError`."""
        names = self.name_index(kind, merit)
        if found := names.find(typed.text) if typed.quoted else names.find_loosely(typed.text):
            return found
        normalise = fold_name if self.exact or typed.quoted else cells.loose_key
        spelling = kind, merit, normalise(typed.text)
        if spelling not in self._answers:
            self._answers[spelling] = self._ask(spelling, self._addition(kind, typed, merit))
        if (answer := self._answers[spelling]) == LEAVE_OUT:
            raise LeftOutError
        if answer.startswith(SAME_AS):
            return answer.removeprefix(SAME_AS)
        self.additions[spelling].places.add(self.place)
        return self.additions[spelling].name

    def is_repeatable(self, merit: str) -> bool:
        """A merit that is being added with guessed values is made repeatable."""
        if merit in self._repeatable:
            return True
        for added in self.additions.values():
            if added.kind is Merit and added.name == merit:
                added.repeatable = getattr(added.sample, "repeatable", True)
                return added.repeatable
        return False

    @cached_property
    def saved_conditions(self) -> dict[str, FrozenCondition]:
        saved = self.campaign.conditions.all() if self.campaign.pk else ()
        return {fold_name(each.name): each.freeze().condition for each in saved}

    @cached_property
    def _repeatable(self) -> set[str]:
        if self.campaign.pk is None:
            merits = samples.for_model(self.campaign, Merit)
            return {each.name for each in merits if isinstance(each, samples.SampleMerit) and each.repeatable}
        return set(self.campaign.merits.filter(repeatable=True).values_list("name", flat=True))

    def _ask(self, spelling: tuple[AddableModel, str, str], addition: Addition) -> str:
        names = self.name_index(addition.kind, addition.merit)
        choices = {"": _("Choose…"), ADD: _("Add it"), LEAVE_OUT: _("Leave it out")}
        choices |= {SAME_AS + name: name for name in names}
        typo_for = names.nearest(addition.name, TYPO_LIKENESS) if self.guess and not addition.sample else None
        guess, title = SAME_AS + typo_for if typo_for else "", addition.title
        subject = f"{addition.kind.__name__} {cells.loose_key(title)}"
        question = self.questions.ask(
            QuestionTopic.NAME,
            subject,
            title,
            choices,
            guess,
            guessed=bool(guess),
            alias=cells.loose_key(title),
        )
        self.asked.append((addition, question))
        if question.answer in ("", ADD):
            addition.asked_for = question.answer == ADD
            self.additions[spelling] = addition
        self.questions.remember(question, unless=ADD)
        return question.answer

    def _sample(self, kind: type[samples.CatalogueModel], typed: str) -> samples.Sample | None:
        rows = samples.for_model(self.campaign, kind)
        alike = (sample for sample in rows if cells.loose_key(sample.name) == cells.loose_key(typed))
        return samples.find(self.campaign, kind, typed) if self.exact else next(alike, None)

    def _addition(self, kind: AddableModel, typed: TypedName, merit: str) -> Addition:
        if len(self._answers) >= MAX_ADDITIONS:
            raise UnusableFileError(
                _("Over 500 skills and other names are new to the campaign. Check the columns’ headings.")
            )
        if not typed.text or not (typed.quoted or cells.keyword_key(typed.text)):
            raise ValidationError(_("“%(text)s” is not a name.") % {"text": cells.shorten(typed.text)})
        name = typed.text
        sample = None if issubclass(kind, MeritTier) else self._sample(kind, name)
        is_one_case = name.islower() or name.isupper()
        if not typed.quoted and sample and (is_one_case or fold_name(name) != fold_name(sample.name)):
            name = sample.name
        elif not typed.quoted and name.islower():
            name = name[0].upper() + name[1:]
        cells.check_length(name, getattr(kind._meta.get_field("name"), "max_length", 0))
        self._learn(_tiers(name, sample))
        return Addition(kind, name, merit, self.name_index(kind, merit).nearest(name), sample)

    def _learn(self, named: Iterable[KnownName]) -> None:
        for kind, name, merit in named:
            self._names[kind, merit].add(name)
