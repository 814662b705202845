"""The join link: a new player's pages, and the GMs' list of applications."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters import access, applications, links, members, tokens
from characters.audiences import Who, allow, takes_large_posts
from characters.edits import RefusedError
from characters.form_keys import digest
from characters.forms.joining import ApplicationForm, ApprovalForm, KeyForm
from characters.forms.purchases import AnswerForm
from characters.htmx import HtmxRequest
from characters.models import Application
from characters.views.feedback import cleaned, page_or_part, refusals_shown, unchanged


@allow(Who.GUEST)
@takes_large_posts
def apply(request: HtmxRequest, token: str) -> HttpResponse:
    campaign = access.joining(token)
    form, keyed = ApplicationForm(request.POST or None, campaign), KeyForm(request.POST)
    key = keyed.cleaned_data["key"] if keyed.is_valid() else tokens.secret()
    context = {"campaign": campaign, "form": form, "key": key}
    is_valid = form.is_valid()
    if request.htmx:
        return render(request, "joining/apply.html#spending", context)
    if is_valid:
        # It is as secret as the key, and differs for a second applicant who has pressed Back.
        own_token = digest(request) if keyed.is_valid() else key
        try:
            applications.send(campaign, own_token, form.answers, request.META.get("REMOTE_ADDR", ""))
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
    return page_or_part(request, "set_up/applications.html", context)


@allow(Who.GM)
@require_POST
def set_link(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    with refusals_shown(request), unchanged(campaign, "join_token", request.POST.get("shown")):
        applications.set_open(campaign, "open" in request.POST)
    return redirect("applications", campaign_id)


@allow(Who.GM)
@require_POST
def approve(request: HttpRequest, campaign_id: str, application_id: int) -> HttpResponse:
    found = get_object_or_404(access.campaign(request, campaign_id).applications, pk=application_id)
    with refusals_shown(request):
        player = applications.approve(found, access.gm(request), cleaned(ApprovalForm(request.POST)))
        messages.success(
            request, _("%(name)s has joined. Their page now opens their sheet.") % {"name": player}
        )
    return redirect("applications", campaign_id)


@allow(Who.GM)
@require_POST
def decline(request: HttpRequest, campaign_id: str, application_id: int) -> HttpResponse:
    found = get_object_or_404(access.campaign(request, campaign_id).applications, pk=application_id)
    with refusals_shown(request):
        applications.decline(found, cleaned(AnswerForm(request.POST))["answer"])
        messages.success(request, _("Declined. What they sent is deleted."))
    return redirect("applications", campaign_id)
