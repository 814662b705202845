"""XP for having been at a session."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django import forms
from django.contrib.auth.models import User
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from characters.campaigns.club_words import with_words_lazy
from characters.common.search import by_name
from characters.models import Character
from characters.models.campaign import MAX_XP
from characters.xp import ledger
from resolution.engine.state import State
from resolution.models import GameSession
from resolution.story.history.recap import attendees


class AwardForm(forms.Form):
    amount = forms.IntegerField(label=with_words_lazy(_("%(XP_word)s each")), min_value=1, max_value=MAX_XP)
    reason = forms.CharField(label=_("Reason, which players see"), max_length=200)


@dataclass
class Award:
    session: GameSession
    state: State

    @property
    def occasion(self) -> str:
        return f"session:{self.session.number}"

    @cached_property
    def attended(self) -> list[Character]:
        ids = [figure.sheet.character for figure in attendees(self.state)]
        return by_name(self.session.campaign.characters.filter(pk__in=ids))

    @cached_property
    def amounts(self) -> dict[int, int]:
        return ledger.awarded(self.session.campaign, self.occasion)

    @property
    def due(self) -> list[Character]:
        return [character for character in self.attended if character.pk not in self.amounts]

    @property
    def due_count(self) -> int:
        """Without loading the characters."""
        ids = {figure.sheet.character for figure in attendees(self.state)} - self.amounts.keys()
        return len(ids.intersection(self.session.campaign.characters.values_list("pk", flat=True)))

    @property
    def given(self) -> list[tuple[int, int]]:
        """Each amount awarded, with the number of characters who received it."""
        return sorted(Counter(self.amounts.values()).items())

    def form(self) -> AwardForm:
        """If some characters already have an award, the form suggests the most common amount."""
        usual = max(self.given, key=lambda pair: pair[1])[0] if self.given else None
        with translation.override(self.session.campaign.language):
            return AwardForm(initial={"amount": usual, "reason": str(self.session)})

    def make(self, amount: int, reason: str, by: User) -> int:
        return ledger.award(self.attended, amount, self.occasion, reason, by)
