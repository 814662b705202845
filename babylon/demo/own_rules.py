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


class Story(NamedTuple):
    campaign: str
    place: str
    faction: str
    cast: dict[str, tuple[str, str]]
    """Each one's skills and kit. The first is the player's, the second falls, and the third heals."""
    foe: tuple[str, str, str]
    trap: str
    next_scene: str


FOREST = Story(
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

WRECK = Story(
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


def perform(story: Story, stage: DemoBuilder) -> Character:
    stage.name(story.campaign)
    for name, (skills, kit) in story.cast.items():
        stage.add(name, skills, kit, faction=story.faction, health=stage.campaign.default_health)
    foe = stage.add(*story.foe, npc=True, health=stage.campaign.default_health - 1)
    stage.start(20, without=(foe.name,))

    play, totals = stage.play, stage.campaign.rolls.totals
    good = Die(totals[len(totals) * 3 // 4])
    names = list(story.cast)
    player, faller, healer, fighter = map(stage.who, names[:4])
    play(12, Hazard(victims=(player, faller), amount=2, cause=story.trap))
    play(10, FirstAid(by=healer, target=player, die=good))
    play(2, AdjustHealth(target=faller, amount=-stage.campaign.default_health))

    sides = dict.fromkeys((player, fighter), story.faction)
    fight = play(1.5, StartFight(fighters=tuple(sides), name=story.place, sides=sides))
    added = play(1.5, AddNpcs(sheet=foe.sheet(), count=3, fight=fight, side="Foes"))
    weapon = stage.cast[names[0]].weapons.get().pk
    play(1, Attack(by=player, target=f"{added}.0", weapon=weapon, die=good))
    play(0.5, EndRound(fight=fight, round=1))

    scene = stage.scene(story.next_scene, 20, place=story.place)
    scene.roles.create(**asdict(stage.pick(foe.name)), copies=4)
    return stage.cast[names[0]]
