from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from characters.accounts import access, members
from characters.accounts.audiences import Who, allow
from characters.common import links
from characters.common.htmx import HtmxRequest
from characters.common.refusals import show_refusals
from characters.models import Campaign
from characters.spreadsheets import problems
from characters.spreadsheets.exporting import links_table, roster_table
from characters.spreadsheets.exporting.downloads import download
from characters.spreadsheets.forms import ImportForm
from characters.spreadsheets.guessing import Questions, Topic, question_key
from characters.spreadsheets.planning import summary
from characters.spreadsheets.planning.planner import make_plan
from characters.spreadsheets.saving import applying, undo

PROGRESS_EVERY = 100


@allow(Who.GM)
@require_http_methods(["GET", "HEAD", "POST"])
def import_characters(request: HtmxRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if not form.is_valid():
        return _render_import(request, campaign, form)
    try:
        return _preview_or_apply(request, campaign, form)
    except problems.UnusableFileError as refusal:
        form.add_error(None, str(refusal))
        return _render_import(request, campaign, form)
    finally:
        cache.delete(_progress_key(request, campaign))


@allow(Who.GM)
@never_cache
@require_safe
def import_progress(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Empty while the file is being opened, and from a worker that isn't the one importing."""
    return JsonResponse(cache.get(_progress_key(request, access.campaign(request, campaign_id)), {}))


@allow(Who.GM)
@require_safe
def import_template(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    # Translators: a file's name.
    name = _("%(campaign)s roster template") % {"campaign": campaign}
    return download(name, roster_table.template(campaign), [], request.GET.get("format", "csv"))


@allow(Who.GM)
@require_safe
def export_characters(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    if "format" not in request.GET:
        count, address = campaign.characters.count(), links.for_phones(request, "/")
        context = {"campaign": campaign, "count": count, "address": address}
        return render(request, "spreadsheets/export.html", context)
    # Translators: a file's name.
    name = _("%(campaign)s characters %(date)s") % {"campaign": campaign, "date": timezone.localdate()}
    return download(name, *roster_table.export(campaign), request.GET["format"])


@allow(Who.GM)
@require_safe
def export_links(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    # Translators: a file's name.
    name = _("%(campaign)s players’ links") % {"campaign": campaign}
    members.record_shown(campaign, access.gm(request), campaign.players.values_list("token", flat=True))
    table = links_table.export(campaign, partial(links.for_phones, request))
    return download(name, *table, request.GET.get("format", "csv"))


@allow(Who.GM)
@require_POST
def undo_import(request: HttpRequest, campaign_id: str, import_id: int) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    with show_refusals(request):
        undo.undo_import(campaign, import_id, access.gm(request))
        messages.success(request, _("The import is undone."))
    return redirect("import", campaign_id)


def _preview_or_apply(request: HtmxRequest, campaign: Campaign, form: ImportForm) -> HttpResponse:
    key = _progress_key(request, campaign)
    plan = make_plan(campaign, form.source, form.questions(), partial(_store_progress, key))
    if not form.cleaned_data["apply"]:
        return _render_import(request, campaign, form, plan=plan)
    if plan.problems or plan.fingerprint != form.cleaned_data["apply"]:
        return _render_import(request, campaign, form, plan=plan, stale=True)
    cache.set(key, {"text": _("Saving…")})
    try:
        applying.apply_plan(plan, access.gm(request))
    except applying.StalePlanError:
        plan = make_plan(campaign, form.source, form.questions())
        return _render_import(request, campaign, form, plan=plan, stale=True)
    if plan.next_sheet and request.htmx:
        questions = Questions({question_key(Topic.TAB): plan.next_sheet}, previewed=True)
        with suppress(problems.UnusableFileError):
            following = make_plan(campaign, form.source, questions)
            return _render_import(request, campaign, form, plan=following, imported=plan.summary)
    onward = reverse("import", args=[campaign.public_id], query={"done": 1})
    return HttpResponseClientRedirect(onward) if request.htmx else redirect(onward)


def _render_import(
    request: HtmxRequest, campaign: Campaign, form: ImportForm, **context: Any
) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    last = None if form.is_bound else undo.undoable_import(campaign)
    is_fragment = form.is_bound and request.htmx
    context |= {
        "campaign": campaign,
        "form": form,
        "headings": roster_table.template(campaign),
        "example": campaign.system.example_level,
        "max_bytes": problems.MAX_BYTES,
        "too_large": problems.TOO_LARGE,
        "last_import": last,
        "last_summary": last and summary.in_readers_language(last.summary),
        "is_done": "done" in request.GET,
    }
    template = "spreadsheets/parts/preview.html" if is_fragment else "spreadsheets/import.html"
    return render(request, template, context, status=HTTPStatus.CONFLICT if "stale" in context else status)


def _progress_key(request: HttpRequest, campaign: Campaign) -> str:
    return f"import:{campaign.pk}:{request.user.pk}"


def _store_progress(key: str, done: int, total: int) -> None:
    if done % PROGRESS_EVERY == 0:
        text = ngettext("Checked %(done)d of %(total)d row…", "Checked %(done)d of %(total)d rows…", total)
        cache.set(key, {"text": text % {"done": done, "total": total}, "fraction": done / total})
