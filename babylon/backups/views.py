from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache

from babylon.backups import backup_folder, create
from babylon.installation import database, environment
from characters.accounts.audiences import Who, allow


@allow(Who.ADMINISTRATOR)
def list_backups(request: HttpRequest) -> HttpResponse:
    folder = environment.data_folder().backups
    return render(
        request, "backups/list.html", {"folder": folder, "backups": backup_folder.list_backups(folder)}
    )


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
