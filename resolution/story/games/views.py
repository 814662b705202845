from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.campaigns.edits import locking_posts
from characters.common.form_keys import once
from characters.common.htmx import HtmxRequest
from characters.common.refusals import cleaned_or_refuse, show_refusals
from characters.models import Campaign, Player
from characters.players import player_links
from resolution.models import Game
from resolution.models.games import current_day, planned_games, taken_up_early
from resolution.pages.desk.context import Desk, desk_view, render_page
from resolution.pages.panel.taps import INVALID
from resolution.story.games import words
from resolution.story.games.attendance import AttendanceList
from resolution.story.games.calendars import calendar_response
from resolution.story.games.forms import AttendanceForm, GameForm
from resolution.story.notifying import notify_everyone

PASSED_SHOWN = 3


@require_GET
@desk_view(Who.GM)
def game(request: HttpRequest, desk: Desk, game_id: int | None = None) -> HttpResponse:
    """With no id, the next game."""
    campaign, games = desk.campaign, desk.campaign.games
    planned = list(planned_games(campaign))
    shown = next(iter(planned), None) if game_id is None else get_object_or_404(games, pk=game_id)
    today, without_session = current_day(campaign), games.filter(session=None)
    others = [
        *without_session.filter(day__gte=today),
        *without_session.filter(day__lt=today).reverse()[:PASSED_SHOWN],
    ]
    context = {
        "game": shown,
        "is_next": game_id is None or [shown] == planned[:1],
        "others": [each for each in others if each != shown],
        "taken_up_early": taken_up_early(campaign),
        "attendance": shown and AttendanceList(shown),
        "announcement": shown and words.announcement(shown),
    }
    return render_page(request, desk, "story/games/game.html", **context)


@allow(Who.GM)
@require_http_methods(["GET", "POST"])
@once
@locking_posts
def edit(request: HttpRequest, campaign_id: str, game_id: int | None = None) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    game = _like_the_last(campaign) if game_id is None else get_object_or_404(campaign.games, pk=game_id)
    has_answers = game.pk and game.answers()
    form = GameForm(request.POST if request.method == "POST" else None, instance=game)
    # Saving an untouched form would tell players that the game has changed.
    if form.is_valid() and (not form.has_changed() or form.save_unless_changed()):
        return redirect("game", campaign_id, game.pk)
    context = {"campaign": campaign, "game": game, "form": form, "has_answers": has_answers}
    return render(request, "story/games/edit.html", context, status=INVALID if form.is_bound else 200)


@allow(Who.GM)
@require_POST
@once
@locking_posts
def set_cancelled(request: HttpRequest, campaign_id: str, game_id: int) -> HttpResponse:
    game, is_cancelled = _game(request, campaign_id, game_id), "cancelled" in request.POST
    if game.session_id:
        messages.error(request, _("That game has started, so it can’t be cancelled."))
    elif game.is_cancelled != is_cancelled:
        game.is_cancelled, game.version = is_cancelled, game.version + 1
        game.save(update_fields=["is_cancelled", "version"])
        notify_everyone(game.campaign)
    return redirect("game", campaign_id, game_id)


@allow(Who.GM)
@require_POST
@once
@locking_posts
def delete(request: HttpRequest, campaign_id: str, game_id: int) -> HttpResponse:
    game = _game(request, campaign_id, game_id)
    if not game.is_cancelled:
        messages.error(request, _("Only a cancelled game can be deleted."))
        return redirect("game", campaign_id, game_id)
    agenda = Desk.from_request(request, campaign_id).agenda
    for scene in game.scenes.filter(played_in=None, day__isnull=False):
        if agenda.game or agenda.session:
            agenda.carried_over(scene)
        else:
            scene.move_to(None, None)
        scene.version += 1
        scene.save(update_fields=["game", "day", "version"])
    game.delete()
    notify_everyone(game.campaign)
    messages.success(request, _("The game of %(day)s is deleted.") % {"day": game})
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
def answer(request: HtmxRequest, campaign_id: str, game_id: int, **whose: int) -> HttpResponse:
    """For a player, or for a character who has none yet. A live update shows it, so that nothing scrolls."""
    game, page = _game(request, campaign_id, game_id), reverse("game", args=[campaign_id, game_id])
    with show_refusals(request):
        cleaned_or_refuse(form := AttendanceForm(game, request.POST))
        form.save(_player(request, campaign_id, **whose))
        if request.htmx:
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return HttpResponseClientRedirect(page) if request.htmx else redirect(page)


def _player(request: HttpRequest, campaign_id: str, player_id: int = 0, character_id: int = 0) -> Player:
    campaign = access.campaign(request, campaign_id)
    if character_id:
        character = access.character(request, campaign_id, character_id)
        player_links.give_players(campaign, [character], access.gm(request))
        player_id = character.player_id or 0
    return get_object_or_404(campaign.players, pk=player_id)


def _game(request: HttpRequest, campaign_id: str, game_id: int) -> Game:
    return get_object_or_404(access.campaign(request, campaign_id).games, pk=game_id)


def _like_the_last(campaign: Campaign) -> Game:
    """A club usually meets at the same time and place."""
    last = campaign.games.last() or Game()
    return Game(campaign=campaign, time=last.time, end_time=last.end_time, place=last.place)
