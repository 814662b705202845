from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters.accounts import access
from characters.accounts.audiences import Who, allow, takes_large_posts
from characters.common.rates import count_in_minute
from characters.models import Character, Portrait
from characters.sheets.page import redirect_to_sheet, render_sheet
from characters.sheets.portraits import images
from characters.sheets.portraits.forms import PortraitForm

UPLOADS_A_MINUTE = 10


@allow(Who.GM)
@require_POST
def portrait(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    character = access.character(request, campaign_id, character_id)
    if refused := _save(request, character):
        return render_sheet(request, character, "portrait", refused, HTTPStatus.UNPROCESSABLE_ENTITY)
    return redirect_to_sheet(character, closed="portrait")


@allow(Who.GM, Who.MARSHAL, Who.DOOR)
@require_safe
def picture(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    character = access.character(request, campaign_id, character_id)
    if character.kind == Character.Kind.NPC and not character.campaign.viewer_role.runs_play:
        raise Http404
    return _picture(character)


@allow(Who.PLAYER)
@takes_large_posts
def phone_portrait(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    character = access.own_character(request, campaign_id, character_id)
    if request.method == "POST" and _count_upload(character) > UPLOADS_A_MINUTE:
        messages.error(request, _("That is too many changes in a minute. Wait, and try again."))
        return redirect(request.path)
    form = _save(request, character) if request.method == "POST" else PortraitForm()
    if not form:
        return redirect(request.path)
    context = {"campaign": character.campaign, "character": character, "form": form}
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, "sheets/phone_portrait.html", context, status=status)


@allow(Who.PLAYER)
@require_safe
def phone_picture(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    return _picture(access.own_character(request, campaign_id, character_id))


def _save(request: HttpRequest, character: Character) -> PortraitForm | None:
    """Store or remove the portrait. Returns the form if it was refused."""
    form = PortraitForm(request.POST, request.FILES)
    if "remove" in request.POST:
        images.remove(character)
    elif form.is_valid():
        images.store(character, form.cleaned_data["photo"])
        messages.success(request, _("The portrait is saved."))
    else:
        return form
    return None


def jpeg_response(jpeg: bytes | memoryview) -> HttpResponse:
    """Pages add the picture's version to its address, so it can be cached."""
    return HttpResponse(bytes(jpeg), "image/jpeg", headers={"Cache-Control": "private, max-age=86400"})


def _picture(character: Character) -> HttpResponse:
    return jpeg_response(get_object_or_404(Portrait, character=character).jpeg)


def _count_upload(character: Character) -> int:
    return count_in_minute(f"portraits:{character.player_id}")
