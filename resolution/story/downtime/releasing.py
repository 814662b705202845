"""Releasing answers: showing them to players, and applying their XP and items."""

from collections import defaultdict
from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from characters import play
from characters.campaigns.edits import after_edit
from characters.common.text import format_thousands
from characters.models import Campaign, HeldItem, XpLine
from characters.sheets.frozen.sheet import MAX_COUNT
from resolution.engine.state import State, figure_id
from resolution.journal import journal, sessions
from resolution.models import Downtime, DowntimeItem, DowntimePeriod

Counts = dict[tuple[int, int], int]
"""By character and item."""


@transaction.atomic
def release(campaign: Campaign, ids: Iterable[int], by: User) -> tuple[int, list[str]]:
    """Returns how many were released, and why any other answer was held back. A repeat releases none."""
    campaign.lock()
    if session := sessions.running(campaign):
        journal.lock(session)
    ready = Downtime.objects.answered().filter(period__campaign=campaign, pk__in=ids).without_long_texts()
    by_period: defaultdict[DowntimePeriod, list[Downtime]] = defaultdict(list)
    for downtime in ready.select_related("period", "character").prefetch_related("items"):
        by_period[downtime.period].append(downtime)
    count, problems = 0, list[str]()
    # In order, because a later answer may take what an earlier one gives.
    for period in sorted(by_period, key=lambda period: period.deadline):
        held_back = why_held_back(campaign, by_period[period])
        sound = [each for each in by_period[period] if each not in held_back]
        _apply(campaign, period, sound, by)
        count, problems = count + len(sound), [*problems, *held_back.values()]
    return count, problems


def why_held_back(campaign: Campaign, downtimes: list[Downtime]) -> dict[Downtime, str]:
    """For those whose items can't be given or taken as things stand."""
    session = sessions.running(campaign)
    counts, state = _counts(downtimes), journal.read(session).state if session else State()
    return {each: problem for each in downtimes if (problem := _problem(each, counts, state))}


def _counts(downtimes: list[Downtime]) -> Counts:
    held = HeldItem.objects.filter(character__in=[each.character_id for each in downtimes])
    return {(who, item): count for who, item, count in held.values_list("character", "item", "count")}


def _problem(downtime: Downtime, counts: Counts, state: State) -> str:
    """During a session an item must be on their record and still in their hands, because both change."""
    figure = state.figures.get(figure_id(downtime.character_id))
    for each in downtime.items.all():
        on_record = counts.get((downtime.character_id, each.item_id), 0)
        in_play = figure.sheet.count(each.item_id) if figure else on_record
        least, most = sorted((on_record, in_play))
        if least + each.change < 0:
            # Translators: `count` is how many of the item the character has.
            why = _("The answer to %(name)s is held back: it takes more of %(item)s than their %(count)s.")
            return _filled(why, downtime, each, least)
        if most + each.change > MAX_COUNT:
            why = _("The answer to %(name)s is held back: nobody can have more of %(item)s than %(count)s.")
            return _filled(why, downtime, each, MAX_COUNT)
    return ""


def _filled(sentence: str, downtime: Downtime, item: DowntimeItem, count: int) -> str:
    return sentence % {"name": downtime.character, "item": item, "count": format_thousands(count)}


def _apply(campaign: Campaign, period: DowntimePeriod, downtimes: list[Downtime], by: User) -> None:
    Downtime.objects.filter(pk__in=[each.pk for each in downtimes]).update(released_at=timezone.now())
    award = {"kind": XpLine.Kind.AWARD, "occasion": f"downtime:{period.pk}", "reason": period.title, "by": by}
    XpLine.objects.bulk_create(
        XpLine(character_id=each.character_id, amount=each.xp, **award) for each in downtimes if each.xp
    )
    counts = _counts(downtimes)
    changes = {(each.character_id, row.item_id): row.change for each in downtimes for row in each.items.all()}
    held = [
        HeldItem(character_id=who, item_id=item, count=counts.get((who, item), 0) + change)
        for (who, item), change in changes.items()
    ]
    HeldItem.objects.bulk_create(
        held, update_conflicts=True, unique_fields=["character", "item"], update_fields=["count"]
    )
    characters = [each.character_id for each in downtimes]
    HeldItem.objects.filter(character__in=characters, count=0).delete()
    after_edit(campaign, by, period.title, only=characters)
    play.live_pages.notify(campaign, characters)
