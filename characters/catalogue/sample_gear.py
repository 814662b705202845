"""The sample skills, gear and merits of each starting point but the parlour game, in the active language."""

from django.utils.translation import pgettext

from characters.catalogue.sample_rows import (
    SampleArmour,
    SampleDetail,
    SampleLists,
    SampleMerit,
    SampleSkill,
    SampleWeapon,
)
from characters.models import Armour, Detail, Merit, Skill, Weapon
from characters.sheets.frozen.catalogue import EffectKind


def babylon() -> SampleLists:
    skills = (
        # Translators: a skill: close combat.
        SampleSkill(pgettext("sample", "Melee"), role="melee"),
        # Translators: a skill: shooting.
        SampleSkill(pgettext("sample", "Ranged"), role="ranged"),
        SampleSkill(pgettext("sample", "Medicine"), role="medicine"),
        SampleSkill(pgettext("sample", "Piloting")),
        # Translators: a skill: mending machines.
        SampleSkill(pgettext("sample", "Engineering")),
        SampleSkill(pgettext("sample", "Diplomacy")),
        SampleSkill(pgettext("sample", "Investigation")),
        SampleSkill(pgettext("sample", "Science")),
        # Translators: a skill.
        SampleSkill(pgettext("sample", "Computers")),
        SampleSkill(pgettext("sample", "Stealth")),
    )
    weapons = (
        SampleWeapon(pgettext("sample", "Pistol"), "ranged", 2),
        SampleWeapon(pgettext("sample", "Rifle"), "ranged", 3),
        SampleWeapon(pgettext("sample", "Knife"), "melee", 2),
        # Translators: a guard’s truncheon.
        SampleWeapon(pgettext("sample", "Baton"), "melee", 1),
    )
    armour = (
        SampleArmour(pgettext("sample", "Flak vest"), 1),
        SampleArmour(pgettext("sample", "Riot armour"), 2),
    )
    merits = (
        SampleMerit(
            pgettext("sample", "Ace Pilot"),
            5,
            # Translators: Piloting is the sample skill of that name.
            pgettext("sample", "Turn a failed Piloting test into a success."),
            EffectKind.TURNS_FAILURE,
            SampleSkill(pgettext("sample", "Piloting")),
            needs_level=3,
            uses=3,
        ),
        SampleMerit(
            # Translators: a merit, for a character of any gender.
            pgettext("sample", "Tough"),
            4,
            pgettext("sample", "You take more putting down than most."),
            EffectKind.HEALTH,
        ),
        SampleMerit(
            # Translators: a merit, for a character of any gender.
            pgettext("sample", "Nimble"),
            4,
            pgettext("sample", "You are seldom where the blow lands."),
            EffectKind.DEFENCE,
        ),
        SampleMerit(
            # Translators: a merit: an intuition.
            pgettext("sample", "Hunch"),
            3,
            pgettext("sample", "Ask a GM whether you are on the right track."),
            uses=2,
        ),
        SampleMerit(
            # Translators: a merit: a useful acquaintance.
            pgettext("sample", "Contact"),
            2,
            pgettext("sample", "Someone who will take your call."),
            repeatable=True,
        ),
        SampleMerit(
            # Translators: a merit: a foreign language.
            pgettext("sample", "Language"),
            2,
            pgettext("sample", "A tongue besides your own."),
            tiers={
                # Translators: how well a language is spoken.
                pgettext("sample", "Limited"): 2,
                # Translators: how well a language is spoken.
                pgettext("sample", "Fluent"): 4,
            },
            repeatable=True,
        ),
        SampleMerit(
            # Translators: a merit: persuasive.
            pgettext("sample", "Silver Tongue"),
            3,
            pgettext("sample", "People want to agree with you."),
            EffectKind.SKILL,
            SampleSkill(pgettext("sample", "Diplomacy")),
        ),
        SampleMerit(
            # Translators: a merit: a crack shot.
            pgettext("sample", "Dead Eye"),
            5,
            pgettext("sample", "Your shots find the gaps."),
            EffectKind.DAMAGE,
            SampleSkill(pgettext("sample", "Ranged"), role="ranged"),
            needs_level=2,
        ),
        SampleMerit(
            # Translators: a merit: from a rich, old family.
            pgettext("sample", "Old Money"),
            3,
            pgettext("sample", "Your family’s name opens doors."),
            creation_only=True,
        ),
        SampleMerit(
            pgettext("sample", "Earth Passport"),
            1,
            pgettext("sample", "The consulate has to see you."),
            # Translators: a species.
            only_species=pgettext("sample", "Human"),
        ),
        SampleMerit(
            pgettext("sample", "Override Codes"),
            3,
            pgettext("sample", "Open one locked station door."),
            uses=1,
            # Translators: a faction: the station’s police.
            only_faction=pgettext("sample", "Security"),
        ),
    )
    return {Skill: skills, Weapon: weapons, Armour: armour, Merit: merits}


