"""Joining a campaign, changing role and leaving it. A member loses the links that they may no longer have."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from characters import play
from characters.accounts import withdrawals
from characters.accounts.roles import CrewRole
from characters.common import tokens
from characters.joining import applications
from characters.models import Campaign, DoorCode, Invitation, Member, Phone, Player, Revocation, ShownLink
from characters.players import player_links


class ReplacedLinks(NamedTuple):
    """The lasting links that a member had seen, which no longer work."""

    players: int = 0
    wall: bool = False
    join_link: bool = False
    sheets_closed: tuple[str, ...] = ()
    """The characters whose sheets were open in the member's own browser."""


def lasting_links(campaign: Campaign) -> list[str]:
    players = campaign.players.values_list("token", flat=True)
    return [*filter(None, (campaign.wall_token, campaign.join_token)), *players]


def record_shown(campaign: Campaign, user: User, links: Iterable[str]) -> None:
    """Every page that shows a lasting link's token or code must call this with the token."""
    if member := campaign.members.filter(user=user).first():
        shown = [ShownLink(member=member, token=token) for token in links]
        ShownLink.objects.bulk_create(shown, ignore_conflicts=True)


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> bool:
    """Use the invitation. Returns False if someone else used it first; a new user is then not saved."""
    invitation.campaign.lock()
    deleted = withdrawals.delete_and_record(Invitation.objects.filter(pk=invitation.pk))
    if deleted:
        if user.pk is None:
            user.save()
        invitation.campaign.members.get_or_create(user=user, defaults={"role": invitation.role})
    return bool(deleted)


@transaction.atomic
def change_role(member: Member, role: CrewRole) -> ReplacedLinks:
    campaign = member.campaign
    campaign.lock()
    if not campaign.members.filter(pk=member.pk).exclude(role=role).update(role=role):
        return ReplacedLinks()
    if not role.includes(CrewRole(member.role)):
        withdrawals.record_role(member, role)
    play.live_pages.disconnect(member.user)
    if role.sets_up:
        return ReplacedLinks()
    join_link = _revoke_set_up_access(campaign, member)
    if role.runs_play:
        return ReplacedLinks(join_link=join_link)
    closed = _close_own_sheets(campaign, member.user) if CrewRole(member.role).runs_play else ()
    return ReplacedLinks(*_replace_shown_links(campaign, member), join_link, closed)


@transaction.atomic
def remove(member: Member) -> ReplacedLinks:
    campaign = member.campaign
    campaign.lock()
    join_link, closed = _revoke_set_up_access(campaign, member), _close_own_sheets(campaign, member.user)
    replaced = ReplacedLinks(*_replace_shown_links(campaign, member), join_link, closed)
    withdrawals.delete_and_record(campaign.pairings.filter(user=member.user))
    withdrawals.record_role(member)
    member.delete()
    play.live_pages.disconnect(member.user)
    return replaced


@transaction.atomic
def replace_wall_link(campaign: Campaign) -> None:
    withdrawals.record_secrets([campaign.wall_token])
    campaign.wall_token = tokens.secret()
    campaign.save(update_fields=["wall_token"])
    play.live_pages.disconnect(campaign)


def _revoke_set_up_access(campaign: Campaign, member: Member) -> bool:
    """Revoke what only a GM can make or see. Returns whether the join link was replaced."""
    withdrawals.delete_and_record(campaign.invitations.filter(made_by=member.user))
    withdrawals.delete_and_record(campaign.props.filter(made_by=member.user))
    if was_shown := member.shown_links.filter(token=campaign.join_token).exists():
        applications.set_open(campaign, True)
    return was_shown


def _replace_shown_links(campaign: Campaign, member: Member) -> tuple[int, bool]:
    DoorCode.waiting().filter(player__campaign=campaign, made_by=member.user).delete()
    shown = member.shown_links.values("token")
    # An Undo must not bring back a link that they know.
    Revocation.objects.filter(player__campaign=campaign, token__in=shown).delete()
    known = list(campaign.players.filter(token__in=shown))
    for player in known:
        player_links.replace_card(player)
    if knows_wall := member.shown_links.filter(token=campaign.wall_token).exists():
        replace_wall_link(campaign)
    return len(known), knows_wall


def _close_own_sheets(campaign: Campaign, user: User) -> tuple[str, ...]:
    opened = Phone.objects.filter(player__campaign=campaign, account=user)
    for player in Player.objects.filter(phones__in=opened).distinct():
        play.live_pages.disconnect(player)
    characters = campaign.characters.active().filter(player__phones__in=opened).distinct()
    names = tuple(characters.values_list("name", flat=True))
    withdrawals.delete_and_record(opened)
    return names
