"""The demos of a club's own rules: one ambush, with each starting point's cast and dice."""

from dataclasses import asdict
from typing import NamedTuple

from babylon.demo.builder import DemoBuilder
from characters.models import Character
from resolution.engine.commands import Die
from resolution.play.attacks.rules import AdjustHealth, Attack, Hazard
from resolution.play.cast.rules import AddNpcs
from resolution.play.fights.rules import EndRound, StartFight
from resolution.play.healing.rules import FirstAid


class AmbushStory(NamedTuple):
    campaign: str
    place: str
    faction: str
    cast: dict[str, tuple[str, str]]
    """Each one's skills and kit. The first is the player's, the second falls, and the third heals."""
    foe: tuple[str, str, str]
    trap: str
    next_scene: str


FOREST = AmbushStory(
    "The Thornwood",
    "The ford",
    "Wardens",
    {
        "Maren Ashby": ("Swordplay 2, Tracking 2", "Sword, Mail"),
        "Tam Fletcher": ("Archery 3, Tracking 1", "Bow"),
        "Sister Odile": ("Healing 3, Lore 2", "Dagger, Omen"),
        "Hob the Tall": ("Swordplay 3", "Greataxe, Stout"),
        "Isolde Wren": ("Ritual 3, Lore 2, Healing 1", "Dagger"),
        "Pip": ("Locks 3, Archery 1", "Bow, Dagger"),
    },
    ("Brigand", "Swordplay 1", "Sword"),
    "A falling tree",
    "The brigands come back",
)

WRECK = AmbushStory(
    "Salvage Rights",
    "The wreck’s hold",
    "Crew",
    {
        "Juno Okafor": ("Shooting 2, Salvage 2", "Slug pistol, Hard suit"),
        "Lasse Berg": ("Piloting 3, Shooting 1", "Slug pistol, Spacer’s Luck"),
        "Dr Imre Sato": ("Medicine 3, Hacking 1", "Work suit"),
        "Big Nan": ("Brawling 3, Salvage 1", "Cutting torch, Scarred"),
        "Cricket": ("Hacking 3, Haggling 1", "Wrench"),
    },
    ("Claim jumper", "Brawling 1", "Wrench, Work suit"),
    "A burst pipe",
    "Their ship docks",
)


def populate(story: AmbushStory, builder: DemoBuilder) -> Character:
    builder.name_campaign(story.campaign)
    health = builder.campaign.default_health
    for name, (skills, kit) in story.cast.items():
        builder.add_character(name, skills, kit, faction=story.faction, health=health)
    foe = builder.add_character(*story.foe, npc=True, health=health - 1)
    builder.start_session(20, without=(foe.name,))

    record, totals = builder.record, builder.campaign.rolls.totals
    good = Die(totals[len(totals) * 3 // 4])
    names = list(story.cast)
    player, faller, healer, fighter = map(builder.figure_id, names[:4])
    record(12, Hazard(victims=(player, faller), amount=2, cause=story.trap))
    record(10, FirstAid(by=healer, target=player, die=good))
    record(2, AdjustHealth(target=faller, amount=-health))

    sides = dict.fromkeys((player, fighter), story.faction)
    fight = record(1.5, StartFight(fighters=tuple(sides), name=story.place, sides=sides))
    added = record(1.5, AddNpcs(sheet=foe.sheet(), count=3, fight=fight, side="Foes"))
    weapon = builder.characters[names[0]].weapons.get().pk
    record(1, Attack(by=player, target=f"{added}.0", weapon=weapon, die=good))
    record(0.5, EndRound(fight=fight, round=1))

    scene = builder.add_scene(story.next_scene, 20, place=story.place)
    scene.roles.create(**asdict(builder.pick(foe.name)), copies=4)
    return builder.characters[names[0]]
