from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_POST

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.models import Item, Pool
from characters.sheets import history
from characters.xp import ledger
from resolution.engine.outcomes import Happened
from resolution.engine.state import figure_id
from resolution.pages.desk.context import Desk
from resolution.pages.panel.taps import INVALID
from resolution.play.cast.rules import fresh
from resolution.story.history import career, chart
from resolution.story.history.awards import Award, AwardForm
from resolution.story.history.recap import Recap


@allow(Who.GM, Who.MARSHAL)
@require_GET
def sessions(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    return render(
        request, "story/history/sessions.html", {"campaign": campaign, "sessions": campaign.sessions.all()}
    )


@allow(Who.GM)
@require_GET
def character(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    desk = Desk.enter(request, campaign_id)
    character = get_object_or_404(desk.campaign.characters, pk=character_id)
    evenings = career.evenings(character)
    # A death in the running session is saved to the character only when the session ends.
    in_play = desk.running_state.figures.get(figure_id(character.pk))
    context = {
        "campaign": desk.campaign,
        "desk": desk,
        "character": character,
        "dead": in_play.sheet.dead if in_play else character.dead,
        "evenings": evenings,
        "wounds": sum(evening.wounds for evening in evenings),
        "falls": sum(evening.falls for evening in evenings),
        "kills_declared": sum(evening.kills_declared for evening in evenings),
        "balance": ledger.balance(character),
        "ledger": character.xp_lines.select_related("by").reverse(),
        "changes": history.changes(character)[::-1],
    }
    return render(request, "story/history/character.html", context)


@allow(Who.GM, Who.MARSHAL)
@gzip_page
@require_GET
def recap(request: HttpRequest, campaign_id: str, number: int, for_players: bool = False) -> HttpResponse:
    read = Desk.enter(request, campaign_id, number)
    if for_players:
        return render(request, "story/history/players_recap.html", _retold(read, for_players=True))
    return _gms_page(request, read)


@allow(Who.GM)
@require_POST
def award(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    read = Desk.enter(request, campaign_id, number)
    if not read.campaign.system.has_xp:
        raise Http404
    form = AwardForm(request.POST)
    if not form.is_valid():
        return _gms_page(request, read, form, INVALID)
    if count := Award(read.live_session, read.state).make(by=read.user, **form.cleaned_data):
        done = ngettext(
            "%(count)d character gets %(amount)d XP.", "%(count)d characters get %(amount)d XP each.", count
        )
        messages.success(request, done % {"count": count, **form.cleaned_data})
    else:
        messages.warning(request, _("Nobody was still due XP for this session, so none was awarded."))
    return redirect("recap", campaign_id, number)


def _gms_page(
    request: HttpRequest, read: Desk, form: AwardForm | None = None, status: int = 200
) -> HttpResponse:
    award = Award(read.live_session, read.state)
    context = {**_retold(read, for_players=False), "award": award, "form": form or award.form()}
    return render(request, "story/history/recap.html", context, status=status)


def _retold(read: Desk, *, for_players: bool) -> dict[str, object]:
    recap = Recap(read.timeline, for_players=for_players)
    context = {"campaign": read.campaign, "session": read.session, "recap": recap}
    text = render_to_string("story/history/recap.txt", context)
    return {**context, "picture": chart.draw(recap), "text": text}


@allow(Who.GM, Who.MARSHAL)
@require_GET
def item_history(request: HttpRequest, campaign_id: str, character_id: int, item_id: int) -> HttpResponse:
    desk = Desk.enter(request, campaign_id)
    return _history(request, desk, character_id, get_object_or_404(desk.campaign.items, pk=item_id))


@allow(Who.GM, Who.MARSHAL)
@require_GET
def pool_history(request: HttpRequest, campaign_id: str, character_id: int, pool_id: int) -> HttpResponse:
    desk = Desk.enter(request, campaign_id)
    return _history(request, desk, character_id, get_object_or_404(desk.campaign.pools, pk=pool_id))


def _history(request: HttpRequest, desk: Desk, character_id: int, thing: Item | Pool) -> HttpResponse:
    character = get_object_or_404(desk.campaign.characters, pk=character_id)
    figure = desk.running_state.figures.get(figure_id(character.pk)) or fresh("", character.sheet())
    if isinstance(thing, Item):
        what, event, now = "item", Happened.ITEMS, figure.sheet.count(thing.pk)
    else:
        what, event, now = "pool", Happened.POOL, figure.pool_left(thing.pk)
    context = {
        "campaign": desk.campaign,
        "desk": desk,
        "character": character,
        "thing": thing,
        "now": now,
        "sessions": career.of_count(character, event, thing.pk),
        "changes": history.changes_to_count(character, what, thing.pk),
    }
    return render(request, "story/history/count.html", context)
