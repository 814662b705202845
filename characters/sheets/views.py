from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.catalogue import factions
from characters.common.form_keys import once
from characters.common.refusals import RefusedError, cleaned_or_refuse, show_refusals
from characters.models import Character
from characters.players import player_names
from characters.sheets import lifecycle
from characters.sheets.admin.forms import draft_sheet
from characters.sheets.forms import CopyNpcForm, NewCharacterForm, SetDeadForm


@allow(Who.GM)
@once
def new_character(request: HttpRequest, campaign_id: str, player_id: int | None = None) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    player = get_object_or_404(campaign.players, pk=player_id) if player_id is not None else None
    form = NewCharacterForm(request.POST if request.method == "POST" else None, campaign, player)
    if form.is_valid():
        data = form.cleaned_data
        character = Character(campaign=campaign, player=player, name=data["name"], species=data["species"])
        character.faction = factions.find(campaign, data["faction"])
        try:
            with transaction.atomic():
                campaign.lock()
                if not player:
                    player_names.assign(character, data["player_name"])
                lifecycle.create(
                    character, data.get("opening_xp", 0), access.gm(request), data.get("replaces", ())
                )
        except RefusedError as refusal:
            form.add_error("name", str(refusal))
        else:
            if character.in_creation:
                return redirect("builder", campaign_id, character.pk)
            return _redirect_to_sheet(character)
    return render(
        request, "sheets/new_character.html", {"campaign": campaign, "player": player, "form": form}
    )


@allow(Who.GM)
@require_POST
def draft_totals(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Defence and maximum Health as the character form now stands. It saves nothing."""
    campaign = access.campaign(request, campaign_id)
    context = {"campaign": campaign, "sheet": draft_sheet(campaign, request.POST)}
    return render(request, "sheets/parts/totals.html", context)


@allow(Who.GM)
@require_POST
@once
def copy_npc(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    character = access.character(request, campaign_id, character_id)
    with show_refusals(request):
        # The character's own form, which has a `name` too, calls it `copy_name`.
        form = CopyNpcForm({"name": request.POST.get("copy_name", request.POST.get("name"))})
        character = lifecycle.copy_npc(character, cleaned_or_refuse(form)["name"], access.gm(request))
        messages.success(request, _("This is the copy, %(name)s.") % {"name": character})
    return _redirect_to_sheet(character)


@allow(Who.GM)
@require_POST
@once
def set_retired(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    character = access.character(request, campaign_id, character_id)
    lifecycle.set_retired(character, "retired" in request.POST, access.gm(request))
    message = _("%(name)s has retired.") if character.retired else _("%(name)s is out of retirement.")
    messages.success(request, message % {"name": character})
    return _redirect_to_sheet(character)


@allow(Who.GM)
@require_POST
@once
def set_dead(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    character = access.character(request, campaign_id, character_id)
    with show_refusals(request):
        data = cleaned_or_refuse(SetDeadForm(request.POST))
        lifecycle.set_dead(character, data["dead"], data["reason"], access.gm(request))
        message = _("%(name)s is dead.") if character.dead else _("%(name)s is alive again.")
        messages.success(request, message % {"name": character})
    return _redirect_to_sheet(character)


def _redirect_to_sheet(character: Character) -> HttpResponse:
    return redirect("admin:characters_character_change", character.pk)
