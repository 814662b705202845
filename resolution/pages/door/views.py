from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from characters.accounts.audiences import Who, allow
from characters.common.form_keys import act_once
from characters.models import Character
from characters.players import cookies, phones, player_links
from resolution.engine.state import figure_id
from resolution.pages.desk.context import Desk, desk_view, render_page
from resolution.pages.door import arrivals, short_codes
from resolution.pages.door.guests import GuestList
from resolution.pages.panel.taps import INVALID


@gzip_page
@require_GET
@desk_view(Who.GM, Who.MARSHAL, Who.DOOR)
def door(request: HttpRequest, desk: Desk) -> HttpResponse:
    return render_page(request, desk, "pages/door/door.html", door=GuestList(desk))


@require_POST
@desk_view(Who.GM, Who.MARSHAL, Who.DOOR)
def check_in(request: HttpRequest, desk: Desk) -> HttpResponse:
    wanted = request.POST.get("character", "")
    character = arrivals.expected(desk).filter(pk=int(wanted[:18])).first() if wanted.isdecimal() else None
    if not character:
        messages.warning(request, _("That character has died, retired or been deleted. Choose another."))
        return redirect("door", desk.campaign.public_id)
    return act_once(request, partial(_let_in, desk, character, only_code="only_code" in request.POST))


def _let_in(desk: Desk, character: Character, *, only_code: bool) -> HttpResponse:
    if only_code:
        player_links.give_players(desk.campaign, [character], desk.user)
    else:
        arrivals.check_in(desk, character)
    if not desk.role.runs_play:
        phones.new_door_code(player_links.ensure_player(character), desk.user)
    return redirect("door-code", desk.campaign.public_id, character.pk)


@require_GET
@never_cache
@desk_view(Who.GM, Who.MARSHAL, Who.DOOR)
def show_code(request: HttpRequest, desk: Desk, character_id: int) -> HttpResponse:
    characters = desk.campaign.characters if desk.role.runs_play else arrivals.expected(desk)
    character = get_object_or_404(characters, pk=character_id)
    player = get_object_or_404(desk.campaign.players, pk=character.player_id)
    door_code = None if desk.role.runs_play else desk.user.door_codes.filter(player=player).first()
    is_waiting = bool(door_code and door_code.is_waiting)
    if "waiting" in request.GET:
        # The page polls until its code is used or runs out, and then reloads to say which.
        still = is_waiting and door_code and str(door_code.pk) == request.GET["waiting"]
        return HttpResponse(status=204) if still else HttpResponseClientRefresh()
    lasting = arrivals.lasting_passes(request, desk, [player]).get(player)
    figure = desk.running_state.figures.get(figure_id(character.pk))
    others = arrivals.expected(desk).filter(player=player, kind=Character.Kind.PC).exclude(pk=character.pk)
    context = {
        "campaign": desk.campaign,
        "running": desk.running,
        "character": character,
        "is_named": arrivals.may_show_name(character, figure),
        "player": player,
        "figure": figure,
        "others": arrivals.expected_rows(desk, others),
        "door_code": door_code,
        "pass": arrivals.PlayerPass(request, door_code) if door_code and is_waiting else lasting,
        "address": arrivals.code_address(request),
    }
    return render(request, "pages/door/pass.html", context)


THROTTLED = 429


@allow(Who.GUEST)
@require_http_methods(["GET", "POST"])
@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    form = short_codes.CodeForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(
            request, "pages/door/code.html", {"form": form}, status=INVALID if form.is_bound else None
        )
    try:
        found = short_codes.look_up(form.cleaned_data["code"], request.META.get("REMOTE_ADDR", ""))
    except short_codes.TooManyGuessesError:
        form.add_error("code", _("Too many wrong codes have been tried. Wait a minute, or scan the QR code."))
        response = render(request, "pages/door/code.html", {"form": form}, status=THROTTLED)
        response["Retry-After"] = short_codes.WINDOW.seconds
        return response
    if not found:
        form.add_error("code", _("That code doesn’t work. Check it, and that the session has started."))
        return render(request, "pages/door/code.html", {"form": form}, status=INVALID)
    return cookies.redirect_to_sheet(request, *found)
