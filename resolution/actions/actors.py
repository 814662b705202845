"""Who a form is being filled in by."""

from typing import NamedTuple, Protocol, Self

from django.contrib.auth.models import User

from characters.models import Campaign, Player, Prop
from characters.models.character import CharacterQuerySet
from resolution.actions.rights import Rights
from resolution.engine.replay.entries import JournalEntry
from resolution.engine.replay.timeline import Timeline
from resolution.engine.step import Moment
from resolution.models import GameSession


class Actor(Protocol):
    """Whoever is entering an action: a GM or crew at a desk, a player, or a prop."""

    @property
    def campaign(self) -> Campaign: ...
    @property
    def fight_id(self) -> int | None: ...
    @property
    def author(self) -> User | Player | Prop: ...
    @property
    def rights(self) -> Rights: ...
    @property
    def live_session(self) -> GameSession: ...
    @property
    def timeline(self) -> Timeline:
        """Without what they may not know."""

    @property
    def characters(self) -> CharacterQuerySet:
        """The characters whom they may bring in."""

    @property
    def moment(self) -> Moment: ...
    def seeing(self, whole: Timeline) -> Self: ...


class Amending(NamedTuple):
    """Given to a form in place of an actor, when the form amends an entry."""

    timeline: Timeline
    entry: JournalEntry
