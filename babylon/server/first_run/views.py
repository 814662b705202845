from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from babylon.backups import archive, checks, create
from babylon.backups.backup_folder import Reason
from babylon.backups.restore import restore_backup
from babylon.installation import environment
from babylon.installation.errors import UserError
from babylon.server.first_run import link
from babylon.server.first_run.forms import RestoreForm
from characters.accounts import authentication
from characters.accounts.audiences import Who, allow
from characters.accounts.forms import NewAccountForm


@allow(Who.ANYONE)
def make_account(request: HttpRequest, token: str) -> HttpResponse:
    with link.claim(token):
        form = NewAccountForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            form.instance.is_superuser = form.instance.is_staff = True
            authentication.sign_in(request, form.save())
            return redirect("home")
    return render(request, "server/first_run/make_account.html", {"form": form, "token": token})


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
