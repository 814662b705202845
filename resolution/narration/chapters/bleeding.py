"""Bleeding."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.sentences import InRecap, ToPlayers, Wording, wording
from resolution.narration.words import clock
from resolution.rules import commands as c
from resolution.rules.outcomes import Outcome
from resolution.rules.state import Figure, State


@wording
def stabilise(command: c.Stabilise, outcome: Outcome) -> Wording:
    players = ToPlayers(_("You stop someone’s bleeding."), _("Your bleeding is stopped."))
    return Wording(_("%(by)s stabilises %(target)s."), InRecap.FOR_EVERYONE, players)


@wording
def bleed_out(command: c.BleedOut, outcome: Outcome) -> Wording:
    return Wording(_("%(target)s bleeds out."), InRecap.FOR_GMS, ToPlayers(subject=_("You bleed out.")))


@describes("bleeds_until")
def bleeding(figure: Figure, state: State) -> Iterator[Statement]:
    until = figure.bleeds_until
    yield Flag(_("%(name)s would be bleeding."), _("%(name)s would not be bleeding."), bool(until))
    if until:
        yield Value(
            _("%(name)s’s bleed count would end at %(now)s, not %(was)s."), clock(until, seconds=True)
        )
