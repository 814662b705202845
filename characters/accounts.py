"""How GMs come in and go: signing in, joining, pairing a phone, and being removed."""

from collections.abc import Callable

from django.contrib.auth import login, logout
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from characters.models import Invitation, Member, Pairing
from characters.play import play

# In the session of a paired phone: the token of its pairing. An id could recur after a restore.
PAIRING = "pairing"
# In this order, since an iPhone also says Mac and Android also says Linux.
DEVICES = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")

View = Callable[[HttpRequest], HttpResponseBase]


def sign_in(request: HttpRequest, user: User) -> None:
    """For someone who has proved who they are by a link."""
    login(request, user, "django.contrib.auth.backends.ModelBackend")


def sign_out(request: HttpRequest) -> None:
    this_pairing(request).delete()
    user = request.user
    logout(request)
    if isinstance(user, User):
        play().hang_up(user)


@transaction.atomic
def accept(invitation: Invitation, user: User) -> bool:
    """False if someone else used it first. A user who is new is saved only on success."""
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if deleted:
        if user.pk is None:
            user.save()
        Member.objects.get_or_create(campaign=invitation.campaign, user=user)
    return bool(deleted)


def remove(member: Member) -> None:
    with transaction.atomic():
        member.delete()
        # Or they could come back in by a link of their own making.
        member.campaign.invitations.filter(made_by=member.user).delete()
        member.campaign.pairings.filter(user=member.user).delete()
    play().hang_up(member.user)


def pair(request: HttpRequest, pairing: Pairing) -> bool:
    """False if another phone used the code first."""
    device = next((name for name in DEVICES if name in request.headers.get("User-Agent", "")), "")
    if not Pairing.waiting().filter(pk=pairing.pk).update(paired_at=timezone.now(), device=device):
        return False
    sign_out(request)
    sign_in(request, pairing.user)
    request.session[PAIRING] = pairing.token
    return True


def this_pairing(request: HttpRequest) -> QuerySet[Pairing]:
    return Pairing.objects.filter(token=request.session.get(PAIRING, ""))


def end_unpaired(get_response: View) -> View:
    """Middleware: a paired phone is signed in for just as long as its pairing exists."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if PAIRING in request.session and not this_pairing(request).exists():
            logout(request)
        return get_response(request)

    return middleware
