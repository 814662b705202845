"""Applying a plan: all of it, or none."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import translation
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
        # The plan was made without the lock, so an edit or another import may have happened since.
        if records.load(campaign) != plan.existing or names.load(campaign) != plan.named:
            raise StalePlanError
    if not plan.has_work:
        return
    with translation.override(campaign.language):
        # Translators: the reason for a change, in a character's history.
        reason = _("Imported")
    with undo.tracing(plan, by) as saved:
        campaign.import_answers = plan.questions.memory()
        campaign.save(update_fields=["import_answers"])
        saved += writing.write(plan, by)
        after_edit(campaign, by, reason, only=saved)
    play.live_pages.notify(
        campaign, (row.pk for row in plan.changed if row.pk and row.changed & plan.details.keys())
    )
