"""Sample catalogues of our own invention. Neither game publishes such lists, so none of this is official."""

from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.db import transaction
from django.db.models import Model
from django.utils import translation

from characters.campaigns.starting_points import D20, FOAM, PARLOUR, TWO_D6
from characters.campaigns.systems import BABYLON, TRAVELLER
from characters.catalogue import sample_gear, sample_parlour, sample_supplies
from characters.catalogue.sample_rows import Sample as Sample
from characters.catalogue.sample_rows import SampleDetail, SampleLists
from characters.models import Armour, Campaign, Detail, Item, Merit, Pool, SavedCondition, Skill, Weapon

CatalogueModel = Skill | Weapon | Armour | Merit | SavedCondition | Item | Pool

SKILLS_AND_GEAR = {
    BABYLON.key: sample_gear.babylon,
    TRAVELLER.key: sample_gear.traveller,
    D20.key: sample_gear.d20,
    TWO_D6.key: sample_gear.two_d6,
    FOAM.key: sample_gear.foam,
    PARLOUR.key: sample_parlour.parlour,
}
SUPPLIES = {
    BABYLON.key: sample_supplies.science_fiction,
    TRAVELLER.key: sample_supplies.traveller,
    D20.key: sample_supplies.fantasy,
    TWO_D6.key: sample_supplies.science_fiction,
    FOAM.key: sample_supplies.fantasy,
    PARLOUR.key: sample_supplies.parlour,
}


def starting_lists(campaign: Campaign) -> SampleLists:
    """What `stock` adds."""
    return _in_language(SKILLS_AND_GEAR[campaign.sample_set], campaign.language)


def supplies(campaign: Campaign) -> SampleLists:
    return _in_language(SUPPLIES[campaign.sample_set], campaign.language)


def details(campaign: Campaign) -> list[Detail]:
    """Unsaved."""
    return [each.unsaved(campaign) for each in for_model(campaign, Detail) if isinstance(each, SampleDetail)]


def for_model(campaign: Campaign, model: type[Model]) -> tuple[Sample, ...]:
    return {**starting_lists(campaign), **supplies(campaign)}.get(model, ())


@transaction.atomic
def stock(campaign: Campaign) -> None:
    """Add every sample that the campaign lacks, leaving its own rows as they are."""
    _add_missing(campaign, starting_lists(campaign))


@transaction.atomic
def stock_supplies(campaign: Campaign) -> None:
    _add_missing(campaign, supplies(campaign))


def _add_missing(campaign: Campaign, lists: SampleLists) -> None:
    for model, samples in lists.items():
        for sample in samples:
            if not sample.find_in(model._default_manager.filter(campaign=campaign)):
                sample.add_to(campaign)


@cache
def _in_language(make: Callable[[], SampleLists], language: str) -> SampleLists:
    others = [_translated(make, code) for code, _name in settings.LANGUAGES]
    return {
        model: tuple(
            sample.with_translations([other[model][place] for other in others])
            for place, sample in enumerate(samples)
        )
        for model, samples in _translated(make, language).items()
    }


def _translated(make: Callable[[], SampleLists], language: str) -> SampleLists:
    with translation.override(language):
        return make()
