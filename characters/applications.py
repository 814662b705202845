"""New players, who apply by the campaign's join link and wait for a GM."""

from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from characters import careers, play, players, purchases, tokens, withdrawals
from characters.edits import RefusedError, edited
from characters.forms.joining import ApplicationForm
from characters.models import Application, Campaign, Player

MAX_WAITING = 100
MAX_FROM_ONE_ADDRESS = 10
State = Application.State


def waiting(campaign: Campaign) -> QuerySet[Application]:
    return campaign.applications.filter(state=State.WAITING)


@transaction.atomic
def set_open(campaign: Campaign, is_open: bool) -> None:
    """Opening always makes a new link."""
    withdrawals.record_secrets([campaign.join_token])
    campaign.join_token = tokens.secret() if is_open else ""
    campaign.save(update_fields=["join_token"])


def send(campaign: Campaign, token: str, answers: Mapping[str, str], address: str) -> None:
    """The form chooses the token, so that sending it twice makes one application."""
    source = salted_hmac(__name__, address, algorithm="sha256").hexdigest()
    if Application.objects.filter(token=token).exists():
        return
    # Checked before the lock too, so that a flood never makes a GM's tap wait.
    _require_room(campaign, source)
    with transaction.atomic():
        campaign.lock()
        _require_room(campaign, source)
        values = {"campaign": campaign, "answers": answers, "source": source}
        Application.objects.get_or_create(token=token, defaults=values)
        play.live_pages.notify(campaign)


@transaction.atomic
def approve(application: Application, by: User, corrections: Mapping[str, str]) -> Player:
    """It is checked again, against the catalogue and prices as they are now."""
    campaign = _lock(application)
    form = ApplicationForm({**application.answers, **corrections}, campaign)
    if not form.is_valid():
        raise RefusedError(" ".join(form.problems))
    player, character = form.player(), form.character()
    # Never the existing player of that name: anyone could then get their link by applying as them.
    if players.named(campaign, player.name):
        raise RefusedError(_("There is already a player called %(name)s.") % {"name": player.name})
    player.save()
    character.player = player
    careers.begin(character, campaign.starting_xp if campaign.system.has_xp else 0, by)
    for wish in form.wishes(character):
        if campaign.system.has_xp:
            purchases.buy(wish, wish.price, by)
        elif wish.skill:
            character.levels.create(skill=wish.skill, level=wish.level)
    edited(campaign, by, only=[character.pk])
    application.player, application.player_token = player, player.token
    _answer(application, State.APPROVED)
    return player


@transaction.atomic
def decline(application: Application, reply: str) -> None:
    _lock(application)
    application.reply = reply
    _answer(application, State.DECLINED)


def _require_room(campaign: Campaign, source: str) -> None:
    sources = list(waiting(campaign).values_list("source", flat=True))
    if len(sources) >= MAX_WAITING or sources.count(source) >= MAX_FROM_ONE_ADDRESS:
        raise RefusedError(
            _("Too many applications are waiting. Send this again once a GM has answered some.")
        )


def _lock(application: Application) -> Campaign:
    campaign = application.campaign
    campaign.lock()
    if not waiting(campaign).filter(pk=application.pk).exists():
        raise RefusedError(_("That application has been answered already."))
    return campaign


def _answer(application: Application, state: State) -> None:
    application.state, application.answers, application.source = state, {}, ""
    application.save()
    play.live_pages.notify(application.campaign)
