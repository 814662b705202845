from characters.models import Campaign
from resolution import live


def notify_everyone(campaign: Campaign) -> None:
    """Tell GMs' pages and every phone of something that all players are shown."""
    live.announce([live.desk(campaign.pk), live.phones(campaign.pk)])
