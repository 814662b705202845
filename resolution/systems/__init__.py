"""How the rule systems differ in play. `for_campaign` is the only place that chooses one."""

from characters.models import Campaign
from resolution.systems.babylon import Babylon
from resolution.systems.base import System
from resolution.systems.traveller import Traveller

SYSTEMS: dict[str, System] = {system.set_up.key: system for system in (Babylon(), Traveller())}


def for_campaign(campaign: Campaign) -> System:
    return SYSTEMS[campaign.rules]
