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
from characters.spreadsheets import names, records, writing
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
        writing.prepare(plan)
        edited(campaign, by, _("Imported"), only=writing.write(campaign, [*plan.changed, *plan.new], by))


def _apply_in_parts(plan: Plan, parts: Sequence[Sequence[PlannedRow]], by: User | None) -> None:
    campaign, saved = plan.campaign, 0
    if campaign.pk:
        _insist_on_current(plan)
    try:
        with transaction.atomic():
            if campaign.pk is None:
                _create(campaign)
            writing.prepare(plan)
    except IntegrityError:
        raise StaleError from None
    for part in parts:
        time.sleep(PAUSE_SECONDS)
        try:
            _apply_part(campaign, part, by)
        # A name or badge has been taken, or a skill or player has gone.
        except (StaleError, IntegrityError, KeyError):
            message = _(
                "The campaign was edited during the import, which stopped after %(count)d characters. "
                "Import the same file again for the rest."
            )
            raise PartlySavedError(message % {"count": saved}) from None
        saved += len(part)


@transaction.atomic
def _apply_part(campaign: Campaign, part: Sequence[PlannedRow], by: User | None) -> None:
    campaign.lock()
    expected = {entry.pk: entry.before | {"number": entry.after["number"]} for entry in part if entry.pk}
    if records.load(campaign, expected.keys()) != expected:
        raise StaleError
    edited(campaign, by, _("Imported"), only=writing.write(campaign, part, by))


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
