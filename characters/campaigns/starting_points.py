"""What a new campaign can start from. The command line reads this before Django is set up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from characters.campaigns import club_words
from characters.campaigns.systems import BABYLON, TRAVELLER


@dataclass(frozen=True)
class StartingPoint:
    key: str
    name: StrOrPromise
    about: StrOrPromise
    rules: str = BABYLON.key
    settings: Mapping[str, Any] = field(default_factory=dict)
    words: Mapping[str, StrOrPromise] = field(default_factory=dict)
    """By their names in `club_words`."""

    @property
    def fields(self) -> dict[str, Any]:
        """The field values of a new campaign in English, as the command line makes."""
        return self.fields_in("en-gb")

    def fields_in(self, language: str) -> dict[str, Any]:
        with translation.override(language):
            words = {name: str(word) for name, word in self.words.items()}
        # A regular plural stays blank, so that it follows when the club changes the singular.
        for singular, plural in (("merit", "merits"), ("gm", "gms")):
            if singular in words and words[plural] == f"{words[singular]}s":
                del words[plural]
        own = {"rules": self.rules, "started_from": self.key, "language": language}
        return {**own, **self.settings, **club_words.as_fields(words)}


FANTASY_WORDS = {
    # Translators: replaces "medlab" in a fantasy game. Up to 24 letters.
    "medlab": pgettext_lazy("sample", "infirmary"),
    # Translators: replaces "doctor" in a fantasy game. Up to 24 letters.
    "doctor": pgettext_lazy("sample", "healer"),
    "medicine": pgettext_lazy("sample", "Healing"),
}


D20 = StartingPoint(
    "d20",
    # Translators: the rest of the desk writes dice as d20 and 2D6 in every language.
    _("d20"),
    _("Fantasy. One twenty-sided die, armour that makes you harder to hit, and more Health."),
    settings={
        "dice": "d20",
        "standard_target": 11,
        "unskilled_target": 15,
        "critical_margin": 10,
        "base_defence": 11,
        "critical_damage": 2,
        "default_health": 10,
        "first_aid_heals": 2,
        "medlab_heals": 4,
        "medlab_critical_heals": 6,
    },
    words=FANTASY_WORDS,
)

TWO_D6 = StartingPoint(
    "2d6",
    _("2D6"),
    _("Science fiction. Two dice against 8, where skill counts for more, and armour soaks damage."),
    settings={
        "dice": "2d6",
        "standard_target": 8,
        "unskilled_target": 11,
        "naturals": False,
        "critical_margin": 4,
        "base_defence": 8,
        "armour_rule": "soak",
        "default_health": 6,
    },
)

FOAM = StartingPoint(
    "foam",
    _("Foam weapons"),
    _("Fantasy, with no dice. Players mark their own Health on their phones, and the fallen bleed."),
    settings={
        "dice": "none",
        "standard_target": 2,
        "unskilled_target": 0,
        "armour_rule": "soak",
        "default_health": 5,
        "medlab_minutes": 5,
        "medlab_heals": 3,
        "bleed_minutes": 5,
        "players_mark_health": True,
    },
    words=FANTASY_WORDS,
)

PARLOUR = StartingPoint(
    "parlour",
    _("Parlour"),
    _("Gothic intrigue. Rock, paper, scissors, two skills a side, and challenges between players’ phones."),
    settings={
        "dice": "hands",
        "two_skills": True,
        "contests": "players",
        "standard_target": 4,
        "unskilled_target": 0,
        "base_defence": 2,
        "fights": False,
        "treatment": False,
        "self_service": True,
        "starting_xp": 40,
        "skill_prices": "2, 2, 3, 3, 4",
        "flaw_limit": 6,
    },
    words={
        # Translators: replaces "Health" in a gothic parlour game. Up to 24 letters.
        "health": pgettext_lazy("sample", "Vigour"),
        # Translators: replaces "merit" in a gothic parlour game: a gift. Up to 24 letters.
        "merit": pgettext_lazy("sample", "boon"),
        "merits": pgettext_lazy("sample", "boons"),
        # Translators: replaces "GM" in a gothic parlour game: whoever gives the party. Up to 24 letters.
        "gm": pgettext_lazy("sample", "Host"),
        "gms": pgettext_lazy("sample", "Hosts"),
    },
)

BABYLON_4 = StartingPoint(BABYLON.key, BABYLON.name, _("As published: a d10, and fights with no initiative."))
ROLL_UNDER = StartingPoint(
    TRAVELLER.key, TRAVELLER.name, _("2D6 under an attribute, with attempts and pushes."), TRAVELLER.key
)

STARTING_POINTS = {point.key: point for point in (BABYLON_4, D20, TWO_D6, FOAM, PARLOUR, ROLL_UNDER)}
