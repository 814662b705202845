"""What a GM does with one character's downtime."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from characters import play
from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.campaigns.edits import locking_posts
from characters.common.form_keys import once
from characters.common.htmx import HtmxRequest
from characters.common.refusals import cleaned_or_refuse, show_refusals
from characters.sheets.page import CharacterPage
from resolution.models import Downtime
from resolution.narration.formatting import day_and_time
from resolution.story.downtime import releasing, words
from resolution.story.downtime.answering import AnswerForm, Finish
from resolution.story.downtime.period_forms import ExtensionForm
from resolution.story.downtime.queue import Queue
from resolution.story.downtime.writing import WritingForm
from resolution.story.plots.parts import parts_of

EARLIER_SHOWN = 5


@allow(Who.GM)
@require_http_methods(["GET", "POST"])
@never_cache
@once
@locking_posts
def downtime(request: HttpRequest, campaign_id: str, **ids: int) -> HttpResponse:
    downtime = _downtime(request, campaign_id, **ids)
    form = AnswerForm(downtime, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save(access.gm(request))
        return _after_answer(request, downtime, form.finish)
    character = downtime.character
    earlier = character.downtimes.begun().exclude(period=downtime.period).for_reading()
    context = {
        "campaign": character.campaign,
        "character": character,
        "downtime": downtime,
        "form": form,
        "extension": ExtensionForm(downtime),
        "answer_as_text": downtime.released_at and words.answer_as_text(downtime),
        "page": CharacterPage(character),
        "parts": parts_of(character.pk),
        "earlier": earlier[:EARLIER_SHOWN],
        "following": Queue(character.campaign, access.gm(request)).next_after(downtime),
    }
    return render(request, "story/downtime/downtime.html", context, status=_status(form.is_bound))


def _after_answer(request: HttpRequest, downtime: Downtime, finish: Finish) -> HttpResponse:
    campaign, user, name = downtime.period.campaign, access.gm(request), {"name": downtime.character}
    if finish is Finish.RELEASE:
        _count, problems = releasing.release(campaign, [downtime.pk], user)
        done = _("The answer to %(name)s is released.")
    elif finish is Finish.NEXT:
        problems = list(releasing.why_held_back(campaign, [downtime]).values())
        done = _("The answer to %(name)s is ready to release.")
    else:
        problems, done = [], _("The answer to %(name)s is saved.")
    if problems:
        messages.warning(request, problems[0])
        return _redirect_to(downtime)
    messages.success(request, done % name)
    if finish is Finish.NEXT:
        following = Queue(campaign, user).next_after(downtime)
        return _redirect_to(following) if following else redirect("downtime-queue", campaign.public_id)
    return _redirect_to(downtime)


@allow(Who.GM)
@require_POST
@locking_posts
def take(request: HtmxRequest, campaign_id: str, **ids: int) -> HttpResponse:
    """Or give it back. Nothing changes if another GM has taken it since the page showed its `holder`."""
    downtime, user = _downtime(request, campaign_id, **ids), access.gm(request)
    is_as_shown = request.POST.get("holder", "") == str(downtime.taken_by_id or "")
    wanted = None if "give_back" in request.POST else user
    if is_as_shown:
        downtime.taken_by = wanted
        downtime.save()
        play.live_pages.notify(downtime.period.campaign)
    if not request.htmx:
        return _redirect_to(downtime)
    context = {"campaign": downtime.period.campaign, "downtime": downtime}
    status = HTTPStatus.OK if downtime.taken_by == wanted else HTTPStatus.CONFLICT
    return render(request, "story/downtime/taken.html", context, status=status)


@allow(Who.GM)
@require_http_methods(["GET", "POST"])
@never_cache
@locking_posts
def write(request: HttpRequest, campaign_id: str, **ids: int) -> HttpResponse:
    """For a player who sent theirs some other way. The deadline doesn't bind a GM."""
    downtime = _downtime(request, campaign_id, **ids)
    form = WritingForm(downtime, request.POST if request.method == "POST" else None, gm=access.gm(request))
    if form.is_valid():
        form.save()
        return _redirect_to(downtime)
    context = {"campaign": downtime.period.campaign, "downtime": downtime, "form": form}
    return render(request, "story/downtime/write.html", context, status=_status(form.is_bound))


@allow(Who.GM)
@require_POST
@once
@locking_posts
def extend(request: HttpRequest, campaign_id: str, **ids: int) -> HttpResponse:
    downtime = _downtime(request, campaign_id, **ids)
    with show_refusals(request):
        cleaned_or_refuse(form := ExtensionForm(downtime, request.POST))
        form.save()
        when = {"name": downtime.character, "when": day_and_time(downtime.deadline)}
        messages.success(request, _("The deadline for %(name)s is %(when)s.") % when)
    return _redirect_to(downtime)


@allow(Who.GM)
@require_POST
@once
@locking_posts
def pass_on(request: HttpRequest, campaign_id: str, **ids: int) -> HttpResponse:
    """Let the character's new player see it, and write in it."""
    downtime = _downtime(request, campaign_id, **ids)
    if request.POST.get("player") == str(downtime.character.player_id):
        downtime.player_id = downtime.character.player_id
        downtime.save()
        play.live_pages.notify(downtime.period.campaign, [downtime.character_id])
    else:
        messages.warning(request, _("That has changed since you opened the page, so nothing was done."))
    return _redirect_to(downtime)


def _downtime(request: HttpRequest, campaign_id: str, period_id: int, character_id: int) -> Downtime:
    period = get_object_or_404(access.campaign(request, campaign_id).downtime_periods, pk=period_id)
    return period.downtime_of(access.character(request, campaign_id, character_id))


def _redirect_to(downtime: Downtime) -> HttpResponse:
    return redirect(
        "downtime", downtime.character.campaign.public_id, downtime.period_id, downtime.character_id
    )


def _status(is_refused: bool) -> HTTPStatus:
    return HTTPStatus.UNPROCESSABLE_ENTITY if is_refused else HTTPStatus.OK
