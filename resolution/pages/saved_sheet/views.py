"""Neither view writes anything, so both work on a read-only campaign."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.spreadsheets.exporting import downloads
from resolution.pages.saved_sheet import archive
from resolution.pages.saved_sheet.files import SheetWriter, dated_name


@allow(Who.PLAYER)
@gzip_page
@require_GET
def own_sheet(request: HttpRequest, campaign_id: str) -> HttpResponse:
    player = access.player(request, campaign_id)
    file = SheetWriter(player.campaign).file_for(player)
    return downloads.attachment(file.name, "html", file.content, "text/html; charset=utf-8")


@allow(Who.GM)
@require_GET
@never_cache
def all_sheets(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    campaign = access.campaign(request, campaign_id)
    players = list(campaign.players.exclude(characters=None).values_list("pk", flat=True))
    if not players:
        messages.warning(request, _("No character has a player yet. Give each one a player on their page."))
        return redirect("export", campaign_id)
    name = dated_name(_("Sheets of %(campaign)s") % {"campaign": campaign})
    return archive.UnbufferedResponse(
        archive.zipped(SheetWriter(campaign).files_for(players)),
        content_type="application/zip",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.zip")},
    )
