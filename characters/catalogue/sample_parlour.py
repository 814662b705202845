"""A gothic game of our own invention: the drowned of a spa town, who keep up appearances."""

from django.utils.translation import pgettext

from characters.catalogue import sample_supplies
from characters.catalogue.sample_rows import SampleGroup, SampleLists, SampleMerit, SampleSkill, SampleWeapon
from characters.models import Merit, Pool, Skill, Weapon
from characters.sheets.frozen.catalogue import EffectKind


def parlour() -> SampleLists:
    natures = SampleGroup(
        # Translators: the group of Sinew, Wits and Poise. The characters are Regency ghosts, who drowned.
        pgettext("sample", "Natures"),
        pgettext("sample", "What you are. Add one to most tests."),
        "2, 3, 4, 5, 6",
    )
    accomplishments = SampleGroup(
        # Translators: a group of skills: the things that the gentry learn.
        pgettext("sample", "Accomplishments"),
        pgettext("sample", "What you learned while you lived."),
    )
    hauntings = SampleGroup(
        # Translators: a group of skills: ghostly powers.
        pgettext("sample", "Hauntings"),
        # Translators: Breath is the sample pool of that name.
        pgettext("sample", "What the water left in you. Each use costs 1 Breath."),
        "5, 7, 9",
    )
    standing = SampleGroup(
        # Translators: a group of skills: social standing.
        pgettext("sample", "Standing"),
        pgettext("sample", "What the town thinks that you have."),
        "1, 2, 3",
    )

    etiquette = SampleSkill(
        pgettext("sample", "Etiquette"),
        group=accomplishments,
        description=pgettext("sample", "Saying it so that they must agree."),
    )
    stealth = SampleSkill(
        pgettext("sample", "Stealth"),
        group=accomplishments,
        description=pgettext("sample", "Unseen steps, and light fingers."),
    )
    skills = (
        SampleSkill(
            # Translators: a skill: bodily strength.
            pgettext("sample", "Sinew"),
            group=natures,
            description=pgettext("sample", "Strength, speed and endurance."),
        ),
        SampleSkill(
            pgettext("sample", "Wits"),
            group=natures,
            description=pgettext("sample", "Memory, cunning and a quick eye."),
        ),
        SampleSkill(
            # Translators: a skill: composure.
            pgettext("sample", "Poise"),
            group=natures,
            description=pgettext("sample", "Charm, and a face that gives nothing away."),
        ),
        SampleSkill(
            pgettext("sample", "Duelling"),
            role="melee",
            group=accomplishments,
            description=pgettext("sample", "Blades, canes and fists."),
        ),
        SampleSkill(
            # Translators: a skill.
            pgettext("sample", "Pistols"),
            role="ranged",
            group=accomplishments,
            description=pgettext("sample", "One shot, at twenty paces."),
        ),
        etiquette,
        stealth,
        SampleSkill(
            # Translators: a skill: perception.
            pgettext("sample", "Notice"),
            group=accomplishments,
            description=pgettext("sample", "The wet footprint, and the lie."),
        ),
        SampleSkill(
            # Translators: a ghostly power: a current that pulls.
            pgettext("sample", "Undertow"),
            group=hauntings,
            description=pgettext(
                "sample",
                "1: someone must turn to look at you.\n"
                "2: they must cross the room to you.\n"
                "3: they must follow you for ten minutes.",
            ),
        ),
        SampleSkill(
            # Translators: a ghostly power.
            pgettext("sample", "Still Water"),
            group=hauntings,
            description=pgettext(
                "sample",
                "1: a mirror shows you who last looked in it.\n"
                "2: it shows you whom they were with.\n"
                "3: you hear what they said.",
            ),
        ),
        SampleSkill(
            # Translators: a ghostly power: a sea mist.
            pgettext("sample", "Sea Fret"),
            group=hauntings,
            description=pgettext(
                "sample",
                "1: nobody recalls your face for a minute.\n"
                "2: they forget one sentence of yours.\n"
                "3: they forget that you were there.",
            ),
        ),
        SampleSkill(
            # Translators: wealth.
            pgettext("sample", "Fortune"),
            group=standing,
            description=pgettext("sample", "An income that nobody has thought to stop."),
        ),
        SampleSkill(
            pgettext("sample", "Servants"),
            group=standing,
            description=pgettext("sample", "The living who run your errands."),
        ),
    )
    weapons = (
        SampleWeapon(pgettext("sample", "Sword cane"), "melee", 2),
        SampleWeapon(pgettext("sample", "Duelling pistol"), "ranged", 2),
    )
    merits = (
        SampleMerit(
            pgettext("sample", "Warm Hands"),
            3,
            pgettext("sample", "You pass for living, even in a waltz."),
            EffectKind.SKILL,
            etiquette,
        ),
        SampleMerit(
            # Translators: a merit: silent steps.
            pgettext("sample", "No Footfall"),
            4,
            pgettext("sample", "You were not heard after all."),
            EffectKind.TURNS_FAILURE,
            stealth,
            uses=1,
        ),
        SampleMerit(
            pgettext("sample", "Old Debt"),
            2,
            pgettext("sample", "Someone here owes you, and knows it."),
            repeatable=True,
        ),
        SampleMerit(
            # Translators: a flaw, for a character of any gender.
            pgettext("sample", "Always Damp"),
            2,
            pgettext("sample", "Your cuffs drip, and your seat stays wet."),
            flaw=True,
        ),
        SampleMerit(
            # Translators: a flaw, for a character of any gender.
            pgettext("sample", "Mourned"),
            3,
            pgettext("sample", "One of the living still looks for you."),
            flaw=True,
        ),
        SampleMerit(
            # Translators: a flaw: held by church bells.
            pgettext("sample", "Bell-bound"),
            4,
            pgettext("sample", "While any bell rings, you can neither move nor speak."),
            flaw=True,
        ),
    )
    # The game needs its pools, so they come with its skills.
    return {Skill: skills, Weapon: weapons, Merit: merits, Pool: sample_supplies.parlour()[Pool]}
