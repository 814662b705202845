"""A player's messages and handouts, as their phone would show each once it was opened."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from characters.models import Player
from resolution.models import Delivery, HandoutPart, Message
from resolution.narration.formatting import and_list


@dataclass(frozen=True)
class MessageBody:
    """All that the template may read of a message. It has no tag's code."""

    text: str
    parts: tuple[HandoutPart, ...] = ()
    handout: int | None = None
    is_warning: bool = False


@dataclass(frozen=True)
class OwnMessage:
    heading: str
    readers: str
    sent_at: datetime
    body: MessageBody | None = None
    """None for an unopened warning. A death records whether it was opened, and saving can't mark that."""
    recap_of: int = 0
    replies: list[str] = field(default_factory=list)

    @property
    def handout(self) -> int | None:
        return self.body.handout if self.body else None


@dataclass
class _Copies:
    """What the phone shows as one message, however often it came and for however many characters."""

    readers: set[str] = field(default_factory=set)
    parts: set[HandoutPart] = field(default_factory=set)
    replies: list[str] = field(default_factory=list)


def own_messages(player: Player) -> list[OwnMessage]:
    """The newest first."""
    on_phone = Delivery.objects.on_phone_of(player)
    deliveries = list(on_phone.select_related("message__handout"))
    names = dict(player.characters.values_list("pk", "name"))
    newest: dict[object, Delivery] = {}
    copies: dict[object, _Copies] = defaultdict(_Copies)
    keys = {each.pk: _key(each.message) for each in deliveries}
    for each in deliveries:
        newest.setdefault(keys[each.pk], each)
        copies[keys[each.pk]].readers.add(names.get(each.character_id, ""))
    readable = on_phone.exclude(message__warning=True, opened_at=None)
    parts = HandoutPart.objects.filter(delivery__in=readable).select_related("skill", "merit", "item")
    for part in parts:
        copies["handout", part.handout_id].parts.add(part)
    for delivery, text in player.replies.values_list("delivery", "text"):
        if delivery in keys:
            copies[keys[delivery]].replies.append(text)
    return [_own_message(delivery, copies[key]) for key, delivery in newest.items()]


def last_recap(messages: list[OwnMessage]) -> OwnMessage | None:
    return max((each for each in messages if each.recap_of), key=lambda each: each.recap_of, default=None)


def _key(message: Message) -> tuple[str, int]:
    return ("handout", message.handout_id) if message.handout_id else ("message", message.pk)


def _own_message(delivery: Delivery, copies: _Copies) -> OwnMessage:
    message, handout = delivery.message, delivery.message.handout
    readers = and_list(sorted(copies.readers))
    if message.warning and not delivery.opened_at:
        return OwnMessage(message.heading_when_unopened, readers, message.sent_at)
    parts = tuple(sorted(copies.parts, key=lambda part: part.pk))
    body = MessageBody(handout.text if handout else message.text, parts, message.handout_id, message.warning)
    recap_of = (handout.recap_of_id or 0) if handout else 0
    return OwnMessage(str(message), readers, message.sent_at, body, recap_of, copies.replies)
