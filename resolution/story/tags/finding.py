"""Whether a player who scans a tag may read its handout."""

from uuid import uuid4

from django.core.cache import cache
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from characters import play
from characters.common.rates import count_in_minute
from characters.common.refusals import RefusedError
from characters.models import Player
from resolution import clock, live
from resolution.engine.state import figure_id
from resolution.journal import journal, sessions
from resolution.models import Delivery, Handout
from resolution.models.messages import DeliveryQuerySet
from resolution.models.picks import is_meant_for
from resolution.story.handouts import access
from resolution.story.messages.readers import Reader, Readers
from resolution.story.messages.reading import mark_opened
from resolution.story.tags.rules import FindTag

WRONG_CODES_A_MINUTE = 10


def find_tag(player: Player, character: int, code: str) -> Delivery:
    """A second look adds any parts that the character can now read. Raises `RefusedError`.

    A tag that holds nothing for them is refused and counted as a wrong code is, so that they learn nothing.
    """
    guesses = f"tag-guesses:{player.pk}"
    if cache.get(guesses, 0) >= WRONG_CODES_A_MINUTE:
        raise RefusedError(_("That is too many tries. Wait a minute."))
    with transaction.atomic():
        readers = Readers.locked(player.campaign)
        reader = _conscious_reader(readers, character)
        handout = player.campaign.handouts.filter(tag_code=code, tag_is_on=True).first()
        if handout and _may_find(readers, reader, handout):
            return _deliver(readers, reader, handout, player)
    count_in_minute(guesses)
    raise RefusedError(_("There is nothing to find here. If you typed the code, check it."))


def _findings(reader: Reader, handout: Handout) -> DeliveryQuerySet:
    return Delivery.objects.filter(message__handout=handout, message__found=True, character=reader.id)


def _may_find(readers: Readers, reader: Reader, handout: Handout) -> bool:
    findings = _findings(reader, handout)
    if not is_meant_for(handout.picks, reader.id, reader.faction):
        return False
    if findings.on_phones().exists():
        return True
    taken_back = findings.filter(Q(taken_back=True) | Q(message__struck=True)).exists()
    return not taken_back and bool(access.with_something_to_read(readers, handout, [reader]))


def _deliver(readers: Readers, reader: Reader, handout: Handout, player: Player) -> Delivery:
    campaign, now = readers.campaign, clock.now()
    if not (delivery := _findings(reader, handout).filter(taken_back=False, message__struck=False).first()):
        message = campaign.messages.create(handout=handout, found=True, warning=handout.warning, sent_at=now)
        delivery = message.deliveries.create(character_id=reader.id)
        if session := sessions.running(campaign):
            entry = FindTag(message=message.pk, by=figure_id(reader.id), title=handout.title)
            journal.record(session, entry, player, uuid4().hex)
    delivery.opened_at = delivery.opened_at or now
    delivery.excluded = delivery.blank = False
    delivery.save(update_fields=["opened_at", "excluded", "blank"])
    mark_opened(delivery, player)
    access.unlock(readers, list(handout.parts.all()), [delivery])
    play.live_pages.notify(campaign, [reader.id])
    return delivery


def _conscious_reader(readers: Readers, character: int) -> Reader:
    reader = next(each for each in readers.all if each.id == character)
    if reader.active and not reader.here:
        raise RefusedError(
            _("%(name)s is not in tonight’s session. Check in at the desk.") % {"name": reader.name}
        )
    if not reader.active or (readers.state and not readers.state.figures[figure_id(character)].conscious):
        raise RefusedError(_("%(name)s is unconscious or dead, and can’t read it.") % {"name": reader.name})
    return reader


def announce_tag(handout: Handout) -> None:
    """A sheet offers to type a code while any tag is on, so only the first and the last change it."""
    if not handout.campaign.handouts.filter(tag_is_on=True).exclude(pk=handout.pk).exists():
        live.announce([live.phones(handout.campaign_id)])
