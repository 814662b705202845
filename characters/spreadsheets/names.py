"""The names that a file's cells are matched against, and the names missing from the catalogue."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _

from characters import samples
from characters.models import Armour, Campaign, Merit, MeritTier, Player, Skill, Weapon
from characters.spreadsheets import cells
from characters.spreadsheets.lists import Name
from characters.spreadsheets.problems import MAX_ADDITIONS, RefusedError

MODELS: tuple[type[samples.Row], ...] = (Skill, Weapon, Armour, Merit)
KINDS = (*MODELS, MeritTier)
"""In the order of adding: a merit may need a skill, and a tier needs its merit."""
Kind = type[samples.Row] | type[MeritTier]


class Names:
    """Finds a name, ignoring case and extra spaces. If several match, the exact spelling is preferred."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        self._spellings[cells.fold(name)].append(name)

    def matches(self, typed: str) -> list[str]:
        found = self._spellings.get(cells.fold(typed), [])
        if len(found) < 2:
            return found
        return [name for name in found if cells.line(name) == cells.line(typed)] or found

    def find(self, typed: str) -> str | None:
        return next(iter(self.matches(typed)), None)

    def nearest(self, typed: str, cutoff: float = 0.6) -> str | None:
        close = get_close_matches(cells.fold(typed), self._spellings, n=1, cutoff=cutoff)
        return self._spellings[close[0]][0] if close else None


@dataclass
class Addition:
    """A name in the file that the campaign lacks."""

    kind: Kind
    name: str
    merit: str = ""
    """For a tier, the name of its merit."""
    nearest: str | None = None
    sample: samples.Sample | None = None
    asked_for: bool = False
    """The GM has said that this column is a new skill, so it may be added without asking."""
    places: set[tuple[int, str]] = field(default_factory=set)

    @property
    def title(self) -> str:
        return f"{self.merit} [{self.name}]" if self.merit else self.name

    @property
    def label(self) -> str:
        return str(self.kind._meta.verbose_name)


class Named(NamedTuple):
    kind: type[Model]
    name: str
    merit: str = ""


def load(campaign: Campaign) -> list[Named]:
    """The catalogue and the players. A campaign that isn't saved yet will start from the samples."""
    found = []
    if campaign.pk is None:
        for kind, rows in samples.SAMPLES[campaign.rules].items():
            for sample in rows:
                found += [Named(kind, sample.name), *_tiers(sample.name, sample)]
        return found
    for model in (*MODELS, Player):
        own = model.objects.filter(campaign=campaign).order_by("pk")
        found += [Named(model, name) for name in own.values_list("name", flat=True)]
    tiers = MeritTier.objects.filter(merit__campaign=campaign).order_by("pk")
    return found + [Named(MeritTier, *names) for names in tiers.values_list("name", "merit__name")]


def _tiers(merit: str, sample: samples.Sample | None) -> list[Named]:
    tiers = sample.tiers if isinstance(sample, samples.SampleMerit) else ()
    return [Named(MeritTier, tier, merit) for tier in tiers]


class NameResolver:
    def __init__(self, campaign: Campaign, named: Iterable[Named]) -> None:
        self.campaign = campaign
        self.additions: dict[tuple[Kind, str, str], Addition] = {}
        self.place = (0, "")
        """The row and column being read."""
        self._names: dict[tuple[type[Model], str], Names] = defaultdict(Names)
        self._learn(named)

    def of(self, kind: type[Model], merit: str = "") -> Names:
        return self._names[kind, merit]

    def knows(self, kind: type[samples.Row], typed: str) -> bool:
        return bool(self.of(kind).find(typed) or samples.find(self.campaign, kind, typed))

    def resolve(self, kind: Kind, typed: Name, merit: str = "") -> str:
        """The catalogue's own spelling, or else the spelling under which it would be added."""
        if found := self.of(kind, merit).find(typed.text):
            return found
        key = (kind, merit, cells.fold(typed.text))
        if key not in self.additions:
            self.additions[key] = self._addition(kind, typed, merit)
        self.additions[key].places.add(self.place)
        return self.additions[key].name

    def _addition(self, kind: Kind, typed: Name, merit: str) -> Addition:
        if len(self.additions) >= MAX_ADDITIONS:
            raise RefusedError(
                _("Over 500 skills and other names are new to the campaign. Check the columns’ headings.")
            )
        if not typed.text or not (typed.quoted or cells.bare(typed.text)):
            raise ValidationError(_("“%(text)s” is not a name.") % {"text": cells.brief(typed.text)})
        name = typed.text
        sample = None if issubclass(kind, MeritTier) else samples.find(self.campaign, kind, name)
        if not typed.quoted and sample and (name.islower() or name.isupper()):
            name = sample.name
        elif not typed.quoted and name.islower():
            name = name[0].upper() + name[1:]
        cells.within(name, getattr(kind._meta.get_field("name"), "max_length", 0))
        self._learn(_tiers(name, sample))
        return Addition(kind, name, merit, self.of(kind, merit).nearest(name), sample)

    def _learn(self, named: Iterable[Named]) -> None:
        for kind, name, merit in named:
            self._names[kind, merit].add(name)


# Released names, kept for programs that use them.
Catalogue = NameResolver
