"""Finds each rule system's forms in the modules that define them."""

from collections.abc import Iterable
from types import ModuleType

from characters.campaigns.systems import BABYLON, TRAVELLER
from resolution.actions import (
    asking,
    cast,
    fights,
    gear,
    healing,
    injury,
    prepared,
    story,
    supplies,
    traveller,
)
from resolution.actions.base import ActionForm
from resolution.rules.commands import Command

COMMON = (cast, prepared, story, supplies)
# A form in a later module replaces one for the same thing in an earlier module.
OF_SYSTEM = {
    BABYLON.key: (*COMMON, injury, healing, gear, fights, asking),
    TRAVELLER.key: (*COMMON, traveller),
}


def by_slug(chapters: Iterable[ModuleType]) -> dict[str, type[ActionForm]]:
    return {form.slug: form for form in _forms(chapters) if form.slug}


def form_for(command: Command, system: str) -> type[ActionForm] | None:
    return next((form for form in reversed(_forms(OF_SYSTEM[system])) if form.amends(command)), None)


def _forms(chapters: Iterable[ModuleType]) -> list[type[ActionForm]]:
    return [
        each
        for chapter in chapters
        for each in vars(chapter).values()
        if isinstance(each, type) and issubclass(each, ActionForm) and each.__module__ == chapter.__name__
    ]
