"""Undoing the last import, unless a later change depends on it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from typing import Any, cast

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel, Model, QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from characters import play
from characters.campaigns.edits import after_edit
from characters.catalogue import factions
from characters.common.admin.forms import campaign_rows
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
    SkillGroup,
    Weapon,
)
from characters.spreadsheets.planning.plan import ImportPlan, PlannedRow
from characters.spreadsheets.roster import records
from characters.spreadsheets.roster.records import Record
from characters.spreadsheets.saving import writing

# What an import can add beside characters, in an order in which it can be deleted.
ADDABLE = (Player, Detail, MeritTier, Merit, Armour, Weapon, Skill, SkillGroup, Item, Pool, SavedCondition)
# The relations that an import fills, and that are deleted with their row.
OWN_PARTS: dict[type[Model], set[str]] = {
    Merit: {"tiers", "effects"},
    Character: {"record", "changes", "xp_lines", "Character_weapons+", "Character_spare_armour+"}
    | {relation for _type, relation, _fields in records.LISTS.values()},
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
    answers: dict[str, str] | None = None
    """What the campaign remembered before."""
    source: str = ""
    sheet: str = ""
    earlier: dict[str, Any] | None = None
    """The trace of another tab of the same workbook, which was imported just before."""

    @property
    def made(self) -> list[int]:
        return [int(pk) for pk in self.checksums if pk not in self.changed]


def undoable_import(campaign: Campaign) -> LastImport | None:
    """The last import, unless a session has started since."""
    last = LastImport.objects.filter(campaign=campaign).defer("trace").first()
    return last if last and not play.sessions.has_started_since(campaign, last.at) else None


@contextmanager
def tracing(plan: ImportPlan, by: User | None) -> Iterator[list[int]]:
    """Stores what the block adds and changes. The block adds the ids of the characters that it saves."""
    campaign, summary, saved = plan.campaign, plan.counts.stored, list[int]()
    trace = UndoTrace(answers=campaign.import_answers, source=plan.source, sheet=plan.sheet)
    last = undoable_import(campaign)
    if last and last.trace.get("source") == plan.source and last.trace["sheet"] != plan.sheet:
        trace.earlier, summary = last.trace, f"{last.summary}; {summary}"[-200:]
    LastImport.objects.filter(campaign=campaign).delete()
    had = {model: _ids(model, campaign) for model in (*ADDABLE, Faction)}
    concerned = {*plan.renamed_players, *plan.players_details}
    players = campaign.players.values_list("pk", "name", "details")
    trace.players = {str(pk): values for pk, *values in players if pk in concerned}
    subjects = dict(_purchases(campaign).filter(held__isnull=False).values_list("pk", "held__subject"))
    trace.holdings, trace.subjects = list(subjects), {str(pk): text for pk, text in subjects.items()}
    begun = LastingCondition.objects.filter(character__campaign=campaign, seconds_run__gt=0)
    trace.clocks = list(begun.values_list("character", "name", "seconds_run"))
    for planned in plan.changed:
        before = plan.existing[planned.pk or 0]
        trace.changed[str(planned.pk)] = {key: before.get(key, "") for key in planned.changed}
    yield saved
    trace.added = {model.__name__: sorted(_ids(model, campaign) - had[model]) for model in ADDABLE}
    trace.factions = dict(campaign.factions.values_list("name", "pk"))
    trace.new_factions = sorted(set(trace.factions.values()) - had[Faction])
    trace.checksums = {str(pk): _checksum(each) for pk, each in records.load(campaign, saved).items()}
    LastImport.objects.create(campaign=campaign, by=by, summary=summary, trace=asdict(trace))


@transaction.atomic
def undo_import(campaign: Campaign, wanted: int, by: User | None) -> None:
    """`wanted` is the id of the import that the GM was shown."""
    campaign.lock()
    last = undoable_import(campaign)
    if not last or last.pk != wanted:
        raise RefusedError(
            _(
                "That import can no longer be undone. It has been already, "
                "or another import or a session has followed it."
            )
        )
    try:
        _undo(campaign, UndoTrace(**last.trace), by)
    # An earlier name or badge has been taken, or a skill or player has been deleted.
    except (IntegrityError, KeyError):
        raise _cannot_undo(_("Something that it replaced can’t be put back.")) from None
    last.delete()


def _undo(campaign: Campaign, trace: UndoTrace, by: User | None) -> None:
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
    ids = writing.write(ImportPlan(campaign, stored, [], planned_rows), by)
    for character, name, seconds in trace.clocks:
        if "conditions" in trace.changed.get(str(character), ()):
            LastingCondition.objects.filter(character=character, name=name).update(seconds_run=seconds)
    _relink(_purchases(campaign).filter(pk__in=trace.holdings, character__in=ids), trace.subjects)
    for model in ADDABLE:
        added = trace.added.get(model.__name__, [])  # an older trace lacks newer models
        _delete_unused(campaign, campaign_rows(model, campaign).filter(pk__in=added))
    for faction in campaign.factions.filter(pk__in=trace.new_factions):
        if not factions.is_used(faction):
            faction.delete()
    if trace.answers is not None:
        campaign.import_answers = trace.answers
        campaign.save(update_fields=["import_answers"])
    with translation.override(campaign.language):
        reason = _("Import undone")
    after_edit(campaign, by, reason, only=ids)
    play.live_pages.notify(campaign, ids)
    if trace.earlier:
        _undo(campaign, UndoTrace(**trace.earlier), by)


def _require_untouched(
    campaign: Campaign, trace: UndoTrace, stored: Mapping[int, Record], new_names: Mapping[str, str | None]
) -> None:
    # What has been given away or spent in a session is not on the records until its end.
    has_items = any("items" in earlier for earlier in trace.changed.values())
    if (trace.made or has_items or any(trace.added.values())) and play.sessions.is_running(campaign):
        raise _cannot_undo(_("Nothing is deleted, and no items are put back, while a session runs."))
    for pk, checksum in trace.checksums.items():
        if int(pk) not in stored and pk in trace.changed:
            raise _cannot_undo(_("A character whom it changed has been deleted."))
        if int(pk) in stored and checksum not in _checksums(stored[int(pk)], new_names):
            raise _cannot_undo(_("%(name)s has changed since.") % {"name": stored[int(pk)]["name"]})
    made = campaign.characters.filter(pk__in=trace.made)
    if character := made.filter(has_played=True).first() or _first_in_use(made):
        raise _cannot_undo(_("%(name)s has changed since.") % {"name": character})


def _first_in_use(rows: QuerySet[Any]) -> Model | None:
    """The first that anything refers to, such as a message or a scene, apart from its own parts."""
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.name not in OWN_PARTS.get(rows.model, ()):
            users = relation.field.model._base_manager.values(relation.field.name)
            if used := rows.filter(pk__in=users).first():
                return cast(Model, used)
    return None


def _delete_unused(campaign: Campaign, rows: QuerySet[Any]) -> None:
    model = rows.model
    edits = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
    edited_ids = set(edits.exclude(change_message="[]").values_list("object_id", flat=True))
    in_use = [*filter(None, [_first_in_use(rows)])]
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
    """JSON has turned the items of lists into lists too."""
    return stored | {
        key: tuple(item if item_type is str else item_type(*item) for item in stored[key])
        for key, (item_type, *_source) in records.LISTS.items()
        if key in stored
    }


def _checksums(record: Record, new_names: Mapping[str, str | None]) -> set[str]:
    """A checksum for each name that their faction may have had at the import."""
    names = [old_name for old_name, now in new_names.items() if now == record["faction"]]
    return {_checksum(record | {"faction": name}) for name in names or [record["faction"]]}


def _checksum(record: Record) -> str:
    """Empty values don't count, so that defining a new detail changes nobody."""
    return sha256(ascii(sorted(each for each in record.items() if each[1])).encode()).hexdigest()[:16]


def _ids(model: type[Model], campaign: Campaign) -> set[int]:
    return set(campaign_rows(model, campaign).values_list("pk", flat=True))


def _purchases(campaign: Campaign) -> QuerySet[Purchase]:
    return Purchase.objects.filter(character__campaign=campaign, state=Purchase.State.BOUGHT)


def _cannot_undo(reason: str) -> RefusedError:
    return RefusedError(_("The import can’t be undone, and nothing was changed.") + " " + reason)
