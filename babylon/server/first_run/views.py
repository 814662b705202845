from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from babylon.backups import archive, checks, create
from babylon.backups.backup_folder import Reason
from babylon.backups.restore import restore_backup
from babylon.hand_over import progress
from babylon.hand_over.forms import TakeOverForm
from babylon.installation import environment
from babylon.installation.errors import UserError
from babylon.server.first_run import link
from babylon.server.first_run.forms import FirstAccountForm, RestoreForm
from characters.accounts import authentication
from characters.accounts.audiences import Who, allow
from characters.accounts.roles import CrewRole
from characters.models import Campaign, Trip


@allow(Who.ANYONE)
def make_account(request: HttpRequest, token: str) -> HttpResponse:
    with link.claim(token):
        form = FirstAccountForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            authentication.sign_in(request, form.save())
            opened = Campaign.objects.filter(trip__stage=Trip.Stage.IN_HALL).first()
            return redirect("hand-over", opened.public_id) if opened else redirect("home")
    gms = User.objects.filter(memberships__role=CrewRole.GM).distinct().order_by("username")
    return render(request, "server/first_run/make_account.html", {"form": form, "token": token, "gms": gms})


@allow(Who.ANYONE)
def open_campaign(request: HttpRequest, token: str) -> HttpResponse:
    with link.claim(token):
        form = TakeOverForm(request.POST, request.FILES) if request.method == "POST" else TakeOverForm()
        if arrival := form.take_over(None):
            messages.success(request, arrival.message)
            return redirect("first-run", token)
    context = {"form": form, "token": token, "progress": reverse("first-run-progress", args=[token])}
    return render(request, "hand_over/open.html", context)


@allow(Who.ANYONE)
@never_cache
def show_progress(request: HttpRequest, token: str) -> HttpResponse:
    link.require_token(token)
    return JsonResponse(progress.read(None))


@allow(Who.ANYONE)
def restore(request: HttpRequest, token: str) -> HttpResponse:
    with link.claim(token):
        form = RestoreForm(request.POST, request.FILES) if request.method == "POST" else RestoreForm()
        if form.is_valid():
            try:
                with (
                    environment.data_folder().scratch() as scratch,
                    archive.unpack(form.cleaned_data["backup"], scratch) as backup,
                ):
                    checks.check_backup(backup)
                    # There is no account, but `babylon import` may have made a campaign.
                    create.add_backup_to_folder(Reason.RESTORE)
                    restore_backup(backup)
            except UserError as error:
                form.add_error("backup", str(error))
            else:
                messages.success(request, _("Restored. Sign in with the name and password that you had."))
                return redirect("sign-in")
    return render(request, "server/first_run/restore.html", {"form": form, "token": token})
