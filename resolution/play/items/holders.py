"""Who has each item, pool and condition: as they stand in play, or else on their record."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from characters.common.search import search_key
from characters.models import Campaign, HeldItem, HeldPool, LastingCondition
from characters.sheets.frozen.catalogue import Catalogue, FrozenCondition, FrozenItem, FrozenPool
from resolution.engine.state import Figure, State, Status


class Holder(NamedTuple):
    name: str
    character: int | None
    """None for an extra."""
    figure: str
    """Empty for someone who is not in the session."""
    note: str


class HeldAmount(NamedTuple):
    holder: Holder
    amount: int
    most: int | None = None


class ItemHolders(NamedTuple):
    thing: FrozenItem | FrozenPool
    holdings: list[HeldAmount]

    @property
    def total(self) -> int:
        return sum(holding.amount for holding in self.holdings)


class Case(NamedTuple):
    holder: Holder
    condition: FrozenCondition


class ConditionHolders(NamedTuple):
    name: str
    cases: list[Case]


@dataclass
class Holders:
    campaign: Campaign
    state: State | None
    """None between sessions."""

    @cached_property
    def catalogue(self) -> Catalogue:
        return self.state.catalogue if self.state else self.campaign.catalogue()

    @property
    def items(self) -> list[ItemHolders]:
        found = defaultdict(list)
        for holder, figure in self._in_play:
            for item, count in figure.sheet.items:
                found[item].append(HeldAmount(holder, count))
        rows = HeldItem.objects.filter(character__campaign=self.campaign)
        for character, item, count in rows.values_list("character", "item", "count"):
            if character in self._on_record:
                found[item].append(HeldAmount(self._on_record[character], count))
        return [
            _largest_first(item, found[item.id])
            for item in self.catalogue.items.values()
            if found[item.id] or not item.archived
        ]

    @property
    def pools(self) -> list[ItemHolders]:
        found = defaultdict(list)
        for holder, figure in self._in_play:
            for pool, size in figure.sheet.pools:
                found[pool].append(HeldAmount(holder, figure.pool_left(pool), size))
        rows = HeldPool.objects.filter(character__campaign=self.campaign).prefetch_related("pool")
        for held in rows if self._on_record else ():
            if absent := self._on_record.get(held.character_id):
                found[held.pool_id].append(HeldAmount(absent, held.starts_with, held.maximum))
        return [
            _largest_first(each, found[each.id]) for each in self.catalogue.pools.values() if found[each.id]
        ]

    @property
    def conditions(self) -> list[ConditionHolders]:
        saved = (self.catalogue.linked(each.condition) for each in self.catalogue.offered_conditions)
        found = {condition.key: ConditionHolders(condition.name, []) for condition in saved}
        for holder, condition in sorted(self._cases(), key=lambda case: search_key(case[0].name)):
            holders = found.setdefault(condition.key, ConditionHolders(condition.name, []))
            holders.cases.append(Case(holder, condition))
        return sorted(found.values(), key=lambda each: search_key(each.name))

    def _cases(self) -> Iterator[tuple[Holder, FrozenCondition]]:
        for holder, figure in self._in_play:
            yield from ((holder, condition) for condition in figure.sheet.conditions)
        for row in LastingCondition.objects.filter(character__campaign=self.campaign):
            if row.character_id in self._on_record:
                yield self._on_record[row.character_id], self.catalogue.linked(row.freeze())

    @cached_property
    def _in_play(self) -> list[tuple[Holder, Figure]]:
        def holder(figure: Figure) -> Holder:
            note = _("dead") if figure.status is Status.DEAD else "" if figure.present else _("has left")
            return Holder(figure.name, None if figure.is_extra else figure.sheet.character, figure.id, note)

        return [(holder(figure), figure) for figure in self.state.figures.values()] if self.state else []

    @cached_property
    def _on_record(self) -> dict[int, Holder]:
        playing = {holder.character for holder, _figure in self._in_play}
        away = _("not in the session") if self.state else ""
        return {
            pk: Holder(name, pk, "", _("dead") if dead else _("retired") if retired else away)
            for pk, name, dead, retired in self.campaign.characters.values_list(
                "pk", "name", "dead", "retired"
            )
            if pk not in playing
        }


def _largest_first(thing: FrozenItem | FrozenPool, holdings: list[HeldAmount]) -> ItemHolders:
    return ItemHolders(thing, sorted(holdings, key=lambda each: (-each.amount, search_key(each.holder.name))))
