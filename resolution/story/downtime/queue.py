"""The GMs' one queue of downtimes, and who has written in a period."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.contrib.auth.models import User
from django.db.models import prefetch_related_objects
from django.db.models.functions import Left

from characters.common.search import search_key
from characters.models import Campaign
from characters.players.addresses import AddressList, address_lists
from resolution.models import Downtime, DowntimePeriod
from resolution.models.downtime import Stage
from resolution.story.downtime import releasing

EXCERPT_LENGTH = 200


def _place(downtime: Downtime) -> tuple[object, ...]:
    return downtime.period.deadline, downtime.period_id, search_key(downtime.character.name)


@dataclass
class Queue:
    campaign: Campaign
    user: User

    @cached_property
    def unreleased(self) -> list[Downtime]:
        rows = Downtime.objects.filter(period__campaign=self.campaign, released_at=None).begun()
        rows = rows.annotate(excerpt=Left("answer", EXCERPT_LENGTH))
        return sorted(rows.select_related("period", "character", "taken_by").without_long_texts(), key=_place)

    @cached_property
    def waiting(self) -> list[Downtime]:
        return [each for each in self.unreleased if each.stage is Stage.WAITING]

    @cached_property
    def answered(self) -> list[Downtime]:
        return [each for each in self.unreleased if each.stage is Stage.ANSWERED]

    @property
    def for_review(self) -> list[tuple[Downtime, str]]:
        """The answered, each with why it would be held back, if it would."""
        prefetch_related_objects(self.answered, "items")
        held_back = releasing.why_held_back(self.campaign, self.answered)
        return [(each, held_back.get(each, "")) for each in self.answered]

    @property
    def still_open(self) -> int:
        """The answered ones that releasing would close early."""
        return sum(each.is_open for each in self.answered)

    @property
    def answered_versions(self) -> list[str]:
        """For the button that releases all, so that it releases only what its page listed."""
        return [f"{each.pk}.{each.answer_version}" for each in self.answered]

    def answered_among(self, versions: list[str]) -> list[int]:
        shown = set(versions)
        return [
            each.pk for each, name in zip(self.answered, self.answered_versions, strict=True) if name in shown
        ]

    @property
    def with_others(self) -> list[tuple[User, int]]:
        """How many each other GM has taken."""
        taken = Counter(each.taken_by for each in self.waiting if each.taken_by not in (None, self.user))
        return [(gm, count) for gm, count in taken.most_common() if gm]

    def next_after(self, downtime: Downtime | None = None) -> Downtime | None:
        """The next that no other GM has taken. After the last comes the first."""
        free = [each for each in self.waiting if each.taken_by in (None, self.user) and each != downtime]
        later = (each for each in free if not downtime or _place(each) > _place(downtime))
        return next(later, next(iter(free), None))


@dataclass
class Writers:
    """Every living PC, and anyone else who has a downtime in the period. The empty ones come last."""

    period: DowntimePeriod

    @cached_property
    def downtimes(self) -> list[Downtime]:
        period = self.period
        stored = {
            each.character_id: each
            for each in period.downtimes.select_related("taken_by").defer("answer", "note")
        }
        found = []
        for character in period.campaign.characters.select_related("player").defer("gm_notes", "details"):
            if character.pk in stored or character.is_living_pc:
                found.append(stored.get(character.pk) or Downtime(period=period))
                found[-1].character = character
        return sorted(found, key=lambda each: (each.stage is Stage.EMPTY, _place(each)))

    @cached_property
    def unwritten(self) -> list[Downtime]:
        empty = (each for each in self.downtimes if not (each.written_at or each.released_at))
        return [each for each in empty if each.character.is_living_pc]

    @property
    def addresses(self) -> list[AddressList]:
        """Of those who haven't written."""
        players = dict.fromkeys(each.character.player for each in self.unwritten)
        return address_lists(self.period.campaign, [player for player in players if player])
