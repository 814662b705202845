"""Who is coming to a game."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from characters.common.search import search_key
from characters.models import Character, Player
from characters.players.addresses import AddressList, address_lists
from resolution.models import Attendance, Game, Scene

Answer = Attendance.Answer


@dataclass
class Attendee:
    """A player, or a living PC who has none."""

    player: Player | None
    answer: str = ""
    characters: list[Character] = field(default_factory=list)
    """The living."""
    has_had_characters: bool = False

    @property
    def name(self) -> str:
        return self.player.name if self.player and self.player.name else self.character_names

    @property
    def character_names(self) -> str:
        return ", ".join(character.name for character in self.characters)

    @property
    def is_asked(self) -> bool:
        """One who has never had a character is taken for crew. One who no longer has any may have left."""
        return bool(self.characters or self.answer or not self.has_had_characters)


class AttendanceList:
    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def everyone(self) -> list[Attendee]:
        """By name, and never by answer, so that no row moves while a GM is tapping."""
        campaign = self.game.campaign
        answers = dict(self.game.attendances.current().values_list("player", "answer"))
        by_player = {each.pk: Attendee(each, answers.get(each.pk, "")) for each in campaign.players.all()}
        unclaimed = []
        for character in campaign.characters.only("campaign", "name", "kind", "player", "dead", "retired"):
            if attendee := by_player.get(character.player_id or 0):
                attendee.has_had_characters = True
                if not (character.dead or character.retired):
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


class Absence(NamedTuple):
    name: str
    is_crewing: bool


def absences(games_by_scene: dict[Scene, Game]) -> dict[Scene, list[Absence]]:
    """For each scene, the characters named by it or its handouts who won't be at its game."""
    answers = Attendance.objects.current().filter(game__in=set(games_by_scene.values()))
    said = {(each.game_id, each.player_id): each.answer for each in answers}
    found: dict[Scene, list[Absence]] = {scene: [] for scene in games_by_scene}
    by_id = {scene.pk: scene for scene in games_by_scene}
    for scene_id, name, kind, player in _named_characters(by_id) if said else ():
        scene = by_id[scene_id]
        answer = said.get((games_by_scene[scene].pk, player))
        # An NPC's player is there whether they are playing or crewing.
        if answer == Answer.AWAY or (answer == Answer.CREWING and kind == Character.Kind.PC):
            found[scene].append(Absence(name, answer == Answer.CREWING))
    return found


def _named_characters(scenes: Collection[int]) -> list[tuple[int, str, str, int]]:
    rows = Scene.objects.filter(pk__in=scenes)
    found: list[Any] = []
    for named, path in (
        (rows.filter(roles__copies=0), "roles__character"),
        (rows, "handouts__handout__addressees__character"),
    ):
        found += named.values_list("pk", f"{path}__name", f"{path}__kind", f"{path}__player")
    return list(dict.fromkeys(found))
