from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from characters.accounts import access
from characters.accounts.audiences import Who, allow
from characters.common.form_keys import once, submission_key
from characters.models import Character
from characters.sheets.deaths import is_dead
from characters.xp import ledger
from characters.xp.forms import AwardManyForm


@allow(Who.GM)
@once
def award_many(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    if not campaign.system.has_xp:
        raise Http404
    pcs = campaign.characters.active().filter(kind=Character.Kind.PC) if "pcs" in request.GET else ()
    ticked = [character.pk for character in pcs if not is_dead(character)]
    form = AwardManyForm(request.POST if request.method == "POST" else None, campaign, ticked)
    if not form.is_valid():
        return render(request, "xp/award.html", {"campaign": campaign, "form": form})
    data, occasion = form.cleaned_data, f"by-hand:{submission_key(request)}"
    count = ledger.award(data["characters"], data["amount"], occasion, data["reason"], access.gm(request))
    message = ngettext(
        "%(count)d character has had %(xp)+d XP.", "%(count)d characters have had %(xp)+d XP.", count
    )
    messages.success(request, message % {"count": count, "xp": data["amount"]})
    return redirect("set-up", campaign_id)
