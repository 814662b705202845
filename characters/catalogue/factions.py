"""A campaign's factions. A typed name finds its row whatever its capitals or spacing."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from characters.campaigns.edits import after_edit
from characters.common.text import fold_without_spaces
from characters.models import Campaign, Character, Faction

# As many as colours.css has.
HUES = 8


def find(campaign: Campaign, name: str) -> Faction | None:
    """The faction of that name, which is unsaved if it is new. An empty name is no faction."""
    if not (key := fold_without_spaces(name)):
        return None
    return campaign.factions.filter(key=key).first() or Faction(campaign=campaign, name=name)


def ensure_saved(faction: Faction | None) -> Faction | None:
    """Save a faction that `find` returned. Another GM may have added the same one since."""
    return faction and get_or_create(faction.campaign, faction.name)


def get_or_create(campaign: Campaign, name: str) -> Faction | None:
    """The faction of that name, which is added if it is new."""
    if not (key := fold_without_spaces(name)):
        return None
    return campaign.factions.get_or_create(key=key, defaults={"name": name})[0]


class FirstSpellings:
    """Maps each spelling of a name to the first one that it was given."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._first: dict[str, str] = {}
        for name in names:
            self.usual(name)

    def usual(self, name: str) -> str:
        return self._first.setdefault(fold_without_spaces(name), name)


def hues(campaign: Campaign) -> dict[int, int]:
    """The colour of each faction of PCs, by id, in the order of their badges."""
    pcs = campaign.characters.active().filter(kind=Character.Kind.PC).exclude(faction=None)
    return {pk: place % HUES for place, pk in enumerate(dict.fromkeys(pcs.values_list("faction", flat=True)))}


def is_used(faction: Faction) -> bool:
    return any(rows.exists() for rows, _field in _references([faction]))


@transaction.atomic
def merge(kept: Faction, others: Collection[Faction], by: User | None) -> None:
    """Whatever named one of the others names `kept` instead. The caller holds the campaign's lock."""
    for rows, field in _references(others):
        rows.update(**{field: kept})
    rename_in_applications([each.name for each in others], kept)
    Faction.objects.filter(pk__in=[each.pk for each in others]).delete()
    with translation.override(kept.campaign.language):
        reason = _("Factions merged")
    after_edit(kept.campaign, by, reason)


def rename_in_applications(earlier_names: Iterable[str], faction: Faction) -> None:
    """A waiting application holds only what was typed, and approving it would bring the old name back."""
    keys = {fold_without_spaces(name) for name in earlier_names}
    for application in faction.campaign.applications.filter(answers__has_key="faction"):
        if fold_without_spaces(application.answers["faction"]) in keys:
            application.answers["faction"] = faction.name
            application.save(update_fields=["answers"])


def _references(factions: Collection[Faction]) -> Iterator[tuple[QuerySet[Any], str]]:
    """Found from the models' relations, so that play's handouts and scenes are among them."""
    for relation in Faction._meta.related_objects:
        field = relation.field.name
        yield relation.field.model._base_manager.filter(**{f"{field}__in": factions}), field
