from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters import play
from characters.accounts import access, authentication
from characters.accounts.audiences import Who, allow
from characters.accounts.forms import PasswordForm, SignInForm

sign_in = allow(Who.ANYONE)(
    LoginView.as_view(
        template_name="accounts/sign_in.html",
        form_class=SignInForm,
        extra_context={"has_accounts": lambda: User.objects.exists()},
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
    rows = [(campaign, play.sessions.is_running(campaign)) for campaign in access.campaigns(request)]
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
