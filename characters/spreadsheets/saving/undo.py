"""Undoing the last import, unless a later change depends on it."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import IntegrityError, transaction
from django.db.models import Model, Q, QuerySet
from django.utils.translation import gettext as _

from characters import play
from characters.campaigns.edits import after_edit
from characters.catalogue import factions
from characters.common.refusals import RefusedError
from characters.models import (
    Armour,
    Campaign,
    Character,
    Detail,
    Faction,
    HeldMerit,
    Item,
    LastImport,
    LastingCondition,
    Merit,
    MeritTier,
    Player,
    Pool,
    Purchase,
    SavedCondition,
    Skill,
    Weapon,
)
from characters.spreadsheets.planning.plan import ImportPlan, PlannedRow
from characters.spreadsheets.roster import records
from characters.spreadsheets.roster.records import Record
from characters.spreadsheets.saving import writing

# What an import can add beside characters, in an order in which it can be deleted.
ADDABLE = (Player, Detail, MeritTier, Merit, Armour, Weapon, Skill, Item, Pool, SavedCondition)
LIST_ITEM_TYPES = {
    "skills": records.Level,
    "merits": records.Holding,
    "conditions": records.Condition,
    "items": records.Amount,
    "pools": records.Amount,
}


@dataclass
class UndoTrace:
    """It is stored as JSON, so ids that are keys are strings."""

    added: dict[str, list[int]] = field(default_factory=dict)
    """Ids, by model name."""
    players: dict[str, list[Any]] = field(default_factory=dict)
    """The earlier name and details of each player who was changed."""
    holdings: list[int] = field(default_factory=list)
    """The purchases that had a merit on a sheet. The import may have removed it."""
    subjects: dict[str, str] = field(default_factory=dict)
    """By purchase, the subject that its merit had on the sheet."""
    changed: dict[str, Record] = field(default_factory=dict)
    """The earlier values of what was changed."""
    checksums: dict[str, str] = field(default_factory=dict)
    """A checksum of each character who was made or changed, just after the import."""
    factions: dict[str, int] = field(default_factory=dict)
    """Ids, by the names in `changed` and `checksums`. A faction may have been renamed since."""
    new_factions: list[int] = field(default_factory=list)
    clocks: list[tuple[int, str, int]] = field(default_factory=list)
    """For each lasting condition that had begun to run: its character, its name and its seconds."""

    @property
    def made(self) -> list[int]:
        return [int(pk) for pk in self.checksums if pk not in self.changed]


def undoable_import(campaign: Campaign) -> LastImport | None:
    """The last import, unless a session has started since."""
    last = LastImport.objects.filter(campaign=campaign).defer("trace").first()
    return last if last and not play.sessions.has_started_since(campaign, last.at) else None


@contextmanager
def tracing(plan: ImportPlan) -> Iterator[UndoTrace]:
    """Notes what `writing.prepare` adds and changes."""
    campaign, trace = plan.campaign, UndoTrace()
    LastImport.objects.filter(campaign=campaign).delete()
    had = {model: _ids(model, campaign) for model in ADDABLE}
    had_factions = _ids(Faction, campaign)
    concerned = {*plan.renamed_players, *plan.players_details}
    players = campaign.players.values_list("pk", "name", "details")
    trace.players = {str(pk): values for pk, *values in players if pk in concerned}
    subjects = dict(_purchases(campaign).filter(held__isnull=False).values_list("pk", "held__subject"))
    trace.holdings, trace.subjects = list(subjects), {str(pk): text for pk, text in subjects.items()}
    begun = LastingCondition.objects.filter(character__campaign=campaign, seconds_run__gt=0)
    trace.clocks = list(begun.values_list("character", "name", "seconds_run"))
    yield trace
    trace.added = {model.__name__: sorted(_ids(model, campaign) - had[model]) for model in ADDABLE}
    trace.factions = dict(campaign.factions.values_list("name", "pk"))
    trace.new_factions = sorted(set(trace.factions.values()) - had_factions)


def save_trace(plan: ImportPlan, trace: UndoTrace, saved: Collection[int], by: User | None) -> None:
    for planned in plan.changed:
        before = plan.existing[planned.pk or 0]
        trace.changed[str(planned.pk)] = {key: before.get(key, "") for key in planned.changed}
    trace.checksums = {str(pk): _checksum(each) for pk, each in records.load(plan.campaign, saved).items()}
    values = {"by": by, "summary": plan.summary, "trace": asdict(trace)}
    LastImport.objects.update_or_create(campaign=plan.campaign, defaults=values)


def undo_import(campaign: Campaign, wanted: int, by: User | None) -> None:
    """`wanted` is the id of the import that the GM was shown."""
    try:
        _undo(campaign, wanted, by)
    # An earlier name or badge has been taken, or a skill or player has been deleted.
    except (IntegrityError, KeyError):
        raise _cannot_undo(_("Something that it replaced can’t be put back.")) from None


@transaction.atomic
def _undo(campaign: Campaign, wanted: int, by: User | None) -> None:
    campaign.lock()
    last = undoable_import(campaign)
    if not last or last.pk != wanted:
        raise RefusedError(
            _(
                "That import can no longer be undone. It has been already, "
                "or another import or a session has followed it."
            )
        )
    trace = UndoTrace(**last.trace)
    stored = records.load(campaign)
    names = dict(campaign.factions.values_list("pk", "name"))
    # None for one that has been merged or deleted.
    new_names = {old_name: names.get(pk) for old_name, pk in trace.factions.items()}
    _require_untouched(campaign, trace, stored, new_names)
    for earlier in trace.changed.values():
        if old_name := earlier.get("faction"):
            earlier["faction"] = new_names.get(old_name, old_name)
            if not earlier["faction"]:
                raise _cannot_undo(_("%(name)s has been merged or deleted since.") % {"name": old_name})

    campaign.characters.filter(pk__in=trace.made).delete()
    for pk, (name, details) in trace.players.items():
        campaign.players.filter(pk=pk).update(name=name, details=details)
    planned_rows = [
        PlannedRow(0, int(pk), stored[int(pk)], stored[int(pk)] | _restored(earlier), campaign.system)
        for pk, earlier in trace.changed.items()
    ]
    writing.prepare(ImportPlan(campaign, stored, [], planned_rows))
    ids = writing.write(campaign, planned_rows, by)
    for character, name, seconds in trace.clocks:
        if "conditions" in trace.changed.get(str(character), ()):
            LastingCondition.objects.filter(character=character, name=name).update(seconds_run=seconds)
    _relink(_purchases(campaign).filter(pk__in=trace.holdings, character__in=ids), trace.subjects)
    for model in ADDABLE:
        _delete_unused(campaign, model._default_manager.filter(pk__in=trace.added[model.__name__]))
    for faction in campaign.factions.filter(pk__in=trace.new_factions):
        if not factions.is_used(faction):
            faction.delete()
    last.delete()
    after_edit(campaign, by, _("Import undone"), only=ids)
    play.live_pages.notify(campaign, ids)


def _require_untouched(
    campaign: Campaign, trace: UndoTrace, stored: Mapping[int, Record], new_names: Mapping[str, str | None]
) -> None:
    if (trace.made or any(trace.added.values())) and play.sessions.is_running(campaign):
        raise _cannot_undo(_("Nothing is deleted while a session runs."))
    for pk, checksum in trace.checksums.items():
        if int(pk) not in stored and pk in trace.changed:
            raise _cannot_undo(_("A character whom it changed has been deleted."))
        if int(pk) in stored and checksum not in _checksums(stored[int(pk)], new_names):
            raise _cannot_undo(_("%(name)s has changed since.") % {"name": stored[int(pk)]["name"]})
    used = Q(has_played=True) | Q(purchases__isnull=False) | Q(portrait__isnull=False)
    if character := campaign.characters.filter(used, pk__in=trace.made).first():
        raise _cannot_undo(_("%(name)s has changed since.") % {"name": character})


def _delete_unused(campaign: Campaign, rows: QuerySet[Any]) -> None:
    model = rows.model
    edits = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
    edited_ids = set(edits.exclude(change_message="[]").values_list("object_id", flat=True))
    uses = [each.name for each in model._meta.related_objects if each.name not in ("tiers", "effects")]
    in_use = [row for use in uses for row in rows.filter(**{f"{use}__isnull": False})[:1]]
    if model is Detail:
        owners = (each.objects.filter(campaign=campaign) for each in (Character, Player))
        keys = {key for each in owners for values in each.values_list("details", flat=True) for key in values}
        in_use = [row for row in rows if row.key in keys]
    for row in (*in_use, *(row for row in rows if str(row.pk) in edited_ids)):
        raise _cannot_undo(_("%(name)s has been used or edited since.") % {"name": row})
    for player in rows if model is Player else ():
        play.live_pages.disconnect(player)
    rows.delete()


def _relink(purchases: QuerySet[Purchase], subjects: Mapping[str, str]) -> None:
    """Link purchases to their merits, so that a refund takes the merit off the sheet again."""
    for purchase in purchases.select_related("held"):
        subject = subjects.get(str(purchase.pk), purchase.subject_now)
        if not purchase.held or purchase.held.subject != subject:
            same = {"character": purchase.character_id, "merit": purchase.merit_id, "subject": subject}
            purchase.held = HeldMerit.objects.filter(**same).first() or purchase.held
            purchase.save(update_fields=["held"])


def _restored(stored: Record) -> Record:
    lists = {key: stored[key] for key in records.LISTS if key in stored}
    return stored | {
        key: tuple(LIST_ITEM_TYPES[key](*item) if key in LIST_ITEM_TYPES else item for item in items)
        for key, items in lists.items()
    }


def _checksums(record: Record, new_names: Mapping[str, str | None]) -> set[str]:
    """A checksum for each name that their faction may have had at the import."""
    names = [old_name for old_name, now in new_names.items() if now == record["faction"]]
    return {_checksum(record | {"faction": name}) for name in names or [record["faction"]]}


def _checksum(record: Record) -> str:
    """Empty values don't count, so that defining a new detail changes nobody."""
    return sha256(ascii(sorted(each for each in record.items() if each[1])).encode()).hexdigest()[:16]


def _ids(model: type[Model], campaign: Campaign) -> set[int]:
    path = "merit__campaign" if model is MeritTier else "campaign"
    return set(model._default_manager.filter(**{path: campaign}).values_list("pk", flat=True))


def _purchases(campaign: Campaign) -> QuerySet[Purchase]:
    return Purchase.objects.filter(character__campaign=campaign, state=Purchase.State.BOUGHT)


def _cannot_undo(reason: str) -> RefusedError:
    return RefusedError(_("The import can’t be undone, and nothing was changed.") + " " + reason)