def traveller() -> SampleLists:
    skills = (
        # Translators: a Traveller skill: bureaucracy.
        SampleSkill(pgettext("sample", "Admin"), attribute="EDU", untrained=True),
        SampleSkill(pgettext("sample", "Brawling"), attribute="STR", untrained=True),
        SampleSkill(pgettext("sample", "Bribery"), attribute="SOC", untrained=True),
        # Translators: a Traveller skill.
        SampleSkill(pgettext("sample", "Computer"), attribute="EDU", untrained=True),
        SampleSkill(pgettext("sample", "Electronics"), attribute="INT"),
        # Translators: a Traveller skill: a ship’s drives.
        SampleSkill(pgettext("sample", "Engineer"), attribute="INT"),
        SampleSkill(pgettext("sample", "Gun Combat"), attribute="DEX", untrained=True),
        # Translators: a Traveller skill: a ship’s guns.
        SampleSkill(pgettext("sample", "Gunnery"), attribute="DEX"),
        SampleSkill(pgettext("sample", "Jack-of-all-Trades"), attribute="INT", jack_of_all_trades=True),
        # Translators: a Traveller skill: leadership.
        SampleSkill(pgettext("sample", "Leader"), attribute="SOC", untrained=True),
        # Translators: a Traveller skill: mechanics.
        SampleSkill(pgettext("sample", "Mechanical"), attribute="DEX", untrained=True),
        # Translators: a Traveller skill: medicine.
        SampleSkill(pgettext("sample", "Medic"), attribute="EDU"),
        SampleSkill(pgettext("sample", "Navigation"), attribute="EDU"),
        # Translators: a Traveller skill.
        SampleSkill(pgettext("sample", "Pilot"), attribute="DEX"),
        # Translators: a Traveller skill: looking after passengers.
        SampleSkill(pgettext("sample", "Steward"), attribute="SOC", untrained=True),
        # Translators: a Traveller skill: knowing the underworld.
        SampleSkill(pgettext("sample", "Streetwise"), attribute="INT", untrained=True),
        SampleSkill(pgettext("sample", "Survival"), attribute="END", untrained=True),
        # Translators: a Traveller skill: using a space suit.
        SampleSkill(pgettext("sample", "Vacc Suit"), attribute="DEX"),
    )
    details = (
        # Translators: a field of a Traveller character’s sheet.
        SampleDetail(pgettext("sample", "Career")),
        # Translators: a field of a Traveller character’s sheet: rank in a service.
        SampleDetail(pgettext("sample", "Rank")),
    )
    return {Skill: skills, Detail: details}


