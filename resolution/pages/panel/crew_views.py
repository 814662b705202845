"""A Medic's panel, and the Undo of a Medic or the Door. Neither their desk nor a reply holds a secret."""

from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from characters.accounts.audiences import Who, allow
from characters.accounts.roles import CrewRole
from characters.common.htmx import HtmxRequest
from resolution.actions import entering, fields
from resolution.engine.commands import Correction
from resolution.engine.refusals import Code, Refused
from resolution.engine.replay.entries import Line
from resolution.engine.replay.timeline import Timeline
from resolution.journal import journal
from resolution.narration import gm
from resolution.narration.refusals import reason
from resolution.pages.corrections.undo import AmbiguousUndoError, is_crews_own, meant
from resolution.pages.desk.context import Desk
from resolution.pages.panel import panel, taps

ABOUT_THEIR_OWN_TAPS = (Code.ALREADY_STRUCK, Code.NEVER_ENTERED, Code.NOTHING_TO_UNDO)


@allow(Who.GM, Who.MEDIC)
@require_GET
def closed(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    """A form's Back. They have no panel for a character."""
    Desk.enter(request, campaign_id, number)
    return HttpResponse()


@allow(Who.GM, Who.MEDIC)
@gzip_page
@require_http_methods(["GET", "POST"])
def action(request: HtmxRequest, campaign_id: str, number: int, action: str) -> HttpResponse:
    desk = Desk.enter(request, campaign_id, number)
    # A page that was opened as a Medic's stays one, even if its user has since become a GM.
    desk.campaign.viewer_role = CrewRole.MEDIC
    if action not in desk.rights.forms:
        raise Http404
    if request.method == "GET":
        return HttpResponse(panel.asking(desk, action, request.GET, base=panel.base_for(request)))
    key = taps.key(request)
    if taps.only_asking(request, desk.whole_timeline, key):
        return HttpResponse(status=taps.NOT_SEEN)
    form, receipt, refusal = entering.enter(desk, action, request.POST, key)
    if receipt:
        lines = [line for line in receipt.lines if line.author.user == desk.user.pk]
        return _told(request, desk, receipt.timeline, lines[0]) if lines else _ask_a_gm(request)
    if not refusal:
        return HttpResponse(panel.of_form(desk, action, form), status=taps.INVALID)
    if refusal.code is Code.ASK_A_GM:
        return _ask_a_gm(request)
    return HttpResponse(panel.of_form(desk, action, form, refusal, tapped=True), status=taps.REFUSED)


@allow(Who.GM, Who.MEDIC, Who.DOOR)
@require_POST
def undo(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    desk, data, key = Desk.enter(request, campaign_id, number), request.POST, taps.key(request)
    timeline = desk.whole_timeline
    if taps.only_asking(request, timeline, key):
        return HttpResponse(status=taps.NOT_SEEN)
    shown = fields.whole_number(data.get("entry"))
    try:
        line = meant(timeline, desk.user.pk, shown, data.get("last_tap", ""))
        if not is_crews_own(line, desk.user.pk):
            return _ask_a_gm(request)
        journal.record(desk.live_session, Correction(entry=line.number, undo=True), desk.user, key)
    except AmbiguousUndoError:
        why = _("You have made another entry since this page’s last tap, so nothing was undone.")
        return _reply(request, why, taps.REFUSED)
    except Refused as refused:
        if refused.refusal.code in ABOUT_THEIR_OWN_TAPS:
            return _reply(request, reason(refused.refusal), taps.REFUSED)
        return _ask_a_gm(request)
    except journal.NeedsPreview:
        return _ask_a_gm(request)
    return _reply(request, _("Undone: %(entry)s") % {"entry": gm.sentence(line)})


@allow(Who.GM, Who.MEDIC)
@require_GET
def result(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    """The reply to one of their own taps again, so that it says if a GM has corrected the entry."""
    desk, entry = Desk.enter(request, campaign_id, number), fields.whole_number(request.GET.get("entry"))
    lines = desk.whole_timeline.lines[entry - 1 : entry] if entry else ()
    if not (lines and is_crews_own(lines[0], desk.user.pk)):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return _told(request, desk, desk.whole_timeline, lines[0])


def _told(request: HttpRequest, desk: Desk, timeline: Timeline, line: Line) -> HttpResponse:
    """An amendment is not read out, because it could name a secret."""
    if line.number in timeline.standing.struck_by:
        words = _("This has been struck: %(entry)s") % {"entry": gm.sentence(line)}
    elif line.number in timeline.standing.amended_by:
        words = _("A GM has changed this: %(entry)s") % {"entry": gm.sentence(line)}
    else:
        words = _result(line)
    address = reverse("crew-result", args=[desk.campaign.public_id, desk.live_session.number])
    return render(
        request, "pages/phone/reply.html", {"words": words, "follows": f"{address}?entry={line.number}"}
    )


def _result(line: Line) -> str:
    """With no arithmetic, which could name a hidden condition."""
    felt = (event for event in line.outcome.events if event.is_felt and event.who in line.command.subjects)
    return " ".join([gm.sentence(line), *(gm.event_words(event, line.outcome) for event in felt)])


def _ask_a_gm(request: HttpRequest) -> HttpResponse:
    return _reply(request, _("That can’t be done just now. Ask a GM."), taps.REFUSED)


def _reply(request: HttpRequest, words: str, status: int = 200) -> HttpResponse:
    return render(
        request, "pages/phone/reply.html", {"words": words, "refused": status != 200}, status=status
    )
