"""Creating, copying, retiring and deleting characters, and recording deaths between sessions."""

from collections.abc import Iterable
from itertools import chain, count
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from characters import play
from characters.campaigns.edits import after_edit
from characters.catalogue import factions
from characters.common.refusals import RefusedError
from characters.common.text import fold_name
from characters.models import Campaign, Character, XpLine
from characters.sheets.deaths import is_dead
from characters.sheets.frozen.sheet import Sheet


@transaction.atomic
def create(
    character: Character,
    opening_xp: int,
    by: User,
    replaces: Iterable[Character] = (),
    *,
    in_creation: bool = True,
) -> None:
    """Save a new character, and retire those whose place they take."""
    campaign = character.campaign
    campaign.lock()
    _require_free_name(campaign, character.name)
    character.health, character.in_creation = campaign.default_health, in_creation and campaign.system.has_xp
    character.faction = factions.ensure_saved(character.faction)
    character.save()
    if character.kind == Character.Kind.PC:
        for pool in campaign.pools.filter(archived=False):
            if pool.starting_maximum:
                character.held_pools.create(pool=pool, maximum=pool.starting_maximum)
    if opening_xp:
        character.xp_lines.create(kind=XpLine.Kind.OPENING, amount=opening_xp, by=by)
    replaced = [old.pk for old in replaces]
    campaign.characters.filter(pk__in=replaced).update(retired=True)
    after_edit(campaign, by, only=[character.pk, *replaced])


@transaction.atomic
def copy_npc(npc: Character, name: str, by: User) -> Character:
    """Copy an NPC. The copy is alive and unhurt, and has no history or XP."""
    campaign = npc.campaign
    campaign.lock()
    if npc.kind != Character.Kind.NPC:
        raise RefusedError(_("Only an NPC can be copied."))
    _require_free_name(campaign, name)
    kept = ("kind", "species", "faction", "gm_notes", "details", "health", "at_zero", "armour", "upp")
    copy = campaign.characters.create(name=name, **{field: getattr(npc, field) for field in kept})
    copy.weapons.set(npc.weapons.all())
    copy.spare_armour.set(npc.spare_armour.all())
    held: list[Any] = [npc.levels, npc.held_merits, npc.held_items, npc.held_pools]
    for row in chain.from_iterable(rows.all() for rows in held):
        row.pk, row.character = None, copy
        row.save()
    with translation.override(campaign.language):
        reason = _("Copied from %(name)s") % {"name": npc}
    after_edit(campaign, by, reason, only=[copy.pk])
    return copy


def keep_npc(campaign: Campaign, sheet: Sheet, name: str, by: User) -> Character:
    """Save an NPC who was copied or made up in play. Gear and wounds are saved when the session ends."""
    name = _free_name(campaign, name)
    if original := campaign.characters.filter(pk=sheet.character or 0, kind=Character.Kind.NPC).first():
        return copy_npc(original, name, by)
    npc = campaign.characters.create(
        name=name, kind=Character.Kind.NPC, health=sheet.base_health, at_zero=sheet.at_zero, upp=sheet.upp
    )
    skills = set(campaign.skills.values_list("pk", flat=True))
    for held in sheet.levels:
        if held.skill.id in skills:
            npc.levels.create(skill_id=held.skill.id, level=held.level)
    with translation.override(campaign.language):
        # Translators: in the history of an NPC who was made up in play, and saved.
        reason = _("Kept from a session")
    after_edit(campaign, by, reason, only=[npc.pk])
    return npc


def name_for_copy(npc: Character) -> str:
    stem = (npc.name.rstrip("0123456789").strip() or npc.name)[:54]
    taken = _folded_names(npc.campaign)
    return next(name for n in count(2) if fold_name(name := f"{stem} {n}") not in taken)


@transaction.atomic
def set_retired(character: Character, retired: bool, by: User) -> None:
    character.campaign.lock()
    character.retired = retired
    character.save(update_fields=["retired"])
    after_edit(character.campaign, by, only=[character.pk])


@transaction.atomic
def set_dead(character: Character, dead: bool, reason: str, by: User) -> None:
    """Refused while a session runs, because only the session's log decides who is alive then."""
    campaign = character.campaign
    campaign.lock()
    if play.sessions.is_running(campaign):
        raise RefusedError(
            _("A session is running. Until it ends, deaths are entered and corrected at the desk.")
        )
    if not reason.strip():
        raise RefusedError(_("Give a reason. It goes into the character’s history."))
    character.dead = dead
    character.save(update_fields=["dead"])
    after_edit(campaign, by, reason, only=[character.pk])


def why_not_deletable(character: Character) -> str:
    if character.has_played or is_dead(character):
        return _("They are part of the story, so they can be retired but not deleted.")
    if play.sessions.is_running(character.campaign):
        return _("Nobody is deleted while a session runs. Retire them instead.")
    return ""


@transaction.atomic
def delete(character: Character, by: User) -> None:
    campaign = character.campaign
    campaign.lock()
    if not (current := campaign.characters.filter(pk=character.pk).first()):
        return
    if why := why_not_deletable(current):
        raise RefusedError(why)
    current.delete()
    after_edit(campaign, by)
    play.live_pages.notify(campaign, [character.pk])


def _folded_names(campaign: Campaign) -> set[str]:
    return {fold_name(name) for name in campaign.characters.values_list("name", flat=True)}


def _require_free_name(campaign: Campaign, name: str) -> None:
    if fold_name(name) in _folded_names(campaign):
        raise RefusedError(_("This campaign already has a character called %(name)s.") % {"name": name})


def _free_name(campaign: Campaign, name: str) -> str:
    taken = _folded_names(campaign)
    names = chain([name[:60]], (f"{name[:54]} ({n})" for n in count(2)))
    return next(each for each in names if fold_name(each) not in taken)
