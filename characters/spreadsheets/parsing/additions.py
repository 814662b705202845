"""Skills and gear that a file names and the campaign lacks, with a sample's values or guessed ones."""

import re
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrPromise

from characters.campaigns.club_words import with_words
from characters.catalogue import samples
from characters.catalogue.sample_rows import SampleArmour, SampleGroup, SampleMerit, SampleSkill, SampleWeapon
from characters.catalogue.sample_supplies import SampleItem, SamplePool
from characters.catalogue.samples import Sample
from characters.common.text import fold_name
from characters.models import Armour, Campaign, Item, Merit, MeritEffect, MeritTier, Pool, Skill, Weapon
from characters.models.catalogue import SKILL_ROLES, WEAPON_ROLES
from characters.sheets.frozen.catalogue import Attribute
from characters.spreadsheets.roster import sublists, words

AddableModel = type[samples.CatalogueModel] | type[MeritTier]

DAMAGE_OFFERED = range(11)
# Melee is tried first, because of laser swords.
WEAPON_WORDS = {
    "melee": r"knife|knives|blade|sword|sab(re|er)|rapier|katana|cutlass|machete|dagger|axe|hatchet|club"
    r"|baton|\bbat\b|cudgel|truncheon|staff|stick|spear|pike|mace|hammer|wrench|crowbar|whip|claw|fist|knuckle",
    "ranged": r"gun|pistol|rifle|revolver|carbine|blaster|musket|cannon|launcher|grenade|bow\b|sling|throw"
    r"|dart|laser|phaser|taser|stunner|sniper|\b(smg|ppg)\b",
}
SKILL_WORDS = {
    "melee": r"brawl(ing)?|fighting|close combat|hand.to.hand",
    "ranged": r"firearms|guns|shoot(ing)?|marksman(ship)?",
    "medicine": r"first aid|medic(al)?|healing",
}
TRANSLATED_WEAPONS = {"melee": words.MELEE_WEAPON, "ranged": words.RANGED_WEAPON}
TRANSLATED_SKILLS = {
    "melee": words.MELEE_SKILL,
    "ranged": words.RANGED_SKILL,
    "medicine": words.MEDICINE_SKILL,
}

# Beside the name, and with the name.
LACKS: dict[AddableModel, tuple[StrPromise, StrPromise]] = {
    Skill: (
        gettext_lazy("The campaign has no such skill."),
        gettext_lazy("The campaign has no skill “%(name)s”."),
    ),
    Weapon: (
        gettext_lazy("The campaign has no such weapon."),
        gettext_lazy("The campaign has no weapon “%(name)s”."),
    ),
    Armour: (
        gettext_lazy("The campaign has no such armour."),
        gettext_lazy("The campaign has no armour “%(name)s”."),
    ),
    Merit: (
        gettext_lazy("The campaign has no such %(merit_word)s."),
        gettext_lazy("The campaign has no %(merit_word)s “%(name)s”."),
    ),
    MeritTier: (
        gettext_lazy("The campaign has no such tier."),
        gettext_lazy("The campaign has no tier “%(name)s”."),
    ),
    Item: (
        gettext_lazy("The campaign has no such item."),
        gettext_lazy("The campaign has no item “%(name)s”."),
    ),
    Pool: (
        gettext_lazy("The campaign has no such pool."),
        gettext_lazy("The campaign has no pool “%(name)s”."),
    ),
}


