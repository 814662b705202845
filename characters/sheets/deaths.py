"""Who is dead now. `Character.dead` learns of a death in play only when the session ends."""

from collections.abc import Mapping

from characters import play
from characters.models import Campaign, Character


def session_deaths(campaign: Campaign) -> Mapping[int, bool]:
    """Whether each character in the running session is dead, by id."""
    if campaign.session_deaths is None:
        campaign.session_deaths = play.sessions.deaths(campaign)
    return campaign.session_deaths


def is_dead(character: Character) -> bool:
    if not character.pk:
        return character.dead
    return session_deaths(character.campaign).get(character.pk, character.dead)
