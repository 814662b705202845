"""Adding catalogue rows that a file names and the campaign lacks.

A file holds only names, so the other values come from a sample or are guessed.
"""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from characters.catalogue.sample_supplies import SampleItem, SamplePool
from characters.catalogue.samples import Sample, SampleArmour, SampleMerit, SampleSkill, SampleWeapon
from characters.models import Armour, Campaign, Item, Merit, MeritEffect, Pool, Skill, Weapon
from characters.models.catalogue import SKILL_ROLES
from characters.sheets.frozen.catalogue import Attribute, SkillRole
from characters.spreadsheets.parsing.names import Addition


def unknown_name_message(addition: Addition) -> str:
    message = _("The campaign has no %(kind)s “%(name)s”.") % {"kind": addition.label, "name": addition.title}
    if addition.nearest:
        return message + " " + _("Did you mean “%(name)s”?") % {"name": addition.nearest}
    return message


def describe(addition: Addition, campaign: Campaign) -> str:
    """The values that the new row would get, and whether they come from a sample or are guessed."""
    match _sample_to_add(addition, campaign):
        case SampleWeapon(role=role, damage=damage):
            message = _("%(skill)s, damage %(damage)d") % {"skill": SKILL_ROLES[role], "damage": damage}
        case SampleArmour(defence=defence):
            message = _("Defence +%(defence)d") % {"defence": defence}
        case SampleMerit() as merit:
            message = _describe_merit(merit)
        case SampleSkill(jack_of_all_trades=True):
            message = _("gives Skill-0 in every other skill")
        case SampleSkill(attribute=attribute, untrained=True) if attribute:
            message = _("%(attribute)s, usable untrained") % {"attribute": attribute}
        case SampleSkill(attribute=attribute) if attribute:
            message = _("%(attribute)s, not usable untrained") % {"attribute": attribute}
        case SampleItem(description=message) if message:
            pass
        case SampleSkill() | SampleItem() | SamplePool():
            return ""
        case _:
            message = _("0 XP")
    source = _("From the sample: %(values)s") if addition.sample else _("Guessed: %(values)s")
    return source % {"values": message}


def add(additions: Iterable[Addition], campaign: Campaign) -> None:
    for addition in additions:
        if row := _sample_to_add(addition, campaign):
            row.add_to(campaign)
        else:
            campaign.merits.get(name=addition.merit).tiers.create(name=addition.name, price=0)


def _sample_to_add(addition: Addition, campaign: Campaign) -> Sample | None:
    name = addition.name
    if addition.sample:
        return replace(addition.sample, name=name)
    attribute = Attribute.INT.value if "attribute" in campaign.system.skill_fields else ""
    guesses: dict[type, Sample] = {
        Skill: SampleSkill(name, attribute=attribute),
        Weapon: SampleWeapon(name, SkillRole.MELEE.value, damage=1),
        Armour: SampleArmour(name, defence=1),
        Merit: SampleMerit(name, price=0, description="", repeatable=addition.repeatable),
        Item: SampleItem(name),
        Pool: SamplePool(name),
    }
    return guesses.get(addition.kind)


def _describe_merit(merit: SampleMerit) -> str:
    parts = [_("%(price)d XP") % {"price": merit.price}]
    if merit.effect:
        parts.append(f"{MeritEffect.KINDS[merit.effect]}" + (f" ({merit.skill})" if merit.skill else ""))
    else:
        parts.append(_("words only"))
    if merit.uses:
        parts.append(_("%(uses)d a session") % {"uses": merit.uses})
    return ", ".join(parts)
