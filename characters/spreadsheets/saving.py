"""Applying a plan: all of it or none, unless that would keep a running session waiting."""

import time
from collections.abc import Iterator, Sequence

from django.contrib.auth.models import User
from django.db import IntegrityError, connection, transaction
from django.utils.translation import gettext as _

from characters import samples
from characters.edits import edited
from characters.models import Campaign
from characters.play import play
from characters.spreadsheets import names, records, undo, writing
from characters.spreadsheets.plan import Plan, PlannedRow
from characters.spreadsheets.problems import RefusedError

# A part is measured in skills, merits and the like. A character's own row costs as much as ten.
PART_SIZE = 3000
CHARACTER_SIZE = 10
# A waiting writer tries SQLite's lock only every tenth of a second.
PAUSE_SECONDS = 0.12


class StaleError(Exception):
    """The campaign has changed since the plan was made. Nothing was written."""


class PartlySavedError(RefusedError):
    """The campaign changed between two parts of a large import."""


def apply(plan: Plan, by: User | None) -> None:
    if plan.problems:
        raise ValueError("A plan with problems can't be applied.")
    parts = list(_parts(plan))
    # SQLite has one lock for all writers.
    if len(parts) > 1 and connection.vendor == "sqlite" and play().is_under_way():
        _apply_in_parts(plan, parts, by)
    else:
        _apply_whole(plan, by)


@transaction.atomic
def _apply_whole(plan: Plan, by: User | None) -> None:
    campaign = plan.campaign
    if campaign.pk is None:
        _create(campaign)
    else:
        campaign.lock()
        _insist_on_current(plan)
    if plan.has_work:
        trace = _prepare(plan)
        undo.keep(plan, trace, _write(campaign, [*plan.changed, *plan.new], by), by)


def _apply_in_parts(plan: Plan, parts: Sequence[Sequence[PlannedRow]], by: User | None) -> None:
    campaign, saved = plan.campaign, list[int]()
    if campaign.pk:
        _insist_on_current(plan)
    try:
        with transaction.atomic():
            if campaign.pk is None:
                _create(campaign)
            trace = _prepare(plan)
    except IntegrityError:
        raise StaleError from None
    for part in parts:
        time.sleep(PAUSE_SECONDS)
        try:
            saved += _apply_part(plan, part, by)
        # A name or badge has been taken, or a skill or player has gone.
        except (StaleError, IntegrityError, KeyError):
            message = _(
                "The campaign was edited during the import, which stopped after %(count)d characters. "
                "Import the same file again for the rest."
            )
            raise PartlySavedError(message % {"count": len(saved)}) from None
    undo.keep(plan, trace, saved, by)


@transaction.atomic
def _apply_part(plan: Plan, part: Sequence[PlannedRow], by: User | None) -> list[int]:
    plan.campaign.lock()
    # `prepare` has changed these already.
    prepared = {"number", "player", *(key for key, detail in plan.details.items() if detail.of_player)}
    expected = {entry.pk: entry.before for entry in part if entry.pk}
    stored = records.load(plan.campaign, expected.keys())
    if any(
        stored[pk][key] != record[key] for pk, record in expected.items() for key in record.keys() - prepared
    ):
        raise StaleError
    return _write(plan.campaign, part, by)


def _prepare(plan: Plan) -> undo.Trace:
    campaign = plan.campaign
    campaign.import_answers = plan.questions.memory(campaign.import_answers)
    campaign.save(update_fields=["import_answers"])
    with undo.tracing(plan) as trace:
        writing.prepare(plan)
    return trace


def _write(campaign: Campaign, entries: Sequence[PlannedRow], by: User | None) -> list[int]:
    ids = writing.write(campaign, entries, by)
    edited(campaign, by, _("Imported"), only=ids)
    play().announce(campaign, (entry.pk for entry in entries if entry.pk and entry.changes_details))
    return ids


def _create(campaign: Campaign) -> None:
    campaign.save()
    samples.stock(campaign)


def _insist_on_current(plan: Plan) -> None:
    """The plan was made without the lock, so an edit or another import may have happened since."""
    if records.load(plan.campaign) != plan.existing or names.load(plan.campaign) != plan.named:
        raise StaleError


def _parts(plan: Plan) -> Iterator[list[PlannedRow]]:
    part: list[PlannedRow] = []
    size = 0
    for entry in (*plan.changed, *plan.new):
        if size >= PART_SIZE:
            yield part
            part, size = [], 0
        part.append(entry)
        size += CHARACTER_SIZE + sum(max(len(entry.before[k]), len(entry.after[k])) for k in records.LISTS)
    yield part


# Released names, kept for programs that use them.
BATCH = writing.BATCH
