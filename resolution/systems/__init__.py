"""How the rule systems differ in play. `of` is the only place that chooses one."""

from characters.models import Campaign
from resolution.systems.babylon import Babylon
from resolution.systems.base import System
from resolution.systems.traveller import Traveller

__all__ = ["SYSTEMS", "System", "of"]

SYSTEMS: dict[str, System] = {system.set_up.key: system for system in (Babylon(), Traveller())}


def of(campaign: Campaign) -> System:
    return SYSTEMS[campaign.rules]
