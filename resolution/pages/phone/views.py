from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from characters.accounts import access
from characters.accounts.audiences import Who, allow, takes_long_text, works_when_read_only
from characters.campaigns.edits import locking_posts
from characters.common.form_keys import once
from characters.common.htmx import HtmxRequest
from characters.models import DoorCode
from characters.players import cookies, phones
from characters.players.own_fields import OwnFieldsForm
from resolution import live
from resolution.actions.fields import whole_number
from resolution.journal import journal, sessions
from resolution.models import GameSession
from resolution.narration import player
from resolution.pages.panel.taps import INVALID
from resolution.pages.phone.challenge_forms import OpponentForm
from resolution.pages.phone.context import NotTheirsError, PlayerPage
from resolution.pages.phone.item_forms import GiftForm
from resolution.story.countdowns.news import shown_countdowns


@allow(Who.GUEST)
@require_GET
def link(request: HttpRequest, token: str) -> HttpResponse:
    player = phones.player_by_token(token)
    if not player:
        used = DoorCode.objects.filter(token=token, is_used=True).select_related("player__campaign").first()
        return render(request, "pages/door/spent.html", {"used": used}, status=404)
    return cookies.redirect_to_sheet(request, player, token)


@allow(Who.PLAYER)
@gzip_page
@require_GET
@never_cache
def sheet(request: HtmxRequest, campaign_id: str, only_sheet: bool = False) -> HttpResponse:
    """Between sessions, a next game or a downtime takes the sheet's place, and links to it."""
    try:
        page = PlayerPage.from_request(request, campaign_id)
    except NotTheirsError:
        return redirect("phone", campaign_id)
    device = access.phone(request, campaign_id)
    context = {
        "phone": page,
        "campaign": page.player.campaign,
        "device": device,
        "only_sheet": only_sheet,
        "shows_home": not (only_sheet or page.session) and page.home.has_news,
        "other": phones.first_unknown_to(device),
    }
    template = "pages/phone/sheet.html#live" if request.htmx else "pages/phone/sheet.html"
    response = render(request, template, context)
    cookies.set_phone_cookie(request, response, device)
    return response


@works_when_read_only
@allow(Who.PLAYER)
@require_POST
def other_phone(request: HttpRequest, campaign_id: str, phone_id: int) -> HttpResponse:
    """The player's answer to the news that another phone has joined. That phone may have gone since."""
    device = access.phone(request, campaign_id)
    other = phones.unknown_to(device).filter(pk=phone_id).first()
    if other and "mine" in request.POST:
        phones.recognise(device, other)
    # Never an older one, or whoever borrowed a code could shut its owner out before they were told.
    elif other and other.pk > device.pk:
        if phones.sign_out(other):
            done = _("That phone is shut out. It used your card or link, so ask at the desk for a new one.")
        else:
            done = _("That phone is shut out. Tell the desk.")
        messages.success(request, done)
    return redirect("phone", campaign_id)


@allow(Who.PLAYER)
@gzip_page
@require_GET
@never_cache
def item(request: HttpRequest, campaign_id: str, item_id: int) -> HttpResponse:
    """What a player can do with an item. Given a badge number, it says whose that is."""
    page = PlayerPage.from_request(request, campaign_id)
    held = page.item(item_id)
    if not (held and page.who and page.may_use_items):
        return render(
            request, "pages/phone/reply.html", {"words": _("You can’t do that now."), "refused": True}
        )
    form = GiftForm(
        page.timeline.state, page.who, held.count, request.GET if "badge" in request.GET else None
    )
    context = {"phone": page, "campaign": page.player.campaign, "item": held, "form": form}
    return render(
        request, "play/items/phone_item.html", {**context, "receiver": form.is_valid() and form.wearer}
    )


@allow(Who.PLAYER)
@require_GET
@never_cache
def challenge(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Asks for a badge number. Given one, it says whose that is, and asks for a skill and a roll."""
    page = PlayerPage.from_request(request, campaign_id)
    if not page.may_challenge:
        return render(
            request, "pages/phone/reply.html", {"words": _("You can’t do that now."), "refused": True}
        )
    form = OpponentForm(page, request.GET if "badge" in request.GET else None)
    opponent = form.wearer.name if form.is_valid() and form.wearer else ""
    context = {"phone": page, "campaign": page.player.campaign, "form": form, "opponent": opponent}
    return render(request, "play/contests/phone_challenge.html", context)


@allow(Who.PLAYER)
@require_GET
def stream(request: HttpRequest, campaign_id: str) -> HttpResponse:
    player = access.player(request, campaign_id)
    characters = map(live.character, player.characters.values_list("pk", flat=True))
    topics = [live.viewer(player), live.phones(player.campaign_id), *characters]
    return live.stream(topics, news_url=reverse("phone-news", args=[campaign_id]))


@allow(Who.PLAYER)
@require_GET
@never_cache
def news(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """One player's reply is sent down every phone's stream, so the template isn't given the request."""
    session = sessions.running(access.player(request, campaign_id).campaign)
    countdowns = shown_countdowns(journal.read(session).state) if session else []
    return HttpResponse(render_to_string("story/countdowns/phone.html", {"countdowns": countdowns}))


@allow(Who.PLAYER)
@gzip_page
@require_GET
@never_cache
def own_log(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """All that happened to one of a player's characters in one session, as their phone told it."""
    phone = PlayerPage.from_request(request, campaign_id)
    campaign, who = phone.player.campaign, phone.who or ""
    if not (session := GameSession.find(campaign, whole_number(request.GET.get("session")))):
        raise Http404
    timeline = journal.read(session)
    entries = reversed(list(timeline.entries_about(who)))
    context = {
        "phone": phone,
        "campaign": campaign,
        "name": phone.names.get(who, ""),
        "session": session,
        "span": timeline.span,
        "sessions": campaign.sessions.all(),
        "log": [(entry.at, words) for entry in entries if (words := player.describe(entry, who))],
    }
    return render(request, "pages/phone/log.html", context)


@allow(Who.PLAYER)
@gzip_page
@require_GET
def rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    phone = PlayerPage.from_request(request, campaign_id)
    context = {
        "phone": phone,
        "campaign": phone.player.campaign,
        "rulings": phone.rulings,
        "catalogue": phone.catalogue,
        "odds": phone.system.odds_table(phone.rulings),
        "skills": [skill for skill in phone.catalogue.skills.values() if not skill.archived],
    }
    return render(request, "pages/phone/rules.html", context)


@allow(Who.PLAYER)
@takes_long_text
@require_http_methods(["GET", "POST"])
@never_cache
@once
@locking_posts
def own_fields(request: HttpRequest, campaign_id: str) -> HttpResponse:
    phone = PlayerPage.from_request(request, campaign_id)
    # Again, because it was read before the lock.
    phone.player.refresh_from_db(fields=["details"])
    character = phone.player.characters.filter(pk=phone.who or 0).first()
    form = OwnFieldsForm(phone.player, character, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect(reverse("phone", args=[campaign_id], query=request.GET))
    context = {"phone": phone, "campaign": phone.player.campaign, "form": form}
    return render(request, "pages/phone/own_fields.html", context, status=INVALID if form.is_bound else 200)
