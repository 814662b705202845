from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from characters import play
from characters.accounts.audiences import Who
from characters.campaigns.edits import locking_posts
from characters.common.form_keys import once
from resolution.models import Scene
from resolution.pages.desk.context import Desk, desk_view, render_page
from resolution.pages.panel.taps import INVALID
from resolution.play.fights.forecast_card import ForecastCard
from resolution.story.messages.words import omission_sentences
from resolution.story.scenes.forms import SceneForm, why_no_room
from resolution.story.scenes.planning import ScenePlan, as_if_started
from resolution.story.scenes.role_forms import role_forms

PUT_OFF_FOR = timedelta(minutes=10)
PLAYED_SHOWN = 30


@gzip_page
@require_GET
@desk_view(Who.GM, Who.MARSHAL)
def tonight(request: HttpRequest, desk: Desk) -> HttpResponse:
    played = desk.campaign.scenes.exclude(played_in=None).select_related("played_in")
    played = played.order_by("-played_in", "day", "time")[:PLAYED_SHOWN]
    return render_page(request, desk, "story/scenes/tonight.html", run_sheet=desk.run_sheet, played=played)


@require_http_methods(["GET", "POST"])
@once
@desk_view(Who.GM, Who.MARSHAL)
def edit(request: HttpRequest, desk: Desk, scene_id: int | None = None) -> HttpResponse:
    scene, fights = _scene(desk, scene_id), desk.campaign.has_fights
    if desk.agenda.game:
        scene = desk.agenda.carried_over(scene)
    form = SceneForm(scene, request.POST if request.method == "POST" else None, fights=fights)
    if form.is_valid() and form.save_unless_changed():
        return redirect("tonight", desk.campaign.public_id)
    context = {"scene": scene, "form": form, "fights": fights}
    return render_page(request, desk, "story/scenes/edit.html", INVALID if form.is_bound else 200, **context)


@require_POST
@desk_view(Who.GM, Who.MARSHAL)
def try_out(request: HttpRequest, desk: Desk, scene_id: int | None = None) -> HttpResponse:
    """The forecast for a scene's form as it stands. It saves nothing."""
    scene, fights = _scene(desk, scene_id), desk.campaign.has_fights
    roles = role_forms(scene, request.POST, fights=fights)
    context = {"roles": roles, "fights": fights, "next_row": roles.next_form}
    if roles.is_valid():
        # As a new scene, because one that has been played can't start again.
        timeline = desk.timeline if desk.running else as_if_started(desk.campaign)
        plan = ScenePlan(Scene(campaign=desk.campaign), roles.roles(), timeline)
        context |= {
            "problems": omission_sentences(plan.omissions),
            "card": plan.fight and ForecastCard.for_fight(plan.state, plan.fight),
        }
    return render(request, "story/scenes/tried.html", context)


@require_POST
@locking_posts
@desk_view(Who.GM, Who.MARSHAL)
def put_off(request: HttpRequest, desk: Desk, scene_id: int) -> HttpResponse:
    scene = _scene(desk, scene_id)
    scene.skipped_in = desk.session if "skip" in request.POST else None
    if "later" not in request.POST:
        scene.put_off_until = None
    elif not scene.put_off_until or scene.put_off_until <= desk.now:
        scene.put_off_until = desk.now + PUT_OFF_FOR
    scene.save(update_fields=["skipped_in", "put_off_until"])
    play.live_pages.notify(desk.campaign)
    return HttpResponse()


@require_POST
@once
@locking_posts
@desk_view(Who.GM, Who.MARSHAL)
def copy(request: HttpRequest, desk: Desk, scene_id: int) -> HttpResponse:
    scene = _scene(desk, scene_id)
    if full := why_no_room(desk.campaign):
        messages.error(request, full)
        return redirect("scene", desk.campaign.public_id, scene.pk)
    again = scene.copy()
    play.live_pages.notify(desk.campaign)
    return redirect("scene", desk.campaign.public_id, again.pk)


@require_POST
@once
@locking_posts
@desk_view(Who.GM, Who.MARSHAL)
def delete(request: HttpRequest, desk: Desk, scene_id: int) -> HttpResponse:
    scene = _scene(desk, scene_id)
    scene.delete()
    play.live_pages.notify(desk.campaign)
    messages.success(request, _("“%(title)s” is deleted.") % {"title": scene})
    return redirect("tonight", desk.campaign.public_id)


def _scene(desk: Desk, scene_id: int | None) -> Scene:
    if scene_id is None:
        return Scene(campaign=desk.campaign, game=desk.agenda.game)
    return get_object_or_404(desk.campaign.scenes, pk=scene_id)
