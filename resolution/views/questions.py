"""Replies that ask the GM what a late tap should do. The page keeps the tap until they answer."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from resolution import sessions
from resolution.narration import corrections, refusals
from resolution.rules.knock_on import KnockOn
from resolution.rules.lateness import Late
from resolution.rules.refusals import Refused
from resolution.screens.desk import Desk
from resolution.screens.log import LogRow
from resolution.views import taps


def when_to_count(request: HttpRequest, desk: Desk, late: Late) -> HttpResponse:
    die = getattr(late.action, "die", None)
    ended = late.overtaken_by.outcome.round
    fight = desk.state.fights.get(ended.fight) if ended else None
    context = {
        "late": late,
        "round_now": fight and fight.round,
        "cause": LogRow(desk.timeline, late.overtaken_by),
        # The answer sends the tap again, and the desk must not roll a second time.
        "face": die.face if die and die.by_server else None,
        "not_now": late.now and refusals.reason(late.now),
    }
    if isinstance(late.earlier, KnockOn):
        context |= {"digest": late.earlier.digest, "effects": corrections.of_late_entry(late.earlier)}
    else:
        context["not_then"] = refusals.reason(late.earlier)
    return render(request, "questions/when.html", context, status=taps.REFUSED)


def whether_to_reopen(request: HttpRequest, desk: Desk) -> HttpResponse:
    context = {"can_reopen": sessions.latest(desk.campaign) == desk.session}
    return render(request, "questions/ended.html", context, status=taps.REFUSED)


def reopen_if_asked(request: HttpRequest, desk: Desk) -> None:
    """Call this before the desk reads its timeline."""
    if "reopen" in request.POST:
        # If it can't be reopened, the tap is refused and the GM is asked again.
        with suppress(Refused):
            sessions.reopen(desk.live_session, desk.user, f"reopen:{taps.key(request)}")
