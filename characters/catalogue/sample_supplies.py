"""Sample items, pools and conditions, in the active language. A campaign has them only if a GM asks."""

from dataclasses import dataclass

from django.utils.translation import pgettext

from characters.catalogue.sample_rows import Sample, SampleLists
from characters.models import Campaign, Item, Pool, SavedCondition


@dataclass(frozen=True)
class SampleCondition(Sample):
    note: str
    modifier: int | None = None
    minutes: int | None = None
    damage: int | None = None
    every: int | None = None
    resists_treatment: bool = False
    lasting: bool = False

    def add_to(self, campaign: Campaign) -> SavedCondition:
        return self.find_in(campaign.conditions.all()) or campaign.conditions.create(**self.columns)


@dataclass(frozen=True)
class SampleItem(Sample):
    description: str = ""
    usable: bool = False
    heals: int | None = None
    causes: SampleCondition | None = None
    cures: SampleCondition | None = None
    kept: bool = False

    def add_to(self, campaign: Campaign) -> Item:
        causes, cures = (each and each.add_to(campaign) for each in (self.causes, self.cures))
        return campaign.items.create(**self.columns | {"causes": causes, "cures": cures})


@dataclass(frozen=True)
class SamplePool(Sample):
    description: str = ""
    lasting: bool = False
    starting_maximum: int | None = None

    def add_to(self, campaign: Campaign) -> Pool:
        return campaign.pools.create(**self.columns)


def science_fiction() -> SampleLists:
    return {
        SavedCondition: (_dazed(), _poisoned(), _plague()),
        Item: (
            _credits(),
            SampleItem(
                # Translators: a healing injection.
                pgettext("sample", "Stim pack"),
                pgettext("sample", "One jab closes a wound."),
                usable=True,
                heals=2,
            ),
            _antidote(),
            SampleItem(
                pgettext("sample", "Power cell"), pgettext("sample", "One shot for an energy weapon.")
            ),
            _crystal(),
        ),
        Pool: (
            SamplePool(pgettext("sample", "Willpower"), pgettext("sample", "Spend it to hold your nerve.")),
        ),
    }


def fantasy() -> SampleLists:
    return {
        SavedCondition: (_dazed(), _poisoned(), _plague()),
        Item: (
            SampleItem(
                # Translators: money.
                pgettext("sample", "Silver"),
                pgettext("sample", "Good at any market."),
            ),
            SampleItem(
                pgettext("sample", "Healing draught"),
                pgettext("sample", "Bitter, and quick."),
                usable=True,
                heals=2,
            ),
            _antidote(),
        ),
        Pool: (SamplePool(pgettext("sample", "Mana"), pgettext("sample", "Spend it to work a spell.")),),
    }


def parlour() -> SampleLists:
    return {
        SavedCondition: (
            _dazed(),
            SampleCondition(
                # Translators: a condition: shunned by society.
                pgettext("sample", "Snubbed"),
                pgettext("sample", "The room has turned its back."),
                -1,
                minutes=30,
            ),
        ),
        Item: (
            SampleItem(
                # Translators: money.
                pgettext("sample", "Guineas"),
                pgettext("sample", "Good with any tradesman."),
            ),
            SampleItem(
                # Translators: water from a spa town’s spring.
                pgettext("sample", "Spa water"),
                pgettext("sample", "It tastes of home."),
                usable=True,
                heals=2,
            ),
            SampleItem(
                pgettext("sample", "Sealed letter"),
                pgettext("sample", "It is not addressed to you."),
                usable=True,
                kept=True,
            ),
        ),
        Pool: (
            SamplePool(
                # Translators: a pool of points that ghosts spend.
                pgettext("sample", "Breath"),
                pgettext("sample", "Spend it on a haunting. It comes back with the tide."),
                starting_maximum=5,
            ),
            SamplePool(
                # Translators: a pool of points: a ghost’s memories.
                pgettext("sample", "Memory"),
                pgettext("sample", "What is left of your life. Cruelty wears it away."),
                lasting=True,
                starting_maximum=7,
            ),
        ),
    }


def traveller() -> SampleLists:
    fever = SampleCondition(
        pgettext("sample", "Fever"), pgettext("sample", "You sweat and shake."), modifier=-2, lasting=True
    )
    sharp = SampleCondition(
        # Translators: a condition: alert.
        pgettext("sample", "Sharp"),
        pgettext("sample", "Everything is very clear."),
        modifier=1,
        minutes=20,
    )
    return {
        SavedCondition: (_dazed(), fever, sharp),
        Item: (
            _credits(),
            SampleItem(
                pgettext("sample", "Stimulant"),
                # Translators: DM is Traveller’s dice modifier.
                pgettext("sample", "DM +1 for twenty minutes."),
                usable=True,
                causes=sharp,
            ),
            SampleItem(
                pgettext("sample", "Antiviral"),
                pgettext("sample", "Cures a fever."),
                usable=True,
                cures=fever,
            ),
            _crystal(),
        ),
        Pool: (
            SamplePool(
                pgettext("sample", "Luck"), pgettext("sample", "Spend it to ask the referee for a break.")
            ),
        ),
    }


def _dazed() -> SampleCondition:
    return SampleCondition(
        # Translators: a condition, for a character of any gender.
        pgettext("sample", "Dazed"),
        pgettext("sample", "Your ears ring."),
        modifier=-1,
        minutes=10,
    )


def _poisoned() -> SampleCondition:
    return SampleCondition(
        pgettext("sample", "Poisoned"),
        pgettext("sample", "It burns, and it is spreading."),
        minutes=30,
        damage=1,
        every=10,
    )


def _plague() -> SampleCondition:
    return SampleCondition(
        pgettext("sample", "Plague"),
        pgettext("sample", "You sweat and shake."),
        modifier=-2,
        resists_treatment=True,
        lasting=True,
    )


def _antidote() -> SampleItem:
    return SampleItem(
        pgettext("sample", "Antidote"), pgettext("sample", "Cures poison."), usable=True, cures=_poisoned()
    )


def _credits() -> SampleItem:
    return SampleItem(
        # Translators: money.
        pgettext("sample", "Credits"),
        pgettext("sample", "Good anywhere."),
    )


def _crystal() -> SampleItem:
    return SampleItem(
        pgettext("sample", "Data crystal"),
        pgettext("sample", "Ask a GM what is on it."),
        usable=True,
        kept=True,
    )
