"""Applying a plan: all of it, or none."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from characters import play
from characters.campaigns.edits import after_edit
from characters.catalogue import samples
from characters.spreadsheets.parsing import names
from characters.spreadsheets.planning.plan import ImportPlan
from characters.spreadsheets.roster import records
from characters.spreadsheets.saving import undo, writing


class StalePlanError(Exception):
    """The campaign has changed since the plan was made. Nothing was written."""


@transaction.atomic
def apply_plan(plan: ImportPlan, by: User | None) -> None:
    if plan.problems:
        raise ValueError("A plan with problems can't be applied.")
    campaign = plan.campaign
    if campaign.pk is None:
        campaign.save()
        samples.stock(campaign)
    else:
        campaign.lock()
        _require_current(plan)
    if not plan.has_work:
        return
    campaign.import_answers = plan.questions.memory(campaign.import_answers)
    campaign.save(update_fields=["import_answers"])
    with undo.tracing(plan) as trace:
        writing.prepare(plan)
    ids = writing.write(campaign, [*plan.changed, *plan.new], by)
    after_edit(campaign, by, _("Imported"), only=ids)
    play.live_pages.notify(campaign, (row.pk for row in plan.changed if row.pk and row.changes_details))
    undo.save_trace(plan, trace, ids, by)


def _require_current(plan: ImportPlan) -> None:
    """The plan was made without the lock, so an edit or another import may have happened since."""
    if records.load(plan.campaign) != plan.existing or names.load(plan.campaign) != plan.named:
        raise StalePlanError
