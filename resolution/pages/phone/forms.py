"""What all the forms have in common with which a player acts for their own character."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Self

from django.http import Http404
from django.utils.translation import gettext_lazy as _

from characters.models import Campaign, Player
from characters.models.character import CharacterQuerySet
from resolution import clock, sight
from resolution.actions.forms import SeveralCommandsForm
from resolution.actions.rights import Forms, Rights
from resolution.engine.commands import Command, FigureId
from resolution.engine.refusals import Code, Refusal, Refused
from resolution.engine.replay.timeline import Timeline
from resolution.engine.step import Moment
from resolution.models import GameSession
from resolution.narration.refusals import reason
from resolution.pages.phone.context import PlayerPage

FOR_A_GM = _("In this campaign, that is entered for you at the desk.")


@dataclass
class PlayerActor:
    phone: PlayerPage
    forms: Forms
    fight_id: None = None

    @property
    def campaign(self) -> Campaign:
        return self.phone.player.campaign

    @property
    def author(self) -> Player:
        return self.phone.player

    @property
    def rights(self) -> Rights:
        return Rights(
            self.forms, partial(sight.for_player, own=self.phone.names), ignored=("overrule", "secret")
        )

    @property
    def live_session(self) -> GameSession:
        if not self.phone.session:
            raise Http404
        return self.phone.session

    @cached_property
    def timeline(self) -> Timeline:
        return self.rights.seen(self.phone.timeline)

    @property
    def characters(self) -> CharacterQuerySet:
        return self.phone.player.characters.all()

    @property
    def moment(self) -> Moment:
        return Moment(self.phone.timeline.revision + 1, clock.now())

    def seeing(self, whole: Timeline) -> Self:
        return type(self)(self.phone.seeing(whole), self.forms)


class PlayerForm(SeveralCommandsForm):
    secret = None

    @property
    def phone(self) -> PlayerPage:
        assert isinstance(self.actor, PlayerActor)
        return self.actor.phone

    @property
    def who(self) -> FigureId:
        return self.phone.who or ""

    def plan(self) -> list[Command]:
        return [self.own_command()]

    def own_command(self) -> Command:
        raise NotImplementedError

    def explain(self, refusal: Refusal) -> str:
        return reason(refusal)

    def require_conscious(self) -> None:
        """The rules don't check this for every action, as a GM may still enter it for such a character."""
        if not (self.phone.in_play and self.phone.sight):
            raise self.refused(Code.NOT_PRESENT)
        if not self.phone.sight.figure.conscious:
            raise self.refused(Code.ACTOR_DOWN)

    def refused(self, code: Code) -> Refused:
        return Refused(code, self.who, self.phone.names.get(self.who, ""))