def d20() -> SampleLists:
    return {
        Skill: _fantasy_skills(),
        Weapon: (
            SampleWeapon(pgettext("sample", "Dagger"), "melee", 2),
            SampleWeapon(pgettext("sample", "Sword"), "melee", 4),
            SampleWeapon(pgettext("sample", "Greataxe"), "melee", 5),
            # Translators: the weapon.
            SampleWeapon(pgettext("sample", "Bow"), "ranged", 3),
        ),
        Armour: (
            SampleArmour(
                # Translators: armour.
                pgettext("sample", "Leather"),
                2,
            ),
            SampleArmour(
                # Translators: armour: chain mail.
                pgettext("sample", "Mail"),
                4,
            ),
        ),
        Merit: (
            *_fantasy_merits(),
            SampleMerit(
                # Translators: a merit: good at thieving.
                pgettext("sample", "Light Fingers"),
                4,
                pgettext("sample", "A lock gives way after all."),
                EffectKind.TURNS_FAILURE,
                # Translators: a skill: picking locks.
                SampleSkill(pgettext("sample", "Locks")),
                uses=2,
            ),
        ),
    }


def two_d6() -> SampleLists:
    return {
        Skill: (
            SampleSkill(pgettext("sample", "Brawling"), role="melee"),
            SampleSkill(pgettext("sample", "Shooting"), role="ranged"),
            SampleSkill(pgettext("sample", "Medicine"), role="medicine"),
            # Translators: a skill: stripping wrecks.
            SampleSkill(pgettext("sample", "Salvage")),
            SampleSkill(pgettext("sample", "Piloting")),
            SampleSkill(pgettext("sample", "Haggling")),
            SampleSkill(pgettext("sample", "Hacking")),
        ),
        Weapon: (
            SampleWeapon(pgettext("sample", "Wrench"), "melee", 2),
            SampleWeapon(pgettext("sample", "Cutting torch"), "melee", 4),
            # Translators: a pistol that fires bullets.
            SampleWeapon(pgettext("sample", "Slug pistol"), "ranged", 3),
        ),
        Armour: (
            SampleArmour(pgettext("sample", "Work suit"), 1),
            # Translators: an armoured space suit.
            SampleArmour(pgettext("sample", "Hard suit"), 2),
        ),
        Merit: (
            SampleMerit(
                # Translators: a spacer lives and works in space.
                pgettext("sample", "Spacer’s Luck"),
                4,
                pgettext("sample", "The landing holds."),
                EffectKind.TURNS_FAILURE,
                SampleSkill(pgettext("sample", "Piloting")),
                uses=1,
            ),
            SampleMerit(
                # Translators: a merit, for a character of any gender.
                pgettext("sample", "Scarred"),
                4,
                pgettext("sample", "You have had worse."),
                EffectKind.HEALTH,
            ),
        ),
    }


def foam() -> SampleLists:
    return {
        Skill: _fantasy_skills(),
        Weapon: (
            SampleWeapon(pgettext("sample", "Dagger"), "melee", 1),
            SampleWeapon(pgettext("sample", "Sword"), "melee", 2),
            SampleWeapon(pgettext("sample", "Greataxe"), "melee", 3),
            SampleWeapon(pgettext("sample", "Bow"), "ranged", 2),
        ),
        Armour: (SampleArmour(pgettext("sample", "Mail"), 1),),
        Merit: _fantasy_merits(),
    }


def _fantasy_skills() -> tuple[SampleSkill, ...]:
    return (
        SampleSkill(pgettext("sample", "Swordplay"), role="melee"),
        SampleSkill(pgettext("sample", "Archery"), role="ranged"),
        # Translators: a skill.
        SampleSkill(pgettext("sample", "Healing"), role="medicine"),
        # Translators: a skill: old knowledge.
        SampleSkill(pgettext("sample", "Lore")),
        SampleSkill(pgettext("sample", "Tracking")),
        SampleSkill(pgettext("sample", "Locks")),
        SampleSkill(pgettext("sample", "Ritual")),
    )


def _fantasy_merits() -> tuple[SampleMerit, ...]:
    return (
        SampleMerit(
            # Translators: a merit: sturdy, for a character of any gender.
            pgettext("sample", "Stout"),
            4,
            pgettext("sample", "It takes one more blow to fell you."),
            EffectKind.HEALTH,
        ),
        SampleMerit(
            pgettext("sample", "Omen"), 3, pgettext("sample", "Ask a GM whether a course is wise."), uses=2
        ),
    )
