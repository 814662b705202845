from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from characters import access, xp
from characters.audiences import Who, allow
from characters.deaths import is_dead
from characters.form_keys import bound_key, once
from characters.forms.purchases import AwardManyForm
from characters.models import Character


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
        return render(request, "set_up/award.html", {"campaign": campaign, "form": form})
    data, occasion = form.cleaned_data, f"by-hand:{bound_key(request)}"
    count = xp.award(data["characters"], data["amount"], occasion, data["reason"], access.gm(request))
    said = ngettext(
        "%(count)d character has had %(xp)+d XP.", "%(count)d characters have had %(xp)+d XP.", count
    )
    messages.success(request, said % {"count": count, "xp": data["amount"]})
    return redirect("set-up", campaign_id)
