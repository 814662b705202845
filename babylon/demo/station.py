"""The Babylon 4 demo: a bad night on Meridian Station."""

from dataclasses import asdict

from babylon.demo.builder import DemoBuilder
from characters.common import tokens
from characters.models import Character
from characters.sheets.frozen.catalogue import FrozenCondition
from characters.xp import ledger
from resolution.engine.commands import Die
from resolution.play.attacks.rules import Attack, Hazard
from resolution.play.cast.rules import AddNpcs, Join
from resolution.play.conditions.rules import AddCondition
from resolution.play.death.rules import DeclareKill
from resolution.play.fights.rules import EndRound, StartFight
from resolution.play.healing.rules import Admit, FirstAid
from resolution.play.items.rules import MoveItem
from resolution.play.skills.rules import SkillTest
from resolution.story.countdowns.rules import StartCountdown

# faction: (name, skills, kit)
PLAYER_CHARACTERS = {
    "Station command": [
        ("Ysolde Marr", "Diplomacy 3, Ranged 1", "Pistol, Silver Tongue"),
        ("Anselm Quill", "Computers 3, Science 1", ""),
        ("Neve Tarrant", "Piloting 3, Engineering 2, Ranged 1", "Pistol, Ace Pilot, Hunch"),
        ("Joss Ferreira", "Piloting 2, Ranged 2", "Pistol, Nimble"),
        ("Mei Lindgren", "Science 4, Computers 1", "Hunch"),
        ("Osei Brandt", "Engineering 3, Melee 1", "Tough"),
        ("Lio Castell", "Diplomacy 2, Investigation 2", "Old Money"),
        ("Rana Dusk", "Medicine 2, Science 2", ""),
        ("Emeric Shaw", "Computers 2, Stealth 1", ""),
        ("Tova Ilves", "Piloting 1, Diplomacy 1", "Earth Passport"),
    ],
    "Security": [
        ("Corvin Hale", "Investigation 3, Ranged 3, Melee 2", "Pistol, Baton, Flak vest, Tough, Hunch"),
        ("Inês Varga", "Melee 3, Medicine 1", "Baton, Flak vest"),
        ("Dario Keel", "Ranged 2, Melee 1", "Rifle, Riot armour, Dead Eye"),
        ("Sable Okoro", "Stealth 3, Melee 2", "Knife, Nimble"),
        ("Bastien Roe", "Ranged 2, Investigation 1", "Pistol, Flak vest, Override Codes"),
        ("Hana Petrak", "Investigation 2, Computers 2", "Pistol"),
        ("Ulric Dane", "Melee 4", "Baton, Tough"),
        ("Wynn Adair", "Ranged 1, Medicine 2", "Pistol"),
        ("Kit Sorrel", "Stealth 2, Ranged 1", "Pistol"),
        ("Maud Ekdal", "Melee 2, Diplomacy 1", "Baton, Flak vest"),
    ],
    "Embassies": [
        ("Envoy Ss’kel", "Diplomacy 4, Melee 1", "Silver Tongue"),
        ("Oru Tamesh", "Melee 3, Diplomacy 1", "Knife, Tough"),
        ("Lady Verrin", "Diplomacy 3, Investigation 2", "Old Money"),
        ("Thessaly Voy", "Science 2, Medicine 1", ""),
        ("Garrow Pike", "Melee 3, Stealth 2", "Knife"),
    ],
    "Docks and markets": [
        ("Wick Delaney", "Stealth 2, Computers 1", "Knife"),
        ("Marisol Tey", "Engineering 4", ""),
        ("Old Haddock", "Piloting 2, Melee 1", "Tough"),
        ("Pim Sandoval", "Diplomacy 2, Stealth 2", "Hunch"),
        ("Åsa Kroon", "Engineering 2, Ranged 1", "Pistol"),
        ("Dov Lantry", "Melee 2, Engineering 1", "Baton"),
        ("Fable Nkemi", "Investigation 2, Diplomacy 1", ""),
        ("Rook Madigan", "Ranged 2, Piloting 1", "Pistol"),
        ("Suri Vale", "Medicine 1, Science 1", ""),
        ("Tobiah Crane", "Computers 3", ""),
    ],
}
SUPPLIES = {
    "Ysolde Marr": {"Credits": 2400, "Willpower": 4},
    "Neve Tarrant": {"Credits": 350, "Stim pack": 1, "Willpower": 3},
    "Rana Dusk": {"Credits": 180, "Stim pack": 3, "Antidote": 1},
    "Corvin Hale": {"Credits": 220, "Willpower": 3},
    "Dario Keel": {"Credits": 90, "Power cell": 6},
    "Lady Verrin": {"Credits": 12_000, "Willpower": 2},
    "Wick Delaney": {"Credits": 15, "Data crystal": 1},
    "Dr Halloway": {"Stim pack": 6, "Antidote": 2},
    "Dock thug": {"Credits": 20},
    "Raider": {"Power cell": 8},
}
MANIFEST = """Filed at 18:40, two hours before the fire.

| Cargo | Crates |
|---|---|
| Water filters | 4 |
| Medical stores | 1 |
| Seed stock | 1 |
"""


