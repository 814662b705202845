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


def perform(stage: DemoBuilder) -> Character:
    stage.name("Meridian Station")
    _cast(stage)
    stage.start(52, without=("Dock thug", "Raider", "The Broker", "Suri Vale", "Tobiah Crane"))
    _the_evening_so_far(stage)
    _the_fight(stage)
    _still_to_come(stage)
    return stage.cast["Neve Tarrant"]


def _cast(stage: DemoBuilder) -> None:
    notes = {"Corvin Hale": "Knows who opened the cargo lock, and is keeping it to himself."}
    for faction, characters in PLAYER_CHARACTERS.items():
        species = "Sarrathi" if faction == "Embassies" else "Human"
        for name, skills, kit in characters:
            stage.add(name, skills, kit, faction=faction, species=species, gm_notes=notes.get(name, ""))
    ledger.award(stage.cast.values(), 6, "demo", "The story so far", stage.gm)
    stage.add("Dr Halloway", "Medicine 3, Science 2", npc=True)
    stage.add("Quartermaster", "Diplomacy 1, Melee 1", npc=True)
    stage.add("Barkeep", "Investigation 2", "Baton", npc=True)
    stage.add("The Broker", "Stealth 4, Ranged 3", "Pistol", npc=True, gm_notes="Paid for the raid.")
    stage.add("Dock thug", "Melee 1", "Knife", npc=True, health=2)
    stage.add("Raider", "Ranged 2", "Rifle, Flak vest", npc=True, health=4)
    stage.campaign.weapons.filter(name="Rifle").update(ammo=stage.items["Power cell"])
    for name, amounts in SUPPLIES.items():
        stage.supply(name, amounts)


def _the_evening_so_far(stage: DemoBuilder) -> None:
    who, play, skills = stage.who, stage.play, stage.skills
    neve, osei, doctor = who("Neve Tarrant"), who("Osei Brandt"), who("Dr Halloway")
    play(47, Join(sheets=(stage.cast["The Broker"].sheet(),), hidden=True))
    play(41, SkillTest(by=who("Ysolde Marr"), skill=skills["Diplomacy"], die=Die(5)))
    ace = str(stage.campaign.merits.get(name="Ace Pilot").pk)
    play(33, SkillTest(by=neve, skill=skills["Piloting"], die=Die(2), merit=ace))
    play(28, MoveItem(by=who("Lady Verrin"), target=neve, item=stage.items["Credits"], count=500))
    for name in ("Marisol Tey", "Old Haddock"):
        play(21, AddCondition(target=who(name), condition=stage.conditions["Plague"]))
    play(16, Hazard(victims=(neve, osei), amount=3, cause="Shuttle bay fire"))
    play(15, FirstAid(by=who("Rana Dusk"), target=neve, die=Die(3)))
    play(
        14,
        AddCondition(target=neve, condition=FrozenCondition("Smoke in the lungs", "You can’t shout.")),
    )
    play(12, Admit(by=doctor, target=osei))
    play(7, StartCountdown(name="Reactor coolant fails", seconds=25 * 60, public=True))
    play(6, Hazard(victims=(who("Wick Delaney"),), amount=1, cause="A fall from the gantry"))
    play(5, Admit(by=doctor, target=neve))
    play(5, AddCondition(target=who("Oru Tamesh"), condition=stage.conditions["Poisoned"]))


def _the_fight(stage: DemoBuilder) -> None:
    who, play, weapons = stage.who, stage.play, stage.weapons
    corvin, ines, garrow, wick = map(who, ("Corvin Hale", "Inês Varga", "Garrow Pike", "Wick Delaney"))
    guards = dict.fromkeys((corvin, ines), "Security")
    fight = play(4, StartFight(name="Docking bay", fighters=tuple(guards), sides=guards))
    added = play(4, AddNpcs(sheet=stage.cast["Dock thug"].sheet(), count=3, fight=fight, side="Thugs"))
    thugs = [f"{added}.{n}" for n in range(3)]
    play(3, Attack(by=corvin, target=thugs[0], weapon=weapons["Pistol"], die=Die(6)))
    play(3, Attack(by=ines, target=thugs[1], weapon=weapons["Baton"], die=Die(4)))
    for thug, target, face in zip(thugs, (corvin, ines, corvin), (7, 8, 2), strict=True):
        play(3, Attack(by=thug, target=target, weapon=weapons["Knife"], die=Die(face)))
    play(2.5, EndRound(fight=fight, round=1))
    play(2, Attack(by=corvin, target=thugs[2], weapon=weapons["Pistol"], die=Die(7)))
    play(1.5, Attack(by=garrow, target=wick, weapon=weapons["Knife"], die=Die(9)))
    play(0.5, DeclareKill(by=garrow, target=wick))


def _still_to_come(stage: DemoBuilder) -> None:
    pick, skills = stage.pick, stage.skills
    manifest = stage.handout("Shuttle 4’s manifest", MANIFEST, pick("Station command"))
    manifest.parts.create(
        skill_id=skills["Piloting"], level=2, text="She landed *heavy*. Six crates don’t weigh that."
    )
    manifest.parts.create(
        skill_id=skills["Computers"], level=3, text="The last line was added after she docked."
    )
    stage.tell(manifest)

    crate = stage.handout(
        "A dented crate",
        "It is marked **seed stock**, and it is warm.",
        tag_code=tokens.short_code(),
        tag_is_on=True,
    )
    crate.parts.create(
        skill_id=skills["Science"], level=2, text="Those are the vents of a life-support unit."
    )
    crate.parts.create(item_id=stage.items["Data crystal"], text="Your crystal fits the lock.")

    alarm = stage.handout(
        "Hull breach, cargo ring",
        "Armed boarders. **They will shoot to kill.**",
        pick("Station command"),
        warning=True,
    )
    raid = stage.scene(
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

    offer = stage.handout(
        "The Broker’s offer", "Ten thousand for the crate. Come alone.", pick("Neve Tarrant")
    )
    deal = stage.scene("The Broker shows his hand", 45, offer, place="The bar")
    deal.roles.create(**asdict(pick("The Broker")), reveals=True)
