from dataclasses import replace
from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from characters.accounts.audiences import Who
from characters.common.htmx import HtmxRequest
from resolution.actions import fields
from resolution.engine.refusals import Code, Refused
from resolution.engine.replay.entries import JournalEntry
from resolution.engine.replay.previews import CorrectionPreview
from resolution.journal import journal, sessions
from resolution.narration import refusals
from resolution.pages.corrections import words
from resolution.pages.corrections.forms import AmendForm, MeritForm, RejudgeForm, StrikeForm
from resolution.pages.corrections.undo import AmbiguousUndoError, entry_to_undo, latest_by
from resolution.pages.desk.context import Desk, desk_view
from resolution.pages.log.rows import LogRow
from resolution.pages.panel import panel, questions, taps


@gzip_page
@require_http_methods(["GET", "POST"])
@questions.may_reopen
@desk_view(Who.GM, Who.MARSHAL)
def amend(request: HtmxRequest, desk: Desk, entry_number: int) -> HttpResponse:
    data = request.POST or request.GET or None
    form = AmendForm(desk.timeline, _entry_or_404(desk, entry_number), data)
    overtaken = form.is_valid() and (form.cleaned_data["version"] or 0) != form.current_version
    if overtaken and not desk.timeline.entries_of_tap(request.POST.get("key", "")):
        return _show(request, desk, AmendForm(desk.timeline, form.entry, None), taps.REFUSED, overtaken=True)
    return _correct(request, desk, form)


@gzip_page
@require_http_methods(["GET", "POST"])
@questions.may_reopen
@desk_view(Who.GM, Who.MARSHAL)
def strike(request: HtmxRequest, desk: Desk, entry_number: int) -> HttpResponse:
    form = StrikeForm(desk.timeline, _entry_or_404(desk, entry_number), request.POST or request.GET)
    return _correct(request, desk, form)


@gzip_page
@require_POST
@questions.may_reopen
@desk_view(Who.GM, Who.MARSHAL)
def undo_last(request: HtmxRequest, desk: Desk) -> HttpResponse:
    shown, last_tap = fields.whole_number(request.POST.get("entry")), request.POST.get("last_tap", "")
    try:
        entry = entry_to_undo(desk.timeline, desk.user.pk, shown, last_tap)
    except Refused as refused:
        return _not_undone(desk, refusals.reason(refused.refusal))
    except AmbiguousUndoError as ambiguous:
        why = _("You have since entered something on another page, so nothing was undone. Choose one.")
        return _not_undone(desk, why, *ambiguous.candidates)
    return _correct(request, desk, StrikeForm(desk.timeline, entry, QueryDict("undo=1")))


@gzip_page
@require_POST
@questions.may_reopen
@desk_view(Who.GM, Who.MARSHAL)
def spend_merit(request: HtmxRequest, desk: Desk, entry_number: int) -> HttpResponse:
    """An amendment of one field, so that the roll stands as if the merit had been named with it."""
    return _correct(request, desk, MeritForm(desk.timeline, _entry_or_404(desk, entry_number), request.POST))


@require_http_methods(["GET", "POST"])
@questions.may_reopen
@desk_view(Who.GM, Who.MARSHAL)
def rejudge(request: HtmxRequest, desk: Desk, entry_number: int) -> HttpResponse:
    form = RejudgeForm(desk.timeline, _entry_or_404(desk, entry_number), request.POST or request.GET)
    return _correct(request, desk, form)


@gzip_page
@require_GET
@desk_view(Who.GM, Who.MARSHAL)
def results(request: HtmxRequest, desk: Desk) -> HttpResponse:
    """The entries that a panel shows, as they now stand."""
    numbers = [fields.whole_number(each) or 0 for each in request.GET.getlist("entry")]
    return HttpResponse(panel.render_entries(desk, [_entry_or_404(desk, each) for each in numbers]))


def _entry_or_404(desk: Desk, entry_number: int) -> JournalEntry:
    if not 1 <= entry_number <= desk.timeline.revision:
        raise Http404
    return desk.timeline.entry(entry_number)


def _correct(request: HtmxRequest, desk: Desk, form: StrikeForm) -> HttpResponse:
    """A GET previews it. A POST makes it, unless it has effects that the GM has not been shown."""
    if not form.is_valid():
        return _show(request, desk, form, taps.INVALID if form.is_bound else 200)
    try:
        session, correction = desk.live_session, form.correction()
        if request.method == "GET":
            return _show(request, desk, form, 200, journal.preview(session, correction))
        key = taps.key(request)
        if taps.checks_for_missing_tap(request, desk.timeline, key):
            return HttpResponse(status=taps.NOT_SEEN)
        if _is_amended_unseen(request, form) and not desk.timeline.entries_of_tap(key):
            return _show(
                request, desk, form, taps.REFUSED, journal.preview(session, correction), amended=True
            )
        receipt = sessions.correct(
            session, correction, desk.user, key, previewed=form.cleaned_data["previewed"]
        )
    except journal.NeedsPreview as preview:
        return _show(
            request, desk, form, taps.REFUSED, preview.preview, stale=bool(form.cleaned_data["previewed"])
        )
    except Refused as refused:
        if refused.refusal.code is Code.SESSION_ENDED and request.method == "POST":
            return questions.whether_to_reopen(request, desk)
        if refused.refusal.code is Code.ALREADY_STRUCK and form.cleaned_data["undo"]:
            # Read again: it may have been struck since this request began.
            desk, why = replace(desk), _("That entry has been struck already, so nothing was undone.")
            before = latest_by(desk.timeline, desk.user.pk, past_struck=True)
            return _not_undone(desk, why, desk.timeline.entry(form.entry.number), before)
        refusal = refused.refusal
        return _show(request, desk, form, taps.REFUSED, refusal=refusal, reason=refusals.reason(refusal))
    shown = [form.entry] if correction.replacement else receipt.entries
    entries = [receipt.timeline.entry(entry.number) for entry in shown]
    return HttpResponse(panel.after_correction(desk.seeing(receipt.timeline), entries, form.entry))


def _is_amended_unseen(request: HtmxRequest, form: StrikeForm) -> bool:
    """Whether the entry was amended after the page was drawn. `AmendForm` checks that for itself."""
    seen = fields.whole_number(request.POST.get("seen"))
    amendment = form.timeline.corrections.amended_by.get(form.entry.number)
    return bool(amendment and seen and amendment.number > seen and not isinstance(form, AmendForm))


def _not_undone(desk: Desk, why: str, *entries: JournalEntry | None) -> HttpResponse:
    return HttpResponse(panel.not_undone(desk, why, entries), status=taps.REFUSED)


def _show(
    request: HtmxRequest,
    desk: Desk,
    form: StrikeForm,
    status: int,
    preview: CorrectionPreview | None = None,
    **context: Any,
) -> HttpResponse:
    row = LogRow(desk.timeline, desk.timeline.entry(form.entry.number))
    context |= {"base": panel.base_for(request), "desk": desk, "form": form, "row": row, "rows": [row]}
    if preview:
        context |= {
            "preview": preview,
            "effects": words.effects(preview),
            "struck_entries": words.struck_entries(preview),
            "kept": words.kept_entries(preview),
        }
    return HttpResponse(render_to_string(form.template, context), status=status)
