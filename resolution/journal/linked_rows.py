"""Keeps the messages and scenes that entries name in step with the journal, so that Undo reaches them."""

from collections.abc import Iterable

from resolution import live
from resolution.engine.state import State
from resolution.models import Delivery, GameSession, Message, Scene
from resolution.models.messages import not_withheld


def update(session: GameSession, before: State, after: State) -> None:
    if after.messages is not before.messages:
        _mark_messages(before.messages.keys() - after.messages.keys(), struck=True)
        _mark_messages(after.messages.keys() - before.messages.keys(), struck=False)
    if after.scenes is not before.scenes:
        Scene.objects.filter(pk__in=before.scenes.keys() - after.scenes.keys()).update(played_in=None)
        Scene.objects.filter(pk__in=after.scenes.keys() - before.scenes.keys()).update(played_in=session)


def _mark_messages(ids: Iterable[int], *, struck: bool) -> None:
    if Message.objects.filter(pk__in=ids, struck=not struck).update(struck=struck):
        readers = Delivery.objects.filter(not_withheld(), message__in=ids).values_list("character", flat=True)
        live.announce([live.character(pk) for pk in readers])
