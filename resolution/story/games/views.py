from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.campaigns.edits import after_edit, locking_posts
from characters.common.form_keys import once
from characters.common.refusals import RefusedError, cleaned_or_refuse, show_refusals
from characters.models import Campaign, Player
from characters.players import player_links
from resolution.models import Attendance, Game
from resolution.models.games import current_day
from resolution.pages.desk.context import Desk, desk_view, render_page
from resolution.pages.panel.taps import INVALID
from resolution.story.games import words
from resolution.story.games.attendance import AttendanceList
from resolution.story.games.calendars import calendar_response
from resolution.story.games.forms import AttendanceForm, GameForm
from resolution.story.notifying import notify_everyone

UNPLAYED_SHOWN = 3


@require_GET
@desk_view(Who.GM)
def game(request: HttpRequest, desk: Desk, game_id: int | None = None) -> HttpResponse:
    """With no id, the next game."""
    campaign, games = desk.campaign, desk.campaign.games
    planned = list(games.planned(campaign))
    shown = next(iter(planned), None) if game_id is None else get_object_or_404(games, pk=game_id)
    today = current_day(campaign)
    context = {
        "game": shown,
        "is_next": game_id is None or [shown] == planned[:1],
        "others": [each for each in planned if each != shown],
        "started_early": games.exclude(session=None).filter(day__gte=today).select_related("session"),
        "unplayed": games.filter(session=None, day__lt=today).reverse()[:UNPLAYED_SHOWN],
        "attendance": shown and AttendanceList(shown),
        "announcement": shown and words.announcement(shown),
        "answers": Attendance.Answer.choices,
    }
    return render_page(request, desk, "story/games/game.html", **context)


@allow(Who.GM)
@require_http_methods(["GET", "POST"])
@once
@locking_posts
def edit(request: HttpRequest, campaign_id: str, game_id: int | None = None) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    game = _like_the_last(campaign) if game_id is None else get_object_or_404(campaign.games, pk=game_id)
    has_answers = game.pk and game.attendances.current().exists()
    form = GameForm(request.POST if request.method == "POST" else None, instance=game)
    if form.is_valid() and form.save_unless_changed():
        return redirect("game", campaign_id, game.pk)
    context = {"campaign": campaign, "game": game, "form": form, "has_answers": has_answers}
    return render(request, "story/games/edit.html", context, status=INVALID if form.is_bound else 200)


@allow(Who.GM)
@require_POST
@once
@locking_posts
def cancel(request: HttpRequest, campaign_id: str, game_id: int) -> HttpResponse:
    game = _game(request, campaign_id, game_id)
    with show_refusals(request):
        if game.session_id:
            raise RefusedError(_("That game has started, so it can’t be cancelled."))
        game.delete()
        notify_everyone(game.campaign)
        messages.success(request, _("The game of %(day)s is cancelled. Tell the club.") % {"day": game})
    return redirect("next-game", campaign_id)


@allow(Who.GM)
@require_POST
@once
@locking_posts
def mark_not_played(request: HttpRequest, campaign_id: str, game_id: int) -> HttpResponse:
    """For a trial or an extra session, which took the game up when it started."""
    game = _game(request, campaign_id, game_id)
    if game.session and str(game.session.number) == request.POST.get("session"):
        game.session = None
        game.save(update_fields=["session"])
        notify_everyone(game.campaign)
    else:
        messages.warning(request, _("That has changed since you opened the page, so nothing was done."))
    return redirect("next-game", campaign_id)


@allow(Who.GM)
@require_GET
def calendar(request: HttpRequest, campaign_id: str, game_id: int) -> HttpResponse:
    return calendar_response(_game(request, campaign_id, game_id))


@allow(Who.GM)
@require_POST
@locking_posts
def answer(
    request: HttpRequest, campaign_id: str, game_id: int, player_id: int = 0, character_id: int | None = None
) -> HttpResponse:
    """For a player, or for a character who has none yet."""
    game = _game(request, campaign_id, game_id)
    form, page = AttendanceForm(game, request.POST), reverse("game", args=[campaign_id, game_id])
    with show_refusals(request):
        cleaned_or_refuse(form)
        if character_id is None:
            player = get_object_or_404(game.campaign.players, pk=player_id)
        else:
            player = _player_of(request, campaign_id, character_id)
        form.save(player)
        return redirect(f"{page}#player-{player.pk}")
    return redirect(page)


def _player_of(request: HttpRequest, campaign_id: str, character_id: int) -> Player:
    character = access.character(request, campaign_id, character_id)
    player = player_links.ensure_player(character)
    after_edit(character.campaign, access.gm(request), only=[character.pk])
    return player


def _game(request: HttpRequest, campaign_id: str, game_id: int) -> Game:
    return get_object_or_404(access.campaign(request, campaign_id).games, pk=game_id)


def _like_the_last(campaign: Campaign) -> Game:
    """A club usually meets at the same time and place."""
    last = campaign.games.last() or Game()
    return Game(campaign=campaign, time=last.time, end_time=last.end_time, place=last.place)
