from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from babylon.backups import backup_folder, create
from babylon.installation import database, environment
from characters.accounts import access
from characters.accounts.audiences import Who, allow


@allow(Who.ADMINISTRATOR)
def list_backups(request: HttpRequest) -> HttpResponse:
    """Opened from a campaign's Settings, it keeps that campaign's bar."""
    folder, campaign_id = environment.data_folder().backups, slugify(request.GET.get("campaign", ""))
    campaign = access.campaign(request, campaign_id) if campaign_id else None
    context = {"campaign": campaign, "folder": folder, "backups": backup_folder.list_backups(folder)}
    return render(request, "backups/list.html", context)


@allow(Who.ADMINISTRATOR)
@never_cache
def download_new(request: HttpRequest) -> HttpResponse:
    database.check_data()
    with environment.data_folder().scratch() as scratch:
        file = scratch / backup_folder.new_name(backup_folder.Reason.BY_HAND)
        create.write_backup(file)
        return _attachment(file)


@allow(Who.ADMINISTRATOR)
@never_cache
def download_stored(request: HttpRequest, name: str) -> HttpResponse:
    for backup in backup_folder.list_backups(environment.data_folder().backups):
        if backup.path.stem == name:
            return _attachment(backup.path)
    raise Http404


def _attachment(file: Path) -> HttpResponse:
    # Not a FileResponse: under ASGI that also reads the whole file, and gives a warning. It would also keep
    # the file open, and Windows can't delete an open file.
    disposition = content_disposition_header(as_attachment=True, filename=file.name)
    return HttpResponse(file.read_bytes(), "application/zip", headers={"Content-Disposition": disposition})
