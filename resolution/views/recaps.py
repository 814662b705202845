from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_POST

from characters.accounts.audiences import Who, allow
from resolution.history import picture
from resolution.history.awards import Award, AwardForm
from resolution.history.recap import Recap
from resolution.screens.desk import Desk
from resolution.views.taps import INVALID


@allow(Who.GM, Who.MARSHAL)
@gzip_page
@require_GET
def recap(request: HttpRequest, campaign_id: str, number: int, for_players: bool = False) -> HttpResponse:
    read = Desk.enter(request, campaign_id, number)
    if for_players:
        return render(request, "history/players_recap.html", _retold(read, for_players=True))
    return _gms_page(request, read)


@allow(Who.GM)
@require_POST
def award(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    read = Desk.enter(request, campaign_id, number)
    if not read.campaign.system.has_xp:
        raise Http404
    form = AwardForm(request.POST)
    if not form.is_valid():
        return _gms_page(request, read, form, INVALID)
    if count := Award(read).make(**form.cleaned_data):
        done = ngettext(
            "%(count)d character gets %(amount)d XP.", "%(count)d characters get %(amount)d XP each.", count
        )
        messages.success(request, done % {"count": count, **form.cleaned_data})
    else:
        messages.warning(request, _("Nobody was still due XP for this session, so none was awarded."))
    return redirect("recap", campaign_id, number)


def _gms_page(
    request: HttpRequest, read: Desk, form: AwardForm | None = None, status: int = 200
) -> HttpResponse:
    award = Award(read)
    context = {**_retold(read, for_players=False), "award": award, "form": form or award.form()}
    return render(request, "history/recap.html", context, status=status)


def _retold(read: Desk, *, for_players: bool) -> dict[str, object]:
    recap = Recap(read.timeline, for_players=for_players)
    context = {"campaign": read.campaign, "session": read.session, "recap": recap}
    text = render_to_string("history/recap.txt", context)
    return {**context, "picture": picture.draw(recap), "text": text}
