"""Home, between sessions: the next step or game, what waits for a GM, scenes, plots and the last game."""

from dataclasses import dataclass
from functools import cached_property

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django_stubs_ext import StrOrPromise

from characters.catalogue import skill_roles
from characters.joining import applications
from characters.models import Character, Purchase
from resolution.models import DowntimePeriod, Game, Handout, Message, Plot, Scene, games
from resolution.pages.desk.context import Desk
from resolution.story.downtime.queue import Queue
from resolution.story.games.absences import Absence
from resolution.story.games.attendance import AttendanceList
from resolution.story.history.awards import Award
from resolution.story.history.recap import Recap
from resolution.story.plots import parts

MOST_NAMED = 3
MOST_SCENES = 6
MOST_PLOTS = 6


@dataclass
class Home:
    desk: Desk

    @property
    def is_new(self) -> bool:
        """Whether a GM is still preparing the campaign's first session."""
        return self.desk.role.sets_up and not self.desk.session

    @cached_property
    def next_step(self) -> str:
        campaign = self.desk.campaign
        if self.is_new and not campaign.characters.exists():
            return "characters"
        return "skills" if self.is_new and not campaign.skills.exists() else "session"

    @property
    def offers_first_start(self) -> bool:
        """Whether the first session can start from another page, because Home has nothing to ask first."""
        is_ready = self.is_new and self.next_step == "session" and self.living > 0
        return is_ready and not (self.game or self.offers_hand_over or self.missing_roles)

    @property
    def offers_hand_over(self) -> bool:
        """Only where it is hosted, or has made a trip. A laptop that goes to the hall has no use for it."""
        return self.desk.role.sets_up and bool(settings.HOSTED or self.desk.campaign.last_trip)

    @property
    def is_time_to_hand_over(self) -> bool:
        """In the hall, once a session has been played there. At home, not on the day if it never leaves."""
        trip, session = self.desk.campaign.last_trip, self.desk.session
        if trip and not trip.is_home:
            return bool(session and session.span[1] > trip.left_at)
        return self.offers_hand_over and bool(self.game and (trip or self.game.days_to_go > 0))

    @property
    def is_time_to_start(self) -> bool:
        return not (self.is_time_to_hand_over or (self.game and self.game.days_to_go > 0))

    @property
    def last_number(self) -> int:
        return self.desk.session.number if self.desk.session else 0

    @cached_property
    def living(self) -> int:
        return self.desk.campaign.characters.active().count()

    @cached_property
    def scenes(self) -> list[Scene]:
        agenda = self.desk.agenda
        return [scene for scene in agenda.scenes if scene not in agenda.passed][:MOST_SCENES]

    @cached_property
    def absences(self) -> dict[Scene, list[Absence]]:
        return self.desk.agenda.absences_from(self.scenes)

    @property
    def game(self) -> Game | None:
        return self.desk.agenda.game

    @property
    def taken_up_early(self) -> list[Game]:
        """Not today's, which was rightly played."""
        return [game for game in games.taken_up_early(self.desk.campaign) if game.days_to_go > 0]

    @cached_property
    def attendance(self) -> AttendanceList | None:
        return AttendanceList(self.game) if self.game else None

    @property
    def expected_pcs(self) -> list[Character]:
        return self.attendance.expected_pcs if self.attendance else []

    @cached_property
    def downtimes(self) -> Queue:
        return Queue(self.desk.campaign, self.desk.user)

    @cached_property
    def open_periods(self) -> list[DowntimePeriod]:
        periods = self.desk.campaign.downtime_periods.filter(deadline__gt=timezone.now())
        return list(periods.with_written_count().reverse())

    @cached_property
    def has_plots(self) -> bool:
        return self.desk.role.sets_up and self.desk.campaign.plots.exists()

    @property
    def open_plots(self) -> list[Plot]:
        return list(parts.listed_plots(self.desk.campaign).filter(state=Plot.State.OPEN)[:MOST_PLOTS])

    @cached_property
    def coming_without_plot(self) -> list[Character]:
        return parts.without_open_plot(self.desk.campaign, self.expected_pcs)

    @cached_property
    def recap(self) -> Recap:
        return Recap(self.desk.timeline, for_players=False, with_story=False)

    @cached_property
    def recap_handout(self) -> Handout | None:
        """The newest of the last session, with whether it `is_sent`."""
        recaps = self.desk.campaign.handouts.filter(recap_of=self.desk.session).defer("text")
        return recaps.annotate(is_sent=Exists(Message.objects.filter(handout=OuterRef("pk")))).first()

    @cached_property
    def xp_due(self) -> int:
        desk = self.desk
        return (
            Award(desk.session, desk.state).due_count if desk.session and desk.campaign.system.has_xp else 0
        )

    @cached_property
    def requests(self) -> list[Purchase]:
        purchases = Purchase.objects.filter(character__campaign=self.desk.campaign)
        waiting = purchases.filter(state=Purchase.State.REQUESTED)
        return list(waiting.select_related("character", "skill", "merit", "tier", "held"))

    @property
    def named_requests(self) -> list[Purchase]:
        return self.requests[:MOST_NAMED]

    @cached_property
    def applicants(self) -> int:
        return applications.waiting(self.desk.campaign).count()

    @cached_property
    def unfinished(self) -> list[Character]:
        return list(self.desk.campaign.characters.active().filter(in_creation=True))

    @property
    def named_unfinished(self) -> list[Character]:
        return self.unfinished[:MOST_NAMED]

    @cached_property
    def missing_roles(self) -> list[StrOrPromise]:
        return skill_roles.missing(self.desk.campaign) if self.next_step == "session" else []

    @property
    def is_anything_waiting(self) -> bool:
        others = (self.xp_due, self.requests, self.applicants, self.unfinished, self.missing_roles)
        return bool(self.downtimes.unreleased or self.open_periods or any(others))
