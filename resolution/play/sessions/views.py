"""Starting, ending and reopening a session. These are whole pages with plain forms."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from characters.accounts.audiences import Who, allow
from characters.common.form_keys import once, submission_key
from resolution.actions.fields import whole_number
from resolution.engine.refusals import Refused
from resolution.journal import sessions
from resolution.narration.refusals import reason
from resolution.pages.desk.context import Desk, desk_view, render_page
from resolution.pages.desk.home import Home
from resolution.play.sessions.forms import LeftoversForm


@require_POST
@once
@desk_view(Who.GM, Who.MARSHAL)
def start(request: HttpRequest, desk: Desk) -> HttpResponse:
    everyone, after = "everyone" in request.POST, whole_number(request.POST.get("after"))
    if after is not None and desk.session and desk.session.number > after and not desk.running:
        why = _("Session %(number)d has been played since you opened that page, so none was started.")
        messages.warning(request, why % {"number": after + 1})
        return redirect("desk", desk.campaign.public_id)
    if (shown := request.POST.get("game")) and not desk.running and shown != _next_game_id(desk):
        messages.warning(
            request, _("The next game has changed since you opened that page. Check it, and start again.")
        )
        return redirect("desk", desk.campaign.public_id)
    cast, is_extra = _opening_cast(request, desk), "extra" in request.POST
    try:
        sessions.start(desk.campaign, desk.user, submission_key(request), cast, is_extra=is_extra)
    except Refused as refused:
        messages.warning(request, reason(refused.refusal))
    return redirect("desk" if everyone or cast else "door", desk.campaign.public_id)


def _next_game_id(desk: Desk) -> str:
    return str(desk.agenda.game.pk) if desk.agenda.game else ""


def _opening_cast(request: HttpRequest, desk: Desk) -> list[int]:
    if "everyone" in request.POST:
        return list(desk.campaign.characters.active().values_list("pk", flat=True))
    return [character.pk for character in Home(desk).expected_pcs] if "expected" in request.POST else []


@allow(Who.GM, Who.MARSHAL)
@require_http_methods(["GET", "POST"])
@once
def end(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    desk = Desk.from_request(request, campaign_id, number)
    data = request.POST if request.method == "POST" else None
    if data is not None:
        choices, land = LeftoversForm(desk.timeline, data).chosen(), "drop" not in data
        try:
            sessions.end(desk.live_session, desk.user, submission_key(request), land=land, choices=choices)
        except Refused as refused:
            messages.warning(request, reason(refused.refusal))
        desk = Desk.from_request(request, campaign_id, number)
    if not desk.running:
        return redirect("desk", campaign_id)
    figures = sessions.after_last_rounds(desk.timeline).figures.values()
    deaths = [f for f in figures if f.sheet.dead and not f.record.dead and not f.is_extra]
    context = {
        "deaths": deaths,
        "has_open_round": bool(sessions.last_rounds(desk.state)),
        "leftovers": LeftoversForm(desk.timeline, data),
    }
    return render_page(request, desk, "play/sessions/end.html", **context)


@require_POST
@once
@desk_view(Who.GM, Who.MARSHAL)
def reopen(request: HttpRequest, desk: Desk) -> HttpResponse:
    try:
        sessions.reopen(desk.live_session, desk.user, submission_key(request))
        messages.success(request, _("The session is open again."))
    except Refused as refused:
        messages.warning(request, reason(refused.refusal))
    return redirect("desk", desk.campaign.public_id)
