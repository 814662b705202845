"""Giving a lasting record to an NPC who was copied or made up in play."""

from itertools import chain, count

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from characters import careers
from characters.edits import edited
from characters.models import Campaign, Character
from characters.sheet import Sheet
from characters.text import fold


def create(campaign: Campaign, sheet: Sheet, name: str, by: User) -> Character:
    """With their abilities. What they carry, and their wounds, are written when the session ends."""
    name = _free_name(campaign, name)
    if original := campaign.characters.filter(pk=sheet.character or 0, kind=Character.Kind.NPC).first():
        return careers.copy(original, name, by)
    npc = campaign.characters.create(
        name=name, kind=Character.Kind.NPC, health=sheet.base_health, at_zero=sheet.at_zero, upp=sheet.upp
    )
    skills = set(campaign.skills.values_list("pk", flat=True))
    for held in sheet.levels:
        if held.skill.id in skills:
            npc.levels.create(skill_id=held.skill.id, level=held.level)
    edited(campaign, by, _("Kept from a session"), only=[npc.pk])
    return npc


def _free_name(campaign: Campaign, name: str) -> str:
    taken = {fold(each) for each in campaign.characters.values_list("name", flat=True)}
    names = chain([name[:60]], (f"{name[:54]} ({n})" for n in count(2)))
    return next(each for each in names if fold(each) not in taken)
