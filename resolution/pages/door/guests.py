"""The door's list: those who said that they are coming first, each with the fields marked for the door."""

from functools import cached_property
from typing import NamedTuple

from characters.catalogue import details
from characters.catalogue.details import DetailValues, ShownDetail
from resolution.models import Attendance
from resolution.pages.desk.context import Desk
from resolution.pages.door import arrivals
from resolution.pages.door.arrivals import ExpectedCharacter

Answer = Attendance.Answer
ORDER = (Answer.PLAYING, Answer.CREWING, "", Answer.AWAY)


class Guest(NamedTuple):
    character: ExpectedCharacter
    answer: str
    details: list[ShownDetail]


class Helper(NamedTuple):
    """Someone who is coming, and has no character on the list."""

    name: str
    details: list[ShownDetail]


class GuestList:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._answers = desk.agenda.game.answers() if desk.agenda.game else {}
        self._marked = list(desk.campaign.details.filter(at_door=True))

    @cached_property
    def guests(self) -> list[Guest]:
        characters = arrivals.expected(self._desk)
        rows = characters.values_list("pk", "details", "player__details") if self._marked else ()
        shown = {pk: self._shown(*values) for pk, *values in rows}
        guests = (
            Guest(each, self._answers.get(each.player_id or 0, ""), shown.get(each.character, []))
            for each in arrivals.expected_rows(self._desk, characters)
        )
        return sorted(guests, key=lambda guest: ORDER.index(guest.answer))

    @cached_property
    def helpers(self) -> list[Helper]:
        coming = {player for player, answer in self._answers.items() if answer != Answer.AWAY}
        others = coming - {guest.character.player_id for guest in self.guests}
        players = self._desk.campaign.players.filter(pk__in=others).exclude(name="")
        return [Helper(player.name, self._shown(player.details)) for player in players]

    @property
    def present(self) -> int:
        return sum(guest.character.present for guest in self.guests)

    @cached_property
    def still_expected(self) -> set[int | None]:
        """The players who said that they are playing, and have no character in yet."""
        playing = {guest.character.player_id for guest in self.guests if guest.answer == Answer.PLAYING}
        return playing - {guest.character.player_id for guest in self.guests if guest.character.present}

    def _shown(self, *values: DetailValues | None) -> list[ShownDetail]:
        return details.shown(self._marked, details.FOR_GMS, *values)
