"""The scenes still to play, and which of them are due."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property

from django.db.models import Q
from django.utils import timezone

from characters.models import Campaign
from resolution.models import Game, GameSession, Scene
from resolution.models.games import LATEST_START, planned_games
from resolution.models.picks import PickKind
from resolution.story.games.absences import Absence, absences

SCENES_AT_THE_DESK = 3
# Between sessions, an earlier time counts as after midnight.
DAY_STARTS = time(6)


@dataclass(frozen=True)
class Agenda:
    campaign: Campaign
    session: GameSession | None
    """The running one."""
    now: datetime

    @cached_property
    def game(self) -> Game | None:
        """The running session's, or else the next."""
        if self.session:
            return self.campaign.games.filter(session=self.session).first()
        return planned_games(self.campaign).first()

    @cached_property
    def scenes(self) -> list[Scene]:
        """Those not played yet, in order. Then come those with no time, and those whose day has passed."""
        waiting = (scene for scene in self._unplayed if not self._later_game(scene))
        return sorted(waiting, key=lambda scene: (self._has_passed(scene), self._place(scene)))

    @cached_property
    def later(self) -> list[Scene]:
        """Those that belong to a game after this one."""
        later = ((game.starts_at, scene) for scene in self._unplayed if (game := self._later_game(scene)))
        return [scene for _at, scene in sorted(later, key=lambda pair: (pair[0], self._place(pair[1])))]

    @cached_property
    def absences(self) -> dict[Scene, list[Absence]]:
        return self.absences_from(self._unplayed)

    def absences_from(self, scenes: list[Scene]) -> dict[Scene, list[Absence]]:
        """During a session, its own scenes go by who is in it, and not by what players said."""
        coming = self.game if scenes and not self.session else None
        games = {scene: game for scene in scenes if (game := self._later_game(scene) or coming)}
        return absences(self.campaign, games)

    @cached_property
    def passed(self) -> list[Scene]:
        return [scene for scene in self.scenes if self._has_passed(scene)]

    @cached_property
    def due(self) -> list[Scene]:
        return [scene for scene in self.scenes if (at := self._due(scene)) and at <= self.now]

    @property
    def upcoming(self) -> list[Scene]:
        skipped = self.session and self.session.pk
        waiting = (scene for scene in self.scenes if scene not in self.due and scene.skipped_in_id != skipped)
        return list(waiting)[:SCENES_AT_THE_DESK]

    @cached_property
    def incomplete(self) -> set[int]:
        """The scenes that name something deleted."""
        no_character = Q(roles__kind=PickKind.CHARACTER, roles__character=None)
        no_handout = Q(handouts__isnull=False, handouts__handout=None)
        scenes = self.campaign.scenes.filter(no_character | no_handout, played_in=None)
        return set(scenes.values_list("pk", flat=True))

    @property
    def next_due(self) -> datetime | None:
        return min((at for scene in self.scenes if (at := self._due(scene)) and at > self.now), default=None)

    @cached_property
    def _unplayed(self) -> list[Scene]:
        unplayed = self.campaign.scenes.filter(played_in=None)
        scenes = unplayed.select_related("game__campaign", "plot").defer("plot__text")
        return [self.carried_over(scene) for scene in scenes]

    def carried_over(self, scene: Scene) -> Scene:
        """A cancelled game's scene moves to this one. That isn't saved, as its game may be on again."""
        if not (scene.game and scene.game.is_cancelled) or scene.played_in_id:
            return scene
        if self.game and scene.day and scene.game.day > self.game.day:
            # A later game's finale must not come due tonight.
            return scene
        if self.game:
            scene.move_to(self.game, self.game.day)
        elif self.session:
            scene.move_to(None, timezone.localdate(self.session.started_at - LATEST_START))
        return scene

    def _later_game(self, scene: Scene) -> Game | None:
        """A scene whose game is over carries over to this one."""
        return scene.game if scene.game and scene.game.is_planned and scene.game != self.game else None

    def _has_passed(self, scene: Scene) -> bool:
        return scene.day_is_before(self.session.started_at if self.session else self.now)

    def _due(self, scene: Scene) -> datetime | None:
        return scene.due_in(self.session) if self.session else None

    def _place(self, scene: Scene) -> tuple[datetime, int]:
        """Its time on the campaign's clock. A scene with only a day comes last on that day."""
        if scene.day or scene.time is None:
            at = datetime.combine(scene.day or date.max, time.max if scene.time is None else scene.time)
        elif self.session and (due := scene.time_in(self.session)):
            at = due.replace(tzinfo=None)
        else:
            # Between sessions, these come before the scenes that have a day.
            at = datetime.combine(date.min + timedelta(days=scene.time < DAY_STARTS), scene.time)
        return at, scene.pk
