"""GMs' accounts: signing in, joining a campaign and pairing a phone."""

from collections.abc import Callable, Iterable

from django.contrib.auth import login, logout
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from characters import play, withdrawals
from characters.models import Invitation, Member, Pairing

# The session key for a paired phone's pairing token. Not its id, which could be reused after a restore.
PAIRING = "pairing"
# The order matters: an iPhone's User-Agent also contains "Mac", and Android's also contains "Linux".
DEVICES = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")

View = Callable[[HttpRequest], HttpResponseBase]


def sign_in(request: HttpRequest, user: User) -> None:
    """Sign in a user who was identified by a secret link, without checking a password."""
    login(request, user, "django.contrib.auth.backends.ModelBackend")


def sign_out(request: HttpRequest) -> None:
    withdrawals.delete(this_pairing(request))
    user = request.user
    if isinstance(user, User):
        withdrawals.record_secrets([request.session.session_key or ""])
    logout(request)
    if isinstance(user, User):
        play.live_pages.disconnect(user)


@transaction.atomic
def save_password(user: User, spared: Iterable[Pairing] = ()) -> None:
    """Store the password that has been set on `user`, and end their pairings."""
    user.save(update_fields=["password"])
    withdrawals.record_password(user)
    withdrawals.delete(user.pairings.exclude(pk__in=[pairing.pk for pairing in spared]))


@transaction.atomic
def accept(invitation: Invitation, user: User) -> bool:
    """Use the invitation. Returns False if someone else used it first; a new user is then not saved."""
    deleted = withdrawals.delete(Invitation.objects.filter(pk=invitation.pk))
    if deleted:
        if user.pk is None:
            user.save()
        Member.objects.get_or_create(
            campaign=invitation.campaign, user=user, defaults={"role": invitation.role}
        )
    return bool(deleted)


def pair(request: HttpRequest, pairing: Pairing) -> bool:
    """Sign this phone in. Returns False if another phone used the code first."""
    if not Pairing.waiting().filter(pk=pairing.pk).update(paired_at=timezone.now(), device=device(request)):
        return False
    sign_out(request)
    sign_in(request, pairing.user)
    request.session[PAIRING] = pairing.token
    return True


def device(request: HttpRequest) -> str:
    return next((name for name in DEVICES if name in request.headers.get("User-Agent", "")), "")


def this_pairing(request: HttpRequest) -> QuerySet[Pairing]:
    return Pairing.objects.filter(token=request.session.get(PAIRING, ""))


def end_unpaired(get_response: View) -> View:
    """Middleware that signs a paired phone out once its pairing is deleted."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if PAIRING in request.session and not this_pairing(request).exists():
            logout(request)
        return get_response(request)

    return middleware
