"""Drafts that a GM made out of range. Each is entered, or comes back as a question for that GM."""

from dataclasses import replace
from datetime import UTC, datetime

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters.accounts.audiences import Who
from resolution.actions import entering, fields
from resolution.engine.commands import Correction
from resolution.engine.refusals import Code
from resolution.engine.replay.entries import JournalEntry
from resolution.journal import journal
from resolution.pages.desk.context import Desk, desk_view
from resolution.pages.drafts import conflicts
from resolution.pages.log.rows import LogRow
from resolution.pages.panel import panel, questions, taps

# None of these can kill a PC.
ACTIONS = ("adjust", "test", "attack", "first-aid", "note", "task", "attempt", "wound", "heal")


class DraftConflictError(Exception):
    def __init__(self, cause: JournalEntry) -> None:
        self.cause = cause


@require_POST
@questions.may_reopen
@desk_view(Who.GM, Who.MARSHAL)
def enter(request: HttpRequest, desk: Desk, action: str) -> HttpResponse:
    if action not in ACTIONS or action not in desk.system.actions:
        raise Http404
    key = taps.key(request)
    given = _with_its_task(desk, request.POST) if action == "attempt" else request.POST
    if given is None:
        return _ask(request, reason=_("The attempt before this one has not been entered."), can_wait=True)
    try:
        form, receipt, refusal = _record(desk, action, given, key)
    except journal.ArrivedLate as arrived:
        return questions.when_to_count(request, replace(desk), arrived.late)
    except DraftConflictError as conflict:
        return _ask(request, moved_on=True, cause=LogRow(replace(desk).timeline, conflict.cause))
    if receipt:
        return render(
            request, "pages/drafts/entered.html", {"row": LogRow(receipt.timeline, receipt.entries[0])}
        )
    if not refusal:
        return _ask(request, reason=" ".join(str(error) for each in form.errors.values() for error in each))
    if refusal.code is Code.SESSION_ENDED:
        return questions.whether_to_reopen(request, desk)
    context = panel.refusal_context(replace(desk), refusal, form.cleaned_data)
    if context["cause"] and context["cause"].entry.number <= (fields.whole_number(given.get("seen")) or 0):
        context["cause"] = None
    return _ask(request, overruled=form.cleaned_data.get("overrule"), **context)


def _with_its_task(desk: Desk, data: QueryDict) -> QueryDict | None:
    """A task has no id until it is entered, so an attempt gives the key of the draft that it follows."""
    for entry in desk.timeline.entries_of_tap(data.get("follows", "")):
        if task := entry.outcome.task:
            data = data.copy()
            data["task"], data["rolled"] = task.id, str(len(task.rolls))
            return data
    return None


@transaction.atomic
def _record(desk: Desk, action: str, given: QueryDict, key: str) -> entering.Result:
    before, seen = journal.lock(desk.live_session), fields.whole_number(given.get("seen"))
    result = entering.enter(desk, action, given, key, _made_at(desk, given.get("made", "")))
    receipt = result.receipt
    # Asked last, because a refusal or a round to count it in tells the GM more. Raising takes the entry back.
    if receipt and seen is not None and not (receipt.repeated or len(receipt.entries) > 1):
        draft = receipt.entries[0].command
        assert not isinstance(draft, Correction)
        for cause in conflicts.conflicting_entries(before, draft, seen, desk.user.pk):
            raise DraftConflictError(cause)
    return result


def _made_at(desk: Desk, milliseconds: str) -> datetime:
    """By the desk's clock as the page last knew it, and never outside the session."""
    made = (
        datetime.fromtimestamp(int(milliseconds[:13]) / 1000, UTC) if milliseconds.isdecimal() else desk.now
    )
    return max(desk.live_session.started_at, min(made, desk.now))


def _ask(request: HttpRequest, **context: object) -> HttpResponse:
    return render(request, "pages/drafts/question.html", context, status=taps.REFUSED)
