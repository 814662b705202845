from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from characters.accounts.audiences import Who
from characters.common.htmx import HtmxRequest
from resolution.actions import entering
from resolution.engine.refusals import Code
from resolution.journal import journal
from resolution.pages.desk.context import Desk, desk_view
from resolution.pages.panel import panel, questions, taps
from resolution.play.fights.rules import StartFight


@gzip_page
@require_GET
@desk_view(Who.GM, Who.MARSHAL)
def character(request: HttpRequest, desk: Desk) -> HttpResponse:
    who = request.GET.get("who")
    if "sheet" in request.GET or not who:
        return HttpResponse(panel.render_figure(desk, who, ahead=panel.preloaded_attack(desk, who)))
    return HttpResponse(panel.render_turn(desk, who))


@gzip_page
@require_http_methods(["GET", "POST"])
@questions.may_reopen
@desk_view(Who.GM, Who.MARSHAL)
def action(request: HtmxRequest, desk: Desk, action: str) -> HttpResponse:
    if action not in desk.system.actions:
        raise Http404
    if request.method == "GET":
        return HttpResponse(panel.open_form(desk, action, request.GET, base=panel.base_for(request)))

    key = taps.key(request)
    if taps.checks_for_missing_tap(request, desk.timeline, key):
        return HttpResponse(status=taps.NOT_SEEN)
    try:
        form, receipt, refusal = entering.enter(desk, action, request.POST, key)
    except journal.ArrivedLate as arrived:
        return questions.when_to_count(request, replace(desk), arrived.late)
    if not receipt:
        # Read again: what refused it may have been entered since this request began.
        desk = replace(desk)
        if not refusal:
            return HttpResponse(panel.render_form(desk, action, form), status=taps.INVALID)
        if refusal.code is Code.SESSION_ENDED:
            return questions.whether_to_reopen(request, desk)
        return HttpResponse(panel.render_form(desk, action, form, refusal, tapped=True), status=taps.REFUSED)

    first = receipt.entries[0]
    if isinstance(first.command, StartFight):
        place = [desk.campaign.public_id, desk.live_session.number, first.number]
        return HttpResponseClientRedirect(reverse("fight", args=place))
    who = form.subject.id if form.subject else None
    return HttpResponse(panel.after_action(desk.seeing(receipt.timeline), receipt.entries, who))
