"""The door's list: those who said that they are coming first, each with the fields marked for the door."""

from typing import NamedTuple

from characters.catalogue import details
from characters.catalogue.details import ShownDetail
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
        game, characters = desk.agenda.game, arrivals.expected(desk)
        said = game.attendances.current() if game else Attendance.objects.none()
        answers = dict(said.values_list("player", "answer"))
        marked = list(desk.campaign.details.filter(at_door=True))
        columns = ("details", "player__details") if marked else ()
        rows = {pk: rest for pk, *rest in characters.values_list("pk", "player", *columns)}
        guests = (
            Guest(each, answers.get(player, ""), details.shown(marked, details.FOR_GMS, *values))
            for each in arrivals.expected_rows(desk, characters)
            for player, *values in [rows.get(each.character, [None])]
        )
        self.guests = sorted(guests, key=lambda guest: ORDER.index(guest.answer))
        coming = {player for player, answer in answers.items() if answer != Answer.AWAY}
        others = desk.campaign.players.filter(pk__in=coming - {player for player, *_values in rows.values()})
        self.helpers = [
            Helper(str(each), details.shown(marked, details.FOR_GMS, each.details)) for each in others
        ]

    @property
    def present(self) -> int:
        return sum(guest.character.present for guest in self.guests)

    @property
    def still_expected(self) -> int:
        return sum(guest.answer == Answer.PLAYING and not guest.character.present for guest in self.guests)