def populate(builder: DemoBuilder) -> Character:
    builder.name_campaign("Meridian Station")
    _add_characters(builder)
    builder.start_session(52, without=("Dock thug", "Raider", "The Broker", "Suri Vale", "Tobiah Crane"))
    _play_the_evening(builder)
    _play_the_fight(builder)
    _plan_scenes_and_handouts(builder)
    return builder.characters["Neve Tarrant"]


def _add_characters(builder: DemoBuilder) -> None:
    notes = {"Corvin Hale": "Knows who opened the cargo lock, and is keeping it to himself."}
    for faction, characters in PLAYER_CHARACTERS.items():
        species = "Sarrathi" if faction == "Embassies" else "Human"
        for name, skills, kit in characters:
            builder.add_character(
                name, skills, kit, faction=faction, species=species, gm_notes=notes.get(name, "")
            )
    ledger.award(builder.characters.values(), 6, "demo", "The story so far", builder.gm)
    builder.add_character("Dr Halloway", "Medicine 3, Science 2", npc=True)
    builder.add_character("Quartermaster", "Diplomacy 1, Melee 1", npc=True)
    builder.add_character("Barkeep", "Investigation 2", "Baton", npc=True)
    builder.add_character(
        "The Broker", "Stealth 4, Ranged 3", "Pistol", npc=True, gm_notes="Paid for the raid."
    )
    builder.add_character("Dock thug", "Melee 1", "Knife", npc=True, health=2)
    builder.add_character("Raider", "Ranged 2", "Rifle, Flak vest", npc=True, health=4)
    builder.campaign.weapons.filter(name="Rifle").update(ammo=builder.items["Power cell"])
    for name, amounts in SUPPLIES.items():
        builder.give_supplies(name, amounts)


def _play_the_evening(builder: DemoBuilder) -> None:
    figure_id, record, skills = builder.figure_id, builder.record, builder.skills
    neve, osei, doctor = figure_id("Neve Tarrant"), figure_id("Osei Brandt"), figure_id("Dr Halloway")
    record(47, Join(sheets=(builder.characters["The Broker"].sheet(),), hidden=True))
    record(41, SkillTest(by=figure_id("Ysolde Marr"), skill=skills["Diplomacy"], die=Die(5)))
    ace = str(builder.campaign.merits.get(name="Ace Pilot").pk)
    record(33, SkillTest(by=neve, skill=skills["Piloting"], die=Die(2), merit=ace))
    record(28, MoveItem(by=figure_id("Lady Verrin"), target=neve, item=builder.items["Credits"], count=500))
    for name in ("Marisol Tey", "Old Haddock"):
        record(21, AddCondition(target=figure_id(name), condition=builder.conditions["Plague"]))
    record(16, Hazard(victims=(neve, osei), amount=3, cause="Shuttle bay fire"))
    record(15, FirstAid(by=figure_id("Rana Dusk"), target=neve, die=Die(3)))
    record(14, AddCondition(target=neve, condition=FrozenCondition("Smoke in the lungs", "You can’t shout.")))
    record(12, Admit(by=doctor, target=osei))
    record(7, StartCountdown(name="Reactor coolant fails", seconds=25 * 60, public=True))
    record(6, Hazard(victims=(figure_id("Wick Delaney"),), amount=1, cause="A fall from the gantry"))
    record(5, Admit(by=doctor, target=neve))
    record(5, AddCondition(target=figure_id("Oru Tamesh"), condition=builder.conditions["Poisoned"]))


