"""Sample campaigns of our own invention, each in the middle of a session."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.contrib.auth.models import User
from django.db import transaction

from babylon.demo import own_rules, ship, station
from babylon.demo.builder import DemoBuilder
from characters.campaigns.starting_points import D20, FOAM, TWO_D6
from characters.campaigns.systems import BABYLON, TRAVELLER
from characters.models import Campaign, Character, Player, Prop
from resolution import systems

SCRIPTS: dict[str, Callable[[DemoBuilder], Character]] = {
    BABYLON.key: station.perform,
    TRAVELLER.key: ship.perform,
    D20.key: partial(own_rules.perform, own_rules.FOREST),
    TWO_D6.key: partial(own_rules.perform, own_rules.WRECK),
    FOAM.key: partial(own_rules.perform, own_rules.FOREST),
}


@dataclass(frozen=True)
class Demo:
    gm: User
    campaign: Campaign
    player: Player
    token: str = ""
    """For the API. It may do all that a token can."""


@transaction.atomic
def build(rules: str) -> Demo:
    stage = DemoBuilder(rules)
    followed = SCRIPTS[rules](stage)
    assert followed.player
    actions = sorted(systems.of(stage.campaign).actions)
    prop = Prop(campaign=stage.campaign, name="Demo", made_by=stage.gm, reads_secrets=True, actions=actions)
    return Demo(stage.gm, stage.campaign, followed.player, prop.issue())
