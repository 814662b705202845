"""Signing in, a campaign's members and invitations, and pairing a GM's phone by a QR code."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from characters import play
from characters.accounts import access, authentication, members, withdrawals
from characters.accounts.audiences import Who, allow, works_when_read_only
from characters.accounts.forms import InvitationForm, MemberRoleForm, NewAccountForm, PasswordForm, SignInForm
from characters.campaigns import club_words
from characters.common import links
from characters.common.form_keys import once
from characters.common.refusals import cleaned_or_refuse, show_refusals
from characters.models import Invitation, Pairing
from characters.players import player_links

sign_in = allow(Who.ANYONE)(
    LoginView.as_view(
        template_name="accounts/sign_in.html",
        form_class=SignInForm,
        extra_context={"has_accounts": lambda: User.objects.filter(is_active=True).exists()},
    )
)


@allow(Who.ANYONE)
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    authentication.sign_out(request)
    return redirect("sign-in")


@allow(Who.ACCOUNT)
def home(request: HttpRequest) -> HttpResponse:
    """Most GMs run only one campaign, so send them straight to its desk."""
    found = access.campaigns(request)[:2]
    if not found and access.gm(request).is_superuser:
        return redirect("new-campaign")
    return redirect("desk", found[0].public_id) if len(found) == 1 else redirect("campaigns")


@allow(Who.ACCOUNT)
def campaign_list(request: HttpRequest) -> HttpResponse:
    campaigns = access.campaigns(request).select_related("trip")
    rows = [(campaign, play.sessions.is_running(campaign)) for campaign in campaigns]
    return render(request, "accounts/campaigns.html", {"campaigns": rows})


@allow(Who.ACCOUNT)
def change_password(request: HttpRequest) -> HttpResponse:
    user = access.gm(request)
    form = PasswordForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        authentication.save_password(form.save(commit=False), spared=authentication.current_pairing(request))
        update_session_auth_hash(request, user)
        play.live_pages.disconnect(user)
        messages.success(request, _("Your password is changed, and your other devices are signed out."))
        return redirect("campaigns")
    return render(request, "accounts/password.html", {"form": form})


@allow(Who.GM)
@once
def member_list(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, user = access.campaign(request, campaign_id), access.gm(request)
    new = Invitation(campaign=campaign, made_by=user)
    form = InvitationForm(request.POST if request.method == "POST" else None, instance=new)
    if form.is_valid():
        form.save()
        return redirect("gms", campaign_id)
    invitations = Invitation.unexpired().filter(campaign=campaign).select_related("made_by")
    context = {
        "campaign": campaign,
        "form": form,
        "new_cards": player_links.needing_cards(campaign),
        "administrators": User.objects.filter(is_superuser=True),
        "members": campaign.members.filter(user__is_superuser=False).select_related("user").order_by("pk"),
        # Only the GM who made a link sees it, so a GM who is removed knows no link that still works.
        "invitations": [
            (invitation, _invitation_link(request, invitation) if invitation.made_by == user else None)
            for invitation in invitations.order_by("-pk")
        ],
    }
    return render(request, "accounts/members.html", context)


@allow(Who.GM)
@require_POST
@once
def revoke_invitation(request: HttpRequest, campaign_id: str, invitation_id: int) -> HttpResponse:
    invitations = access.campaign(request, campaign_id).invitations
    if not withdrawals.delete_and_record(invitations.filter(pk=invitation_id)):
        raise Http404
    messages.success(request, _("That invitation no longer works."))
    return redirect("gms", campaign_id)


@allow(Who.GM)
@require_POST
def remove_member(request: HttpRequest, campaign_id: str, member_id: int) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    member = campaign.members.filter(pk=member_id, user__is_superuser=False).first()
    if not member:
        return _already_removed(request, campaign_id)
    replaced = members.remove(member)
    messages.success(request, _("%(name)s has no more access to this campaign.") % {"name": member})
    _report_replaced_links(request, replaced)
    return redirect("campaigns") if member.user == request.user else redirect("gms", campaign_id)


@allow(Who.GM)
@require_POST
def change_role(request: HttpRequest, campaign_id: str, member_id: int) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    member = campaign.members.filter(pk=member_id, user__is_superuser=False).first()
    if not member:
        return _already_removed(request, campaign_id)
    with show_refusals(request):
        role = cleaned_or_refuse(MemberRoleForm(campaign, request.POST))["role"]
        replaced = members.change_role(member, role)
        done = _("%(name)s has a new role: %(role)s.")
        messages.success(request, done % {"name": member, "role": role.label})
        _report_replaced_links(request, replaced)
        if member.user == request.user and not role.sets_up:
            return redirect("desk", campaign_id)
    return redirect("gms", campaign_id)


@allow(Who.ANYONE)
def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.unexpired().filter(token=token).first()
    if not invitation:
        return _used_invitation(request)
    campaign = invitation.campaign
    club_words.activate(campaign.club_words)
    user = request.user if isinstance(request.user, User) else None
    # The GM who made the invitation may open the link to test it. That must not use the invitation.
    member = bool(user) and access.campaigns(request).contains(campaign)
    form = NewAccountForm(request.POST if request.method == "POST" and not user else None)
    if request.method == "POST" and not member and (user or form.is_valid()):
        joiner = user or form.save(commit=False)
        if not members.accept_invitation(invitation, joiner):
            return _used_invitation(request)
        if not user:
            authentication.sign_in(request, joiner)
        return redirect("desk", campaign.public_id)
    return render(
        request, "accounts/accept_invitation.html", {"invitation": invitation, "form": form, "member": member}
    )


def _already_removed(request: HttpRequest, campaign_id: str) -> HttpResponse:
    messages.info(request, _("They have been removed already."))
    return redirect("gms", campaign_id)


def _report_replaced_links(request: HttpRequest, replaced: members.ReplacedLinks) -> None:
    if replaced.players:
        message = ngettext(
            "They had seen %(count)d player’s code, so it is replaced. That player’s phone stays signed in.",
            "They had seen %(count)d players’ codes, so those are replaced. Players’ phones stay signed in.",
            replaced.players,
        )
        messages.warning(request, message % {"count": replaced.players})
    if replaced.sheets_closed:
        message = _("They are also signed out of these players’ sheets: %(names)s.")
        messages.warning(request, message % {"names": ", ".join(replaced.sheets_closed)})
    if replaced.wall:
        messages.warning(request, _("They had seen the wall’s link, so it is replaced. Open the wall again."))
    if replaced.join_link:
        messages.warning(request, _("They had seen the join link, so it is replaced. Share the new one."))


def _invitation_link(request: HttpRequest, invitation: Invitation) -> dict[str, str]:
    url = links.for_phones(request, reverse("join", args=[invitation.token]))
    return {"url": url, "qr": links.qr_code(url, _("QR code of the invitation"))}


def _used_invitation(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/used_invitation.html", status=404)


@works_when_read_only
@allow(Who.CREW)
@once
def pairing_list(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, user = access.campaign(request, campaign_id), access.gm(request)
    if request.method == "POST":
        authentication.new_pairing_code(user, campaign)
        return redirect("pairings", campaign_id)
    code = Pairing.waiting().filter(user=user, campaign=campaign).first()
    if "waiting" in request.GET:
        # The page polls until its code is used or expires, and then reloads to show the result.
        still = code and str(code.pk) == request.GET["waiting"]
        return HttpResponse(status=204) if still else HttpResponseClientRefresh()
    url = links.for_phones(request, reverse("pair", args=[code.token])) if code else ""
    context = {
        "campaign": campaign,
        "code": code,
        "url": url,
        "qr": url and links.qr_code(url, _("QR code that pairs a phone")),
        "pairings": user.pairings.exclude(paired_at=None).order_by("-paired_at"),
        "this_one": authentication.current_pairing(request).first(),
    }
    return render(request, "accounts/pairings.html", context)


@works_when_read_only
@allow(Who.CREW)
@require_POST
@once
def end_pairing(request: HttpRequest, campaign_id: str, pairing_id: int) -> HttpResponse:
    user = access.gm(request)
    pairing = get_object_or_404(user.pairings, pk=pairing_id)
    withdrawals.delete_and_record(user.pairings.filter(pk=pairing.pk))
    if pairing.paired_at:
        play.live_pages.disconnect(user)
        messages.success(request, _("That phone is signed out."))
    return redirect("pairings", campaign_id)


@allow(Who.ANYONE)
def pair(request: HttpRequest, token: str) -> HttpResponse:
    pairing = Pairing.waiting().filter(token=token).first()
    # Pairing needs a POST, because a camera app may fetch the link just to preview it.
    if pairing and request.method != "POST":
        return render(request, "accounts/pair.html", {"pairing": pairing})
    if pairing and authentication.pair_phone(request, pairing):
        return redirect("desk", pairing.campaign.public_id)
    return render(request, "accounts/used_code.html", status=404)
