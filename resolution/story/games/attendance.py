"""Who is coming to a game."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from characters.common.search import search_key
from characters.models import Character, Player
from characters.players.addresses import AddressList, address_lists
from resolution.models import Attendance, Game

Answer = Attendance.Answer


@dataclass
class Attendee:
    """A player, or a living PC who has none."""

    player: Player | None
    answer: str = ""
    characters: list[Character] = field(default_factory=list)
    """The living."""
    came_last_time: bool = False

    @property
    def name(self) -> str:
        return self.player.name if self.player and self.player.name else self.character_names

    @property
    def character_names(self) -> str:
        return ", ".join(character.name for character in self.characters)

    @property
    def is_asked(self) -> bool:
        """Anyone else may have left the club."""
        return bool(self.characters or self.answer or self.came_last_time)


class AttendanceList:
    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def everyone(self) -> list[Attendee]:
        """By name, and never by answer, so that no row moves while a GM is tapping."""
        campaign, answers, came = self.game.campaign, self.game.answers(), self._came_last_time()
        by_player = {
            each.pk: Attendee(each, answers.get(each.pk, ""), came_last_time=each.pk in came)
            for each in campaign.players.all()
        }
        unclaimed = []
        for character in campaign.characters.active().defer("gm_notes", "details"):
            if attendee := by_player.get(character.player_id or 0):
                attendee.characters.append(character)
            elif character.is_living_pc:
                unclaimed.append(Attendee(None, characters=[character]))
        named = (each for each in (*by_player.values(), *unclaimed) if each.name)
        return sorted(named, key=lambda each: search_key(each.name))

    @property
    def asked(self) -> list[Attendee]:
        return [each for each in self.everyone if each.is_asked]

    @property
    def not_asked(self) -> list[Attendee]:
        return [each for each in self.everyone if not each.is_asked]

    def who_said(self, answer: str) -> list[Attendee]:
        return [each for each in self.asked if each.answer == answer]

    @cached_property
    def unanswered(self) -> list[Attendee]:
        return self.who_said("")

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(each.answer for each in self.everyone)

    @property
    def expected_pcs(self) -> list[Character]:
        playing = (character for each in self.who_said(Answer.PLAYING) for character in each.characters)
        return [character for character in playing if character.is_living_pc]

    @property
    def addresses(self) -> list[AddressList]:
        """Of those who haven't answered."""
        return address_lists(self.game.campaign, [each.player for each in self.unanswered if each.player])

    def _came_last_time(self) -> set[int]:
        last = self.game.campaign.games.exclude(session=None).exclude(pk=self.game.pk).last()
        answers = last.answers() if last else {}
        return {player for player, answer in answers.items() if answer != Answer.AWAY}
