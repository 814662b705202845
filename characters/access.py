"""Who may see or change what. Every view gets its campaign or player from here."""

from zoneinfo import ZoneInfo

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from characters import words
from characters.crew import CrewRole
from characters.models import Campaign, Character, Member, Player, Prop

PLAYER_COOKIE = "player"

_MEMBERS = Member.objects.select_related("campaign")
_PLAYERS = Player.objects.select_related("campaign")


def gm(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def administrator(request: HttpRequest) -> User:
    user = gm(request)
    if not user.is_superuser:
        raise PermissionDenied
    return user


def campaigns(request: HttpRequest) -> QuerySet[Campaign]:
    """The campaigns in which this user has any role. The administrator runs them all."""
    user = gm(request)
    return Campaign.objects.all() if user.is_superuser else Campaign.objects.filter(members__user=user)


def campaign(request: HttpRequest, campaign_id: str) -> Campaign:
    """Another GM's campaign gives a 404, not a 403, so that nobody can test whether an id exists."""
    if gm(request).is_superuser:
        return _enter(get_object_or_404(Campaign, public_id=campaign_id))
    member = get_object_or_404(_MEMBERS, user=gm(request), campaign__public_id=campaign_id)
    role = member.campaign.viewer_role = CrewRole(member.role)
    if not role.opens((request.resolver_match and request.resolver_match.view_name) or ""):
        raise PermissionDenied
    return _enter(member.campaign)


def character(request: HttpRequest, campaign_id: str, character_id: int) -> Character:
    return get_object_or_404(campaign(request, campaign_id).characters, pk=character_id)


def player(request: HttpRequest, campaign_id: str) -> Player:
    """The player whose link this phone opened. Revoking the link changes the token, and so shuts it out."""
    found = get_object_or_404(
        _PLAYERS, campaign__public_id=campaign_id, token=request.COOKIES.get(PLAYER_COOKIE, "")
    )
    _enter(found.campaign)
    return found


def own_character(request: HttpRequest, campaign_id: str, character_id: int) -> Character:
    return get_object_or_404(player(request, campaign_id).characters, pk=character_id)


def prop(token: str) -> Prop | None:
    found = Prop.objects.select_related("campaign", "made_by").filter(token_hash=Prop.hash_of(token)).first()
    if found:
        _enter(found.campaign)
    return found


def joining(token: str) -> Campaign:
    return _enter(get_object_or_404(Campaign, join_token=token))


def wall(token: str) -> Campaign:
    return _enter(get_object_or_404(Campaign, wall_token=token))


def _enter(campaign: Campaign) -> Campaign:
    timezone.activate(ZoneInfo(campaign.time_zone))
    words.activate(campaign)
    return campaign