def _play_the_fight(builder: DemoBuilder) -> None:
    figure_id, record, weapons = builder.figure_id, builder.record, builder.weapons
    corvin, ines, garrow, wick = map(figure_id, ("Corvin Hale", "Inês Varga", "Garrow Pike", "Wick Delaney"))
    guards = dict.fromkeys((corvin, ines), "Security")
    fight = record(4, StartFight(name="Docking bay", fighters=tuple(guards), sides=guards))
    added = record(
        4, AddNpcs(sheet=builder.characters["Dock thug"].sheet(), count=3, fight=fight, side="Thugs")
    )
    thugs = [f"{added}.{n}" for n in range(3)]
    record(3, Attack(by=corvin, target=thugs[0], weapon=weapons["Pistol"], die=Die(6)))
    record(3, Attack(by=ines, target=thugs[1], weapon=weapons["Baton"], die=Die(4)))
    for thug, target, face in zip(thugs, (corvin, ines, corvin), (7, 8, 2), strict=True):
        record(3, Attack(by=thug, target=target, weapon=weapons["Knife"], die=Die(face)))
    record(2.5, EndRound(fight=fight, round=1))
    record(2, Attack(by=corvin, target=thugs[2], weapon=weapons["Pistol"], die=Die(7)))
    record(1.5, Attack(by=garrow, target=wick, weapon=weapons["Knife"], die=Die(9)))
    record(0.5, DeclareKill(by=garrow, target=wick))


def _plan_scenes_and_handouts(builder: DemoBuilder) -> None:
    pick, skills = builder.pick, builder.skills
    manifest = builder.add_handout("Shuttle 4’s manifest", MANIFEST, pick("Station command"))
    manifest.parts.create(
        skill_id=skills["Piloting"], level=2, text="She landed *heavy*. Six crates don’t weigh that."
    )
    manifest.parts.create(
        skill_id=skills["Computers"], level=3, text="The last line was added after she docked."
    )
    builder.send_handout(manifest)

    crate = builder.add_handout(
        "A dented crate",
        "It is marked **seed stock**, and it is warm.",
        tag_code=tokens.short_code(),
        tag_is_on=True,
    )
    crate.parts.create(
        skill_id=skills["Science"], level=2, text="Those are the vents of a life-support unit."
    )
    crate.parts.create(item_id=builder.items["Data crystal"], text="Your crystal fits the lock.")

    alarm = builder.add_handout(
        "Hull breach, cargo ring",
        "Armed boarders. **They will shoot to kill.**",
        pick("Station command"),
        warning=True,
    )
    raid = builder.add_scene(
        "Raiders board",
        12,
        alarm,
        place="Cargo ring",
        crew="Five, in masks",
        notes="They want the crate, and run if they get it.",
        countdown_name="The lock seals",
        countdown_seconds=8 * 60,
        countdown_public=True,
    )
    raid.roles.create(**asdict(pick("Station command")), side="Station")
    raid.roles.create(**asdict(pick("Raider")), copies=5, side="Raiders")

    offer = builder.add_handout(
        "The Broker’s offer", "Ten thousand for the crate. Come alone.", pick("Neve Tarrant")
    )
    deal = builder.add_scene("The Broker shows his hand", 45, offer, place="The bar")
    deal.roles.create(**asdict(pick("The Broker")), reveals=True)
