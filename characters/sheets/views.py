from http import HTTPStatus

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.campaigns.edits import after_edit
from characters.common.form_keys import once
from characters.common.refusals import RefusedError, cleaned_or_refuse, show_refusals
from characters.models import Character
from characters.players import player_names
from characters.sheets import lifecycle
from characters.sheets.first_characters import SkillsAndWeaponsForm
from characters.sheets.forms import CopyNpcForm, NewCharacterForm, SetDeadForm
from characters.sheets.page import OTHER_EDITORS, PART_FORMS, redirect_to_sheet, render_sheet
from characters.sheets.portraits.forms import PortraitForm


@allow(Who.GM)
@require_safe
def sheet(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    character, part = access.character(request, campaign_id, character_id), request.GET.get("edit", "")
    if part in PART_FORMS and PART_FORMS[part].applies_to(character):
        return render_sheet(request, character, part, PART_FORMS[part](character))
    if part in OTHER_EDITORS:
        return render_sheet(request, character, part, PortraitForm() if part == "portrait" else None)
    return render_sheet(request, character)


@allow(Who.GM)
@require_POST
@once
@transaction.atomic
def edit(request: HttpRequest, campaign_id: str, character_id: int, part: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    campaign.lock()
    character = access.character(request, campaign_id, character_id)
    if part not in PART_FORMS or not PART_FORMS[part].applies_to(character):
        raise Http404
    form = PART_FORMS[part](character, request.POST)
    if not form.is_valid():
        return render_sheet(request, character, part, form, HTTPStatus.UNPROCESSABLE_ENTITY)
    form.save()
    after_edit(campaign, access.gm(request), only=[character.pk])
    return redirect_to_sheet(character, closed=part)


@allow(Who.GM)
@once
def new_character(request: HttpRequest, campaign_id: str, player_id: int | None = None) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    player = get_object_or_404(campaign.players, pk=player_id) if player_id is not None else None
    posted = request.POST if request.method == "POST" else None
    form = NewCharacterForm(posted, campaign, player)
    holdings = SkillsAndWeaponsForm(posted, campaign) if "several" in request.GET else None
    if form.is_valid() and (not holdings or holdings.is_valid()):
        data, spends_xp = form.cleaned_data, "spend_xp" in request.POST and campaign.system.has_xp
        kind = Character.Kind.NPC if data.get("is_npc") else Character.Kind.PC
        character = Character(campaign=campaign, player=player, name=data["name"], kind=kind)
        try:
            with transaction.atomic():
                campaign.lock()
                if not player:
                    player_names.assign(character, data["player_name"])
                xp, replaces = campaign.starting_xp if spends_xp else 0, data.get("replaces", ())
                lifecycle.create(character, xp, access.gm(request), replaces, in_creation=spends_xp)
                if holdings:
                    holdings.save(character)
                    after_edit(campaign, access.gm(request), only=[character.pk])
        except RefusedError as refusal:
            form.add_error("name", str(refusal))
        else:
            if holdings and not spends_xp:
                return redirect(request.get_full_path())
            return redirect("spend-xp" if spends_xp else "character", campaign_id, character.pk)
    context = {"campaign": campaign, "player": player, "form": form}
    if holdings:
        added = campaign.characters.active().order_by("pk")
        return render(
            request, "sheets/first_characters.html", context | {"holdings": holdings, "added": added}
        )
    return render(request, "sheets/new_character.html", context)


@allow(Who.GM)
@require_POST
@once
def copy_npc(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    character = access.character(request, campaign_id, character_id)
    with show_refusals(request):
        name = cleaned_or_refuse(CopyNpcForm(request.POST))["name"]
        copy = lifecycle.copy_npc(character, name, access.gm(request))
        messages.success(request, _("This is the copy, %(name)s.") % {"name": copy})
        return redirect_to_sheet(copy)
    return redirect_to_sheet(character, edit="copy")


@allow(Who.GM)
@require_POST
@once
def set_retired(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    character = access.character(request, campaign_id, character_id)
    lifecycle.set_retired(character, "retired" in request.POST, access.gm(request))
    message = _("%(name)s has retired.") if character.retired else _("%(name)s is out of retirement.")
    messages.success(request, message % {"name": character})
    return redirect_to_sheet(character)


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
        return redirect_to_sheet(character, closed="death")
    return redirect_to_sheet(character, edit="death")


@allow(Who.GM)
@require_POST
@once
def delete(request: HttpRequest, campaign_id: str, character_id: int) -> HttpResponse:
    character = access.character(request, campaign_id, character_id)
    with show_refusals(request):
        lifecycle.delete(character, access.gm(request))
        messages.success(request, _("%(name)s is deleted.") % {"name": character})
        return redirect("characters", campaign_id)
    return redirect_to_sheet(character)
