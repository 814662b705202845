"""Players' phones: how one joins, and how it is shut out."""

from datetime import timedelta
from hashlib import sha256

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.http.request import split_domain_port

from characters import play
from characters.accounts import authentication, withdrawals
from characters.common import tokens
from characters.models import DoorCode, Phone, Player
from characters.players import player_links

MAX_PHONES = 10
SAME_EVENING = timedelta(hours=12)

_JOINED_LATER = Phone.signed_in().filter(player=OuterRef("player"), pk__gt=OuterRef("knows_up_to"))
PHONES_WITH_UNKNOWN_FLAG = Phone.signed_in().annotate(
    may_have_unknown=Exists(_JOINED_LATER.exclude(pk=OuterRef("pk")))
)


def new_visit(token: str) -> str:
    """A link's token with a random part, by which a request that is sent twice joins only one phone."""
    return f"{token}.{tokens.secret()}"


def player_by_token(token: str) -> Player | None:
    """The player whose link, or unused door code, has this token."""
    found = Player.objects.select_related("campaign")
    codes = DoorCode.waiting().filter(token=token)
    return found.filter(token=token).first() or found.filter(door_codes__in=codes).first()


@transaction.atomic
def new_door_code(player: Player, by: User) -> None:
    by.door_codes.filter(player=player).delete()
    by.door_codes.create(player=player)


@transaction.atomic
def join(request: HttpRequest, campaign_id: str, visit: str, old: Phone | None) -> Phone | None:
    """Sign a browser in with a link or a door code. None if that no longer works.

    `old` is the phone that this browser already is.
    """
    token, _dot, random_part = visit.partition(".")
    own_token = sha256(visit.encode()).hexdigest()[:32] if random_part else tokens.secret()
    player = player_by_token(token)
    if player:
        player.campaign.lock(even_if_read_only=True)
    if again := Phone.signed_in().filter(token=own_token, player__campaign__public_id=campaign_id).first():
        return again
    if not (player and player.campaign.public_id == campaign_id):
        return None
    is_own_link = Player.objects.filter(pk=player.pk, token=token).exists()
    if not (is_own_link or DoorCode.waiting().filter(player=player, token=token).update(is_used=True)):
        return None
    if old and old.player == player:
        return old
    if old:
        withdrawals.delete_and_record(Phone.objects.filter(pk=old.pk))
    phone = player.phones.create(
        token=own_token,
        device=authentication.device_name(request),
        host=split_domain_port(request.get_host())[0],
        joined_with=token,
        account=request.user if isinstance(request.user, User) else None,
    )
    newest = list(signed_in_as(player).order_by("-pk").values_list("pk", flat=True))
    withdrawals.delete_and_record(player.phones.filter(pk__in=newest[MAX_PHONES:]))
    if len(newest) > 1:
        play.live_pages.notify(player.campaign, player.characters.values_list("pk", flat=True))
    return phone


def signed_in_as(player: Player) -> QuerySet[Phone]:
    return Phone.signed_in().filter(player=player)


def first_unknown_to(phone: Phone) -> Phone | None:
    """Saves a query if `PHONES_WITH_UNKNOWN_FLAG` has already found that there is none."""
    return unknown_to(phone).first() if getattr(phone, "may_have_unknown", True) else None


def unknown_to(phone: Phone) -> QuerySet[Phone]:
    """The player's other phones that they haven't yet confirmed as theirs, on this phone.

    A laptop's address changes from game to game, and each address has its own cookie. So one that joined at
    another address on an earlier evening is left out: it is nearly always this same phone.
    """
    this_one_before = ~Q(host=phone.host) & Q(joined_at__lt=phone.joined_at - SAME_EVENING)
    return (
        signed_in_as(phone.player).filter(pk__gt=phone.knows_up_to).exclude(Q(pk=phone.pk) | this_one_before)
    )


def recognise(phone: Phone, other: Phone) -> None:
    Phone.objects.filter(pk=phone.pk, knows_up_to__lt=other.pk).update(knows_up_to=other.pk)


@transaction.atomic
def sign_out(phone: Phone) -> bool:
    """Returns whether the player's link was replaced too, because that phone could have used it again."""
    phone.player.campaign.lock(even_if_read_only=True)
    player = Player.objects.get(pk=phone.player_id)
    knows_the_link = phone.joined_with == player.token
    if knows_the_link:
        player.campaign.require_writable()
        player_links.replace_link(player)
    withdrawals.delete_and_record(player.phones.filter(pk=phone.pk))
    play.live_pages.disconnect(player)
    return knows_the_link
