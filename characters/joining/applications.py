"""New players, who apply by the campaign's join link and wait for a GM."""

from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from characters import play
from characters.accounts import withdrawals
from characters.campaigns.edits import after_edit
from characters.common import tokens
from characters.common.refusals import RefusedError
from characters.joining.forms import ApplicationForm
from characters.models import Application, Campaign, Player
from characters.players import player_names
from characters.sheets import lifecycle
from characters.xp import purchases

MAX_WAITING = 100
MAX_FROM_ONE_ADDRESS = 10
# Waiting applications hold hashes that were made with it.
SOURCE_SALT = "characters.applications"
State = Application.State


def waiting(campaign: Campaign) -> QuerySet[Application]:
    return campaign.applications.filter(state=State.WAITING)


@transaction.atomic
def set_open(campaign: Campaign, is_open: bool) -> None:
    """Open or close the join link. Opening always makes a new one."""
    withdrawals.record_secrets([campaign.join_token])
    campaign.join_token = tokens.secret() if is_open else ""
    campaign.save(update_fields=["join_token"])


def submit(campaign: Campaign, token: str, answers: Mapping[str, str], address: str) -> None:
    """The form chooses the token, so that sending it twice makes one application."""
    source = salted_hmac(SOURCE_SALT, address, algorithm="sha256").hexdigest()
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
    """The application is checked again, against the catalogue and prices as they are now."""
    campaign = _lock(application)
    form = ApplicationForm({**application.answers, **corrections}, campaign)
    if not form.is_valid():
        raise RefusedError(" ".join(form.problems))
    player, character = form.player(), form.character()
    # Never the existing player of that name: anyone could then get their link by applying as them.
    if player_names.find(campaign, player.name):
        raise RefusedError(_("There is already a player called %(name)s.") % {"name": player.name})
    player.save()
    character.player = player
    lifecycle.create(character, campaign.starting_xp if campaign.system.has_xp else 0, by)
    for purchase in form.purchases(character):
        if campaign.system.has_xp:
            purchases.buy(purchase, purchase.price, by)
        elif purchase.skill:
            character.levels.create(skill=purchase.skill, level=purchase.level)
    after_edit(campaign, by, only=[character.pk])
    application.player, application.player_token = player, player.token
    _decide(application, State.APPROVED)
    return player


@transaction.atomic
def decline(application: Application, reply: str) -> None:
    _lock(application)
    application.reply = reply
    _decide(application, State.DECLINED)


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


def _decide(application: Application, state: State) -> None:
    application.state, application.answers, application.source = state, {}, ""
    application.save()
    play.live_pages.notify(application.campaign)
