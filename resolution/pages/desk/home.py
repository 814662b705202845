"""Home, between sessions: the next step, what waits for a GM, the next night's scenes and the last game."""

from dataclasses import dataclass
from functools import cached_property

from django_stubs_ext import StrOrPromise

from characters.catalogue import skill_roles
from characters.joining import applications
from characters.models import Character, Purchase
from resolution.models import Scene
from resolution.pages.desk.context import Desk
from resolution.story.history.awards import Award
from resolution.story.history.recap import Recap

MOST_NAMED = 3
MOST_SCENES = 6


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
    def recap(self) -> Recap:
        return Recap(self.desk.timeline, for_players=False)

    @cached_property
    def xp_due(self) -> int:
        desk = self.desk
        return len(Award(desk.session, desk.state).due) if desk.session and desk.campaign.system.has_xp else 0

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
        return any((self.xp_due, self.requests, self.applicants, self.unfinished, self.missing_roles))
