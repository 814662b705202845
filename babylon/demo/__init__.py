"""Sample campaigns of our own invention, each in the middle of a session."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction

from babylon.demo import ship, station
from babylon.demo.stage import Stage
from characters.models import Campaign, Player
from characters.systems import BABYLON, TRAVELLER

SCRIPTS = {BABYLON.key: station.perform, TRAVELLER.key: ship.perform}


@dataclass(frozen=True)
class Demo:
    gm: User
    campaign: Campaign
    player: Player


@transaction.atomic
def build(rules: str) -> Demo:
    stage = Stage(rules)
    followed = SCRIPTS[rules](stage)
    assert followed.player
    return Demo(stage.gm, stage.campaign, followed.player)
