"""What the desk shows between sessions: the last one, and what is waiting."""

from dataclasses import dataclass
from functools import cached_property

from characters.campaigns import checklist
from characters.joining import applications
from characters.models import Character, Purchase
from resolution.pages.desk.context import Desk
from resolution.story.history.awards import Award
from resolution.story.history.recap import Recap, RecapItem

LAST_EVENTS = 4


@dataclass
class BetweenSessions:
    desk: Desk

    @cached_property
    def living(self) -> int:
        return self.desk.campaign.characters.active().count()

    @cached_property
    def recap(self) -> Recap:
        return Recap(self.desk.timeline, for_players=False)

    @property
    def ending(self) -> list[RecapItem]:
        return self.recap.story[-LAST_EVENTS:]

    @cached_property
    def xp_due(self) -> int:
        desk = self.desk
        return len(Award(desk.session, desk.state).due) if desk.session and desk.campaign.system.has_xp else 0

    @cached_property
    def requests(self) -> int:
        purchases = Purchase.objects.filter(character__campaign=self.desk.campaign)
        return purchases.filter(state=Purchase.State.REQUESTED).count()

    @cached_property
    def applicants(self) -> int:
        return applications.waiting(self.desk.campaign).count()

    @cached_property
    def unfinished(self) -> list[Character]:
        return list(self.desk.campaign.characters.active().filter(in_creation=True))

    @cached_property
    def steps_left(self) -> list[checklist.ChecklistStep]:
        steps = [] if self.desk.session else checklist.steps(self.desk.campaign)
        return [step for step in steps if not step.done and step.key != "session"]

    @property
    def is_all_done(self) -> bool:
        return not (self.xp_due or self.requests or self.applicants or self.unfinished or self.steps_left)
