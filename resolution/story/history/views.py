from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_POST

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.campaigns.club_words import with_words
from characters.models import Item, Pool
from characters.sheets import history
from characters.sheets.page import CharacterPage
from resolution.engine.outcomes import EventKind
from resolution.engine.state import figure_id
from resolution.pages.desk.context import Desk, desk_view, render_page
from resolution.pages.panel.taps import INVALID
from resolution.play.cast.rules import new_figure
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


@require_GET
@desk_view(Who.GM)
def character(request: HttpRequest, desk: Desk, character_id: int) -> HttpResponse:
    character = get_object_or_404(desk.campaign.characters, pk=character_id)
    summaries = career.session_summaries(character)
    context = {
        "character": character,
        "page": CharacterPage(character),
        "summaries": summaries,
        "wounds": sum(summary.wounds for summary in summaries),
        "falls": sum(summary.falls for summary in summaries),
        "kills_declared": sum(summary.kills_declared for summary in summaries),
        "changes": history.changes(character)[::-1],
    }
    return render_page(request, desk, "story/history/character.html", **context)


@gzip_page
@require_GET
@desk_view(Who.GM, Who.MARSHAL)
def recap(request: HttpRequest, desk: Desk, for_players: bool = False) -> HttpResponse:
    if for_players:
        return render(request, "story/history/players_recap.html", _recap_context(desk, for_players=True))
    return _gms_page(request, desk)


@require_POST
@desk_view(Who.GM)
def award(request: HttpRequest, desk: Desk) -> HttpResponse:
    if not desk.campaign.system.has_xp:
        raise Http404
    form = AwardForm(request.POST)
    if not form.is_valid():
        return _gms_page(request, desk, form, INVALID)
    if count := Award(desk.live_session, desk.state).make(by=desk.user, **form.cleaned_data):
        done = ngettext(
            "%(count)d character gets %(amount)d %(xp_word)s.",
            "%(count)d characters get %(amount)d %(xp_word)s each.",
            count,
        )
        messages.success(request, with_words(done, count=count, **form.cleaned_data))
    else:
        messages.warning(request, _("Nobody was still due an award for this session, so none was made."))
    return redirect("recap", desk.campaign.public_id, desk.live_session.number)


def _gms_page(
    request: HttpRequest, desk: Desk, form: AwardForm | None = None, status: int = 200
) -> HttpResponse:
    award = Award(desk.live_session, desk.state)
    context = {**_recap_context(desk, for_players=False), "award": award, "form": form or award.form()}
    return render(request, "story/history/recap.html", context, status=status)


def _recap_context(desk: Desk, *, for_players: bool) -> dict[str, object]:
    """The players' version is printed or pasted for the whole club, so it is in the campaign's language."""
    language = desk.campaign.language if for_players else translation.get_language()
    with translation.override(language):
        recap = Recap(desk.timeline, for_players=for_players)
        context = {"campaign": desk.campaign, "session": desk.session, "recap": recap}
        text = render_to_string("story/history/recap.txt", context)
        return {**context, "recap_language": language, "picture": chart.draw(recap), "text": text}


@require_GET
@desk_view(Who.GM, Who.MARSHAL)
def item_history(request: HttpRequest, desk: Desk, character_id: int, item_id: int) -> HttpResponse:
    return _count_history(request, desk, character_id, get_object_or_404(desk.campaign.items, pk=item_id))


@require_GET
@desk_view(Who.GM, Who.MARSHAL)
def pool_history(request: HttpRequest, desk: Desk, character_id: int, pool_id: int) -> HttpResponse:
    return _count_history(request, desk, character_id, get_object_or_404(desk.campaign.pools, pk=pool_id))


def _count_history(request: HttpRequest, desk: Desk, character_id: int, thing: Item | Pool) -> HttpResponse:
    character = get_object_or_404(desk.campaign.characters, pk=character_id)
    in_play = desk.running_state.figures.get(figure_id(character.pk))
    figure = in_play or new_figure("", character.sheet(), desk.campaign.catalogue())
    if isinstance(thing, Item):
        what, event, now = "item", EventKind.ITEMS, figure.sheet.count(thing.pk)
    else:
        what, event, now = "pool", EventKind.POOL, figure.pool_left(thing.pk)
    context = {
        "character": character,
        "thing": thing,
        "now": now,
        "sessions": career.count_changes(character, event, thing.pk),
        "changes": history.changes_to_count(character, what, thing.pk),
    }
    return render_page(request, desk, "story/history/count.html", **context)