@dataclass
class Addition:
    kind: AddableModel
    name: str
    merit: str = ""
    """For a tier, the name of its merit."""
    nearest: str | None = None
    values: Sample | None = None
    """None for a tier."""
    is_sample: bool = False
    is_wanted: bool = False
    is_chosen: bool = False
    """The GM chose its values."""
    places: set[tuple[int, str]] = field(default_factory=set)

    @property
    def title(self) -> str:
        return f"{self.merit} [{self.name}]" if self.merit else self.name

    @property
    def label(self) -> str:
        return str(self.kind._meta.verbose_name)

    @property
    def note(self) -> str:
        return with_words(LACKS[self.kind][0])

    @property
    def problem(self) -> str:
        return f"{with_words(LACKS[self.kind][1], name=self.title)} {self.hint}".strip()

    @property
    def description(self) -> str:
        source = _("From the sample: %(values)s") if self.is_sample else _("Guessed: %(values)s")
        values = describe(self.values)
        return source % {"values": values} if values and not self.is_chosen else values

    @property
    def hint(self) -> str:
        return _("Did you mean “%(name)s”?") % {"name": self.nearest} if self.nearest else ""

    def guess_values(self, campaign: Campaign, role: str) -> None:
        """`role` is for a skill."""
        attribute = Attribute.INT.value if "attribute" in campaign.system.skill_fields else ""
        guesses: dict[type, Sample] = {
            Skill: SampleSkill(self.name, "" if attribute else role, attribute),
            Armour: SampleArmour(self.name, defence=1),
            Merit: SampleMerit(self.name, price=0, description=""),
            Item: SampleItem(self.name),
            Pool: SamplePool(self.name),
        }
        self.values = _guess_weapon(self.name, campaign) if self.kind is Weapon else guesses.get(self.kind)

    def place_in(self, sublist: str) -> str:
        """Put it in the group, or among the flaws, whose column names it. Returns the key of its column."""
        values = self.values
        if isinstance(values, SampleSkill):
            group = sublist.removeprefix(sublists.GROUP_PREFIX)
            if group and not (values.group and values.group.name == group):
                self.values = values = replace(values, group=SampleGroup(group))
            return sublists.GROUP_PREFIX + values.group.name if values.group else ""
        if isinstance(values, SampleMerit) and sublist and not values.flaw:
            self.values, self.is_sample = SampleMerit(self.name, 0, "", flaw=True), False
        return sublists.FLAWS if getattr(self.values, "flaw", False) else ""

    def variants(self) -> dict[str, Sample | None]:
        """Each way to add it, by answer. A GM chooses a weapon's skill and damage."""
        if not isinstance(self.values, SampleWeapon):
            return {"add": self.values}
        every = (SampleWeapon(self.name, role, damage) for role in WEAPON_ROLES for damage in DAMAGE_OFFERED)
        return {"add" if each == self.values else f"{each.role} {each.damage}": each for each in every}

    def add_to(self, campaign: Campaign) -> None:
        if self.values:
            self.values.add_to(campaign)
        else:
            campaign.merits.get(name=self.merit).tiers.create(name=self.name, price=0)


def describe(values: Sample | None) -> str:
    match values:
        case SampleMerit(flaw=True):
            # Translators: the values are a list, as in "0 XP, words only".
            return _("a flaw, %(values)s") % {"values": describe(replace(values, flaw=False))}
        case SampleSkill(group=group) if group:
            in_group = _("in the group %(name)s") % {"name": group.name}
            return ", ".join(filter(None, [in_group, describe(replace(values, group=None))]))
        case SampleWeapon(role=role, damage=damage):
            return _("%(skill)s, damage %(damage)d") % {"skill": SKILL_ROLES[role], "damage": damage}
        case SampleArmour(defence=defence):
            return with_words(_("%(Defence_word)s +%(defence)d"), defence=defence)
        case SampleMerit(price=price, effect=effect, skill=skill, uses=uses):
            does = f"{MeritEffect.KINDS[effect]}" if effect else _("words only")
            parts = [
                with_words(_("%(price)d %(xp_word)s"), price=price),
                f"{does} ({skill})" if skill else does,
            ]
            # Translators: how many times it can be used.
            often = _("%(uses)d a session")
            return ", ".join([*parts, often % {"uses": uses}] if uses else parts)
        case SampleSkill(jack_of_all_trades=True):
            return _("gives Skill-0 in every other skill")
        case SampleSkill(attribute=attribute, untrained=untrained) if attribute:
            text = (
                _("%(attribute)s, usable untrained")
                if untrained
                else _("%(attribute)s, not usable untrained")
            )
            return text % {"attribute": attribute}
        case SampleSkill(role=role):
            # Translators: the role is the name of a skill: Melee, Ranged or Medicine.
            return role and _("the rules use it as %(role)s") % {"role": SKILL_ROLES[role]}
        case None:
            return with_words(_("0 %(xp_word)s"))
        case _:
            return getattr(values, "description", "")


def skill_role(name: str) -> str:
    for role, pattern in SKILL_WORDS.items():
        if re.fullmatch(pattern, fold_name(name)) or TRANSLATED_SKILLS[role].translates(name):
            return role
    return ""


def _weapon_role(name: str) -> str:
    for role, pattern in WEAPON_WORDS.items():
        if re.search(pattern, fold_name(name)) or TRANSLATED_WEAPONS[role].find_in(name):
            return role
    return ""


def _guess_weapon(name: str, campaign: Campaign) -> SampleWeapon:
    """Like the sample that is part of its name, or else the first with its skill, or else the first."""
    weapons = [each for each in samples.for_model(campaign, Weapon) if isinstance(each, SampleWeapon)]
    role = _weapon_role(name)
    possible = [each for each in weapons if role in ("", each.role)]
    return replace(max(possible, key=lambda each: fold_name(each.name) in fold_name(name)), name=name)
