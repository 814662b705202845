"""Keeps the messages and scenes that entries name in step with the journal, so that Undo reaches them."""

from django.db.models import QuerySet

from resolution import live
from resolution.engine.state import State
from resolution.models import Delivery, GameSession, Message, Scene
from resolution.models.messages import not_withheld


def update(session: GameSession, before: State, after: State) -> None:
    """Only within the campaign, because entries that came in a file could name any row."""
    if after.messages is not before.messages:
        messages = Message.objects.filter(campaign=session.campaign_id)
        _mark_messages(messages.filter(pk__in=before.messages.keys() - after.messages.keys()), struck=True)
        _mark_messages(messages.filter(pk__in=after.messages.keys() - before.messages.keys()), struck=False)
    if after.scenes is not before.scenes:
        scenes = Scene.objects.filter(campaign=session.campaign_id)
        scenes.filter(pk__in=before.scenes.keys() - after.scenes.keys()).update(played_in=None)
        scenes.filter(pk__in=after.scenes.keys() - before.scenes.keys()).update(played_in=session)


def _mark_messages(messages: QuerySet[Message], *, struck: bool) -> None:
    if messages.filter(struck=not struck).update(struck=struck):
        delivered = Delivery.objects.filter(not_withheld(), message__in=messages)
        live.announce([live.character(pk) for pk in delivered.values_list("character", flat=True)])
