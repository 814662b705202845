"""A new player's pages: the join link, and their own application."""

from hashlib import sha256
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from characters.accounts import access
from characters.accounts.audiences import Who, allow, takes_large_posts, works_when_read_only
from characters.common import tokens
from characters.common.form_keys import act_once
from characters.common.htmx import HtmxRequest
from characters.common.rates import count_in_minute
from characters.common.refusals import RefusedError, cleaned_or_refuse, show_refusals
from characters.common.text import fold_name
from characters.joining import applications, cookies
from characters.joining.forms import ApplicationForm, KeyForm, VersionForm
from characters.models import Application, Campaign
from characters.sheets.portraits.views import jpeg_response

SENDS_A_MINUTE = 20
NAME_FIELDS = ("player_name", "name")


@allow(Who.GUEST)
@takes_large_posts
def apply(request: HtmxRequest, token: str) -> HttpResponse:
    campaign = access.campaign_by_join_token(request, token)
    keyed = KeyForm(request.POST)
    key = keyed.cleaned_data["key"] if keyed.is_valid() else tokens.secret()
    earlier = cookies.remembered(request, campaign)
    form = _posted_form(request, campaign) if request.method == "POST" else ApplicationForm(None, campaign)
    if not form.is_valid() or request.htmx:
        return _render_form(request, form, key=key, earlier=earlier)
    own_token = _own_token(campaign, key, form)
    is_meant_as_new = "another" in request.POST or campaign.applications.filter(token=own_token).exists()
    if not is_meant_as_new and (similar := _sharing_a_name(earlier, form)):
        return _render_form(request, form, HTTPStatus.CONFLICT, key=key, similar=similar)
    try:
        return _submit(request, own_token, form)
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        is_full = isinstance(refusal, applications.NoRoomError)
        status = HTTPStatus.TOO_MANY_REQUESTS if is_full else HTTPStatus.CONFLICT
        return _render_form(request, form, status, key=key, earlier=earlier)


@allow(Who.GUEST)
@require_safe
@never_cache
def application(request: HtmxRequest, token: str) -> HttpResponse:
    found = access.application_by_token(request, token)
    if request.htmx:
        is_current = request.GET.get("version") == str(found.version)
        return HttpResponse(status=HTTPStatus.NO_CONTENT) if is_current else HttpResponseClientRefresh()
    context = {"application": found, "form": ApplicationForm.as_sent(found) if found.is_open else None}
    return render(request, "joining/application.html", context)


@allow(Who.GUEST)
@takes_large_posts
@never_cache
def edit(request: HtmxRequest, token: str) -> HttpResponse:
    found = access.application_by_token(request, token)
    if request.method != "POST":
        if not found.is_open:
            return redirect("application", token)
        return _render_form(request, ApplicationForm.as_sent(found), HTTPStatus.OK, application=found)
    form = _posted_form(request, found.campaign)
    if not form.is_valid() or request.htmx:
        return _render_form(request, form, application=found)
    try:
        applications.revise(found, form, cleaned_or_refuse(VersionForm(request.POST))["version"])
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        return _render_form(request, form, HTTPStatus.CONFLICT, application=found)
    return redirect("application", token)


@allow(Who.GUEST)
@require_POST
def withdraw(request: HttpRequest, token: str) -> HttpResponse:
    found = access.application_by_token(request, token)
    with show_refusals(request):
        applications.withdraw(found)
        response = redirect("application-withdrawn")
        cookies.forget(response, found)
        return response
    return redirect("application", token)


@allow(Who.GUEST)
@require_safe
def withdrawn(request: HttpRequest) -> HttpResponse:
    return render(request, "joining/withdrawn.html")


@works_when_read_only
@allow(Who.GUEST)
@require_POST
def forget(request: HttpRequest, token: str) -> HttpResponse:
    response = redirect("application", token)
    cookies.forget(response, access.application_by_token(request, token))
    messages.success(request, _("The join link no longer leads here in this browser. Keep this address."))
    return response


@allow(Who.GUEST)
@require_safe
def picture(request: HttpRequest, token: str) -> HttpResponse:
    if not (jpeg := access.application_by_token(request, token).portrait):
        raise Http404
    return jpeg_response(jpeg)


def _submit(request: HttpRequest, token: str, form: ApplicationForm) -> HttpResponse:
    campaign, address = form.campaign, request.META.get("REMOTE_ADDR", "")
    with_token = campaign.applications.filter(token=token)
    # Checked before the lock too, so that a flood never makes a GM's tap wait.
    if not with_token.exists():
        applications.require_room(campaign, address)

    def submit() -> HttpResponse:
        applications.submit(campaign, token, form, address)
        return redirect("application", token)

    # Not `@once`, which would hold the write lock while a picture is read.
    response = act_once(request, submit)
    if not (sent := with_token.first()):
        return redirect("application-withdrawn")
    cookies.remember(request, response, sent)
    return response


def _posted_form(request: HtmxRequest, campaign: Campaign) -> ApplicationForm:
    """Sending is limited, because anyone with the link can, and a picture is costly to read."""
    if request.htmx:
        return ApplicationForm(request.POST, campaign)
    key = f"applications:{campaign.public_id}:{request.META.get('REMOTE_ADDR', '')}"
    if count_in_minute(key) <= SENDS_A_MINUTE:
        return ApplicationForm(request.POST, campaign, request.FILES)
    form = ApplicationForm(request.POST, campaign)
    form.add_error(None, _("That is too many changes in a minute. Wait, and try again."))
    return form


def _render_form(
    request: HtmxRequest, form: ApplicationForm, status: HTTPStatus | None = None, **context: Any
) -> HttpResponse:
    context |= {"campaign": form.campaign, "form": form}
    if request.htmx:
        return render(request, "joining/apply.html#spending", context)
    status = status or (HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK)
    return render(request, "joining/apply.html", context, status=status)


def _own_token(campaign: Campaign, key: str, form: ApplicationForm) -> str:
    """As secret as the key. It differs for a second applicant who has pressed Back, and has the same key."""
    names = (fold_name(form.answers[field]) for field in NAME_FIELDS)
    return sha256(repr((campaign.public_id, key, *names)).encode()).hexdigest()[:32]


def _sharing_a_name(earlier: list[Application], form: ApplicationForm) -> Application | None:
    for each in reversed(earlier):
        if each.is_open and any(
            fold_name(each.answers[n]) == fold_name(form.answers[n]) for n in NAME_FIELDS
        ):
            return each
    return None
