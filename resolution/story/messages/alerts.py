from typing import NamedTuple

from characters.models import Campaign
from resolution.models import Reply

MOST_SHOWN = 10


class UnreadReply(NamedTuple):
    id: int
    message: int
    name: str
    text: str


def oldest_unread(campaign: Campaign) -> list[UnreadReply]:
    unread = Reply.objects.filter(read=False, player__campaign=campaign)
    rows = unread.values_list("pk", "delivery__message", "delivery__character__name", "text")
    return [UnreadReply(*row) for row in rows[:MOST_SHOWN]]
