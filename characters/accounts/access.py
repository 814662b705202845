"""Every view gets its campaign, character or player from here, so that it gets only what its user may see."""

from typing import TypeVar

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from characters.accounts import audiences
from characters.accounts.roles import CrewRole
from characters.campaigns import club_words
from characters.models import Application, Campaign, Character, Member, Phone, Player, Prop
from characters.players import phones
from characters.players.cookies import LINK_COOKIE, PHONE_COOKIE

Row = TypeVar("Row", bound=Model)


def _with_trip(rows: QuerySet[Row], path: str) -> QuerySet[Row]:
    """Without its lists of people, which are long, and which only a hand-over reads."""
    return rows.select_related(path).defer(f"{path}__accounts", f"{path}__players")


_MEMBERS = _with_trip(Member.objects.all(), "campaign__trip")
_PHONES = _with_trip(phones.PHONES_WITH_UNKNOWN_FLAG, "player__campaign__trip")
_CAMPAIGNS = _with_trip(Campaign.objects.all(), "trip")
_PROPS = _with_trip(Prop.objects.select_related("made_by"), "campaign__trip")


def gm(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def campaigns(request: HttpRequest) -> QuerySet[Campaign]:
    """The campaigns in which this user has any role. The administrator runs them all."""
    user = gm(request)
    return Campaign.objects.all() if user.is_superuser else Campaign.objects.filter(members__user=user)


def campaign(request: HttpRequest, campaign_id: str) -> Campaign:
    """Another GM's campaign gives a 404, not a 403, so that nobody can test whether an id exists."""
    found: Campaign | None = vars(request).get("campaign")
    if not (found and found.public_id == campaign_id):
        found = vars(request)["campaign"] = _activate(request, _campaign_of_member(request, campaign_id))
    return found


def _campaign_of_member(request: HttpRequest, campaign_id: str) -> Campaign:
    if gm(request).is_superuser:
        return get_object_or_404(_CAMPAIGNS, public_id=campaign_id)
    member = get_object_or_404(_MEMBERS, user=gm(request), campaign__public_id=campaign_id)
    role = member.campaign.viewer_role = CrewRole(member.role)
    if role.who not in audiences.for_view(_view(request)):
        club_words.activate(member.campaign.club_words)
        why = _(
            "Your role in this campaign: %(role)s. Ask whoever runs it to do this for you, or to change"
            " your role."
        )
        raise PermissionDenied(why % {"role": role.label})
    return member.campaign


def character(request: HttpRequest, campaign_id: str, character_id: int) -> Character:
    return get_object_or_404(campaign(request, campaign_id).characters, pk=character_id)


def phone(request: HttpRequest, campaign_id: str) -> Phone:
    found: Phone | None = vars(request).get("phone")
    if not found:
        cookie = request.COOKIES.get(PHONE_COOKIE, "")
        found = _PHONES.filter(player__campaign__public_id=campaign_id, token=cookie).first()
        if visit := request.COOKIES.get(LINK_COOKIE):
            found = phones.join(request, campaign_id, visit, found) or found
        if not found:
            raise Http404
        vars(request)["phone"] = found
        _activate(request, found.player.campaign)
    return found


def player(request: HttpRequest, campaign_id: str) -> Player:
    return phone(request, campaign_id).player


def own_character(request: HttpRequest, campaign_id: str, character_id: int) -> Character:
    return get_object_or_404(player(request, campaign_id).characters, pk=character_id)


def prop_by_token(request: HttpRequest, token: str) -> Prop | None:
    found = _PROPS.filter(token_hash=Prop.hash_of(token)).first()
    if found:
        _activate(request, found.campaign)
    return found


def campaign_by_join_token(request: HttpRequest, token: str) -> Campaign:
    return _activate(request, get_object_or_404(_CAMPAIGNS, join_token=token))


def application_by_token(request: HttpRequest, token: str) -> Application:
    found = get_object_or_404(Application.objects.select_related("campaign__trip", "player"), token=token)
    _activate(request, found.campaign)
    return found


def campaign_by_wall_token(request: HttpRequest, token: str) -> Campaign:
    return _activate(request, get_object_or_404(_CAMPAIGNS, wall_token=token))


def _view(request: HttpRequest) -> audiences.View | None:
    return request.resolver_match.func if request.resolver_match else None


def _activate(request: HttpRequest, campaign: Campaign) -> Campaign:
    timezone.activate(campaign.zone)
    club_words.activate(campaign.club_words)
    if campaign.is_read_only:
        vars(request)["read_only_trip"] = campaign.trip
    if request.method not in ("GET", "HEAD") and not hasattr(_view(request), "works_when_read_only"):
        campaign.require_writable()
    return campaign
