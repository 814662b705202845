"""What a GM does with a message. During a session, sending one is an entry."""

from django.contrib.auth.models import User
from django.db import transaction

from characters import play
from characters.models import Campaign
from resolution import clock
from resolution.engine.commands import Command
from resolution.engine.refusals import Code, Refused
from resolution.engine.state import State, figure_id
from resolution.journal import journal, sessions
from resolution.models import Delivery, Handout, Message
from resolution.models.messages import DeliveryQuerySet
from resolution.models.picks import is_meant_for
from resolution.story.handouts import access
from resolution.story.messages import words
from resolution.story.messages.readers import Readers
from resolution.story.messages.recipients import OutgoingMessage, Recipients
from resolution.story.messages.rules import Tell


@transaction.atomic
def send(campaign: Campaign, outgoing: OutgoingMessage, by: User, key: str) -> Message:
    """During a session or between them, and once however often its key is sent. Raises `Refused`."""

    def plan(state: State | None) -> list[Command]:
        return [deliver(Recipients(Readers(campaign, state), outgoing), by, key)]

    campaign.lock()
    if not campaign.messages.filter(key=key).exists():
        if session := sessions.running(campaign):
            journal.record_each(session, lambda timeline: plan(timeline.state), by, key)
        else:
            plan(None)
    if not (message := campaign.messages.filter(key=key).first()):
        raise Refused(Code.KEY_REUSED)
    return message


def deliver(recipients: Recipients, by: journal.EnteredBy, key: str) -> Tell:
    """Store the message, and return the entry that names it. Call it in that entry's transaction."""
    readers, outgoing, reached = recipients.readers, recipients.outgoing, recipients.reached
    handout, left_out = outgoing.handout, recipients.omissions
    if not reached:
        raise Refused(Code.NO_READERS, detail=" ".join(words.omission_sentences(left_out)))
    message = readers.campaign.messages.create(
        handout=handout,
        text=outgoing.text,
        warning=outgoing.warning or bool(handout and handout.warning),
        sent_at=clock.now(),
        sent_by=by if isinstance(by, User) else None,
        key=key,
    )
    written_for = handout.picks if handout else []
    deliveries = Delivery.objects.bulk_create(
        Delivery(
            message=message,
            character_id=each.id,
            blank=each not in reached,
            by_choice=not is_meant_for(written_for, each.id, each.faction),
        )
        for each in recipients.addressed
    )
    if handout:
        access.unlock(readers, list(handout.parts.all()), deliveries)
    play.live_pages.notify(readers.campaign, (each.id for each in reached))
    return Tell(
        message=message.pk,
        to={figure_id(each.id): each.name for each in reached},
        title=handout.title if handout else "",
        warning=message.warning,
        left_out=tuple(left_out),
    )


@transaction.atomic
def change_deliveries(campaign: Campaign, deliveries: DeliveryQuerySet, **withheld: bool) -> None:
    """Take them back or give them again, and notify only the phones that change."""
    campaign.lock()
    on_phones = deliveries.on_phones().values_list("character", flat=True)
    before = set(on_phones)
    deliveries.update(**withheld)
    play.live_pages.notify(campaign, before ^ set(on_phones.all()))


def announce_change(row: Message | Handout) -> None:
    """To the phones that have it. Call it in the transaction that edits or deletes the row."""
    which = {"message": row} if isinstance(row, Message) else {"message__handout": row}
    play.live_pages.notify(
        row.campaign, Delivery.objects.on_phones().filter(**which).values_list("character", flat=True)
    )
