"""The queue, and opening a downtime."""

from datetime import datetime, time, timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.campaigns.edits import locking_posts
from characters.common.form_keys import once
from characters.models import Campaign
from resolution.models import DowntimePeriod
from resolution.pages.desk.context import Desk, desk_view, render_page
from resolution.pages.panel.taps import INVALID
from resolution.story.downtime import releasing, words
from resolution.story.downtime.period_forms import PeriodForm
from resolution.story.downtime.queue import Queue, Writers
from resolution.story.downtime.rows import period_rows
from resolution.story.notifying import notify_everyone

USUALLY_OPEN_FOR = timedelta(days=14)
# Messages travel in a cookie, or in the session once that is full.
MOST_PROBLEMS_SHOWN = 10


@require_GET
@desk_view(Who.GM)
def queue(request: HttpRequest, desk: Desk) -> HttpResponse:
    context = {"queue": Queue(desk.campaign, desk.user), "periods": period_rows(desk.campaign)}
    return render_page(request, desk, "story/downtime/queue.html", **context)


@allow(Who.GM)
@require_POST
@once
@locking_posts
def release_all(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, user = access.campaign(request, campaign_id), access.gm(request)
    shown = request.POST.get("answers", "").split()
    unchanged = Queue(campaign, user).answered_among(shown)
    count, problems = releasing.release(campaign, unchanged, user)
    if count:
        done = ngettext("%(count)d answer is released.", "%(count)d answers are released.", count)
        messages.success(request, done % {"count": count})
    if left := len(shown) - len(unchanged):
        changed = ngettext(
            # Translators: it counts answers to downtimes.
            "%(count)d has been changed or released since you opened the page, and was left alone.",
            "%(count)d have been changed or released since you opened the page, and were left alone.",
            left,
        )
        messages.warning(request, changed % {"count": left})
    for problem in problems[:MOST_PROBLEMS_SHOWN]:
        messages.warning(request, problem)
    return redirect("downtime-queue", campaign_id)


@require_GET
@desk_view(Who.GM)
def period(request: HttpRequest, desk: Desk, period_id: int) -> HttpResponse:
    period = get_object_or_404(desk.campaign.downtime_periods, pk=period_id)
    context = {"period": period, "writers": Writers(period), "announcement": words.announcement(period)}
    return render_page(request, desk, "story/downtime/period.html", **context)


@allow(Who.GM)
@require_http_methods(["GET", "POST"])
@once
@locking_posts
def edit(request: HttpRequest, campaign_id: str, period_id: int | None = None) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    is_new = period_id is None
    period = _new_period(campaign) if is_new else get_object_or_404(campaign.downtime_periods, pk=period_id)
    form = PeriodForm(period, request.POST if request.method == "POST" else None)
    if form.is_valid() and form.save_unless_changed():
        return redirect("period", campaign_id, period.pk)
    context = {"campaign": campaign, "period": period, "form": form}
    return render(request, "story/downtime/edit.html", context, status=INVALID if form.is_bound else 200)


@allow(Who.GM)
@require_POST
@once
@locking_posts
def delete(request: HttpRequest, campaign_id: str, period_id: int) -> HttpResponse:
    period = get_object_or_404(access.campaign(request, campaign_id).downtime_periods, pk=period_id)
    if period.downtimes.begun().exists() or period.downtimes.exclude(note="").exists():
        messages.error(request, _("Somebody has written in it, so it stays. To close it, move its deadline."))
        return redirect("period", campaign_id, period_id)
    period.delete()
    notify_everyone(period.campaign)
    messages.success(request, _("“%(title)s” is deleted.") % {"title": period})
    return redirect("downtime-queue", campaign_id)


def _new_period(campaign: Campaign) -> DowntimePeriod:
    last = campaign.sessions.first()
    with translation.override(campaign.language):
        title = _("Downtime after session %(number)d") % {"number": last.number} if last else _("Downtime")
    deadline = datetime.combine(timezone.localdate() + USUALLY_OPEN_FOR, time(23, 59), campaign.zone)
    return DowntimePeriod(campaign=campaign, title=title, deadline=deadline)
