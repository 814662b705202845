from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.common.text import bidi_isolated
from resolution.engine.outcomes import Outcome
from resolution.engine.state import Countdown, State
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.formatting import clock, minutes
from resolution.narration.sentences import InRecap, Wording, fixed_wording, wording
from resolution.story.countdowns.rules import StartCountdown, StopCountdown

fixed_wording(StopCountdown, gettext_lazy("A countdown is cleared: %(thing)s."))


@wording
def start_countdown(command: StartCountdown, outcome: Outcome) -> Wording:
    facts = {"length": minutes(command.seconds)}
    return Wording(_("A countdown starts: %(name)s, %(length)s."), InRecap.FOR_EVERYONE, facts=facts)


@describes("id", "name", "ends_at", "public")
def countdown(countdown: Countdown, state: State) -> Iterator[Statement]:
    what = bidi_isolated(countdown.name)
    yield Flag(_("%(what)s would be counting down."), _("%(what)s would not be counting down."), what=what)
    yield Value(_("The countdown would end at %(now)s, not %(was)s."), clock(countdown.ends_at, seconds=True))
    yield Flag(_("The countdown would be public."), _("The countdown would not be public."), countdown.public)
