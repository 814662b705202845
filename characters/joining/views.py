"""The join link: a new player's pages, and the GMs' list of applications."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.accounts import access, members
from characters.accounts.audiences import Who, allow, takes_large_posts
from characters.campaigns.edits import require_same_token
from characters.common import links, tokens
from characters.common.form_keys import post_digest
from characters.common.htmx import HtmxRequest, render_page_or_partial
from characters.common.refusals import RefusedError, cleaned_or_refuse, show_refusals
from characters.joining import applications
from characters.joining.forms import ApplicationForm, ApprovalForm, KeyForm
from characters.models import Application
from characters.xp.forms import DeclineForm


@allow(Who.GUEST)
@takes_large_posts
def apply(request: HtmxRequest, token: str) -> HttpResponse:
    campaign = access.campaign_by_join_token(token)
    form, keyed = ApplicationForm(request.POST or None, campaign), KeyForm(request.POST)
    key = keyed.cleaned_data["key"] if keyed.is_valid() else tokens.secret()
    context = {"campaign": campaign, "form": form, "key": key}
    is_valid = form.is_valid()
    if request.htmx:
        return render(request, "joining/apply.html#spending", context)
    if is_valid:
        # It is as secret as the key, and differs for a second applicant who has pressed Back.
        own_token = post_digest(request) if keyed.is_valid() else key
        try:
            applications.submit(campaign, own_token, form.answers, request.META.get("REMOTE_ADDR", ""))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
            return render(request, "joining/apply.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
        return redirect("application", own_token)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, "joining/apply.html", context, status=status)


@allow(Who.GUEST)
@require_safe
@never_cache
def application(request: HttpRequest, token: str) -> HttpResponse:
    found = get_object_or_404(Application.objects.select_related("campaign", "player"), token=token)
    return render(request, "joining/application.html", {"application": found})


@allow(Who.GM)
@require_safe
def queue(request: HtmxRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    waiting = [(each, ApplicationForm(each.answers, campaign)) for each in applications.waiting(campaign)]
    context = {"campaign": campaign, "waiting": [(each, form, form.problems) for each, form in waiting]}
    if campaign.join_token and not request.htmx:
        members.record_shown(campaign, access.gm(request), [campaign.join_token])
        link = links.for_phones(request, reverse("apply", args=[campaign.join_token]))
        context |= {"link": link, "qr_code": links.qr_code(link, _("The join link"))}
    return render_page_or_partial(request, "joining/queue.html", context, has_queue=True)


@allow(Who.GM)
@require_POST
def set_link(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    with show_refusals(request), require_same_token(campaign, "join_token", request.POST.get("shown")):
        applications.set_open(campaign, "open" in request.POST)
    return redirect("applications", campaign_id)


@allow(Who.GM)
@require_POST
def approve(request: HttpRequest, campaign_id: str, application_id: int) -> HttpResponse:
    found = get_object_or_404(access.campaign(request, campaign_id).applications, pk=application_id)
    with show_refusals(request):
        player = applications.approve(
            found, access.gm(request), cleaned_or_refuse(ApprovalForm(request.POST))
        )
        messages.success(
            request, _("%(name)s has joined. Their page now opens their sheet.") % {"name": player}
        )
    return redirect("applications", campaign_id)


@allow(Who.GM)
@require_POST
def decline(request: HttpRequest, campaign_id: str, application_id: int) -> HttpResponse:
    found = get_object_or_404(access.campaign(request, campaign_id).applications, pk=application_id)
    with show_refusals(request):
        applications.decline(found, cleaned_or_refuse(DeclineForm(request.POST))["answer"])
        messages.success(request, _("Declined. What they sent is deleted."))
    return redirect("applications", campaign_id)
