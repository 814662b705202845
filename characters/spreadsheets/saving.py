"""Applying a plan: all of it, or none."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from characters import play, samples
from characters.edits import edited
from characters.spreadsheets import names, records, undo, writing
from characters.spreadsheets.plan import Plan


class StaleError(Exception):
    """The campaign has changed since the plan was made. Nothing was written."""


@transaction.atomic
def apply(plan: Plan, by: User | None) -> None:
    if plan.problems:
        raise ValueError("A plan with problems can't be applied.")
    campaign = plan.campaign
    if campaign.pk is None:
        campaign.save()
        samples.stock(campaign)
    else:
        campaign.lock()
        _insist_on_current(plan)
    if not plan.has_work:
        return
    campaign.import_answers = plan.questions.memory(campaign.import_answers)
    campaign.save(update_fields=["import_answers"])
    with undo.tracing(plan) as trace:
        writing.prepare(plan)
    ids = writing.write(campaign, [*plan.changed, *plan.new], by)
    edited(campaign, by, _("Imported"), only=ids)
    play.live_pages.notify(
        campaign, (entry.pk for entry in plan.changed if entry.pk and entry.changes_details)
    )
    undo.keep(plan, trace, ids, by)


def _insist_on_current(plan: Plan) -> None:
    """The plan was made without the lock, so an edit or another import may have happened since."""
    if records.load(plan.campaign) != plan.existing or names.load(plan.campaign) != plan.named:
        raise StaleError
