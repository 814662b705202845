"""Keeps a restore from giving back access that was taken away, or the name of an erased player.

A `Withdrawal` records each such change. Only those that the backup lacks are applied to it, so it doesn't
matter whether the backup or the current data is newer.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import DatabaseError, transaction
from django.db.models import Max, Model, QuerySet

from characters.accounts import members, withdrawals
from characters.accounts.roles import CrewRole
from characters.joining import applications
from characters.models import (
    Application,
    Campaign,
    Character,
    DoorCode,
    Invitation,
    Member,
    Pairing,
    Phone,
    Player,
    Prop,
    Withdrawal,
)
from characters.players import erasure, player_links

Kind = Withdrawal.Kind
Row = TypeVar("Row", bound=Model)
_SECRET_FIELDS: dict[type[Model], str] = {Prop: "token_hash", Session: "session_key"}


@dataclass(frozen=True)
class ReplacedData:
    """What `withdraw_again` needs from the current data, read before the restore deletes it."""

    withdrawals: list[Withdrawal]
    campaigns: list[str]
    roles: dict[str, str]
    passwords: dict[str, str]
    # GM notes, by player and then by character.
    notes: dict[str, dict[int, str]]

    @classmethod
    def read(cls) -> "ReplacedData":
        """Skips rows that can't be read, because a restore must work on damaged data."""
        notes: dict[str, dict[int, str]] = {}
        for character in readable_rows(Character.objects.select_related("player__campaign")):
            if player := character.player:
                notes.setdefault(withdrawals.player_subject(player), {})[character.pk] = character.gm_notes
        accounts, crew = readable_rows(User.objects.all()), readable_rows(_members())
        return cls(
            withdrawals=readable_rows(Withdrawal.objects.order_by("pk")),
            campaigns=[campaign.public_id for campaign in readable_rows(Campaign.objects.all())],
            roles={withdrawals.campaign_account_subject(member): member.role for member in crew},
            passwords={withdrawals.account_subject(user): user.password for user in accounts},
            notes=notes,
        )


def withdraw_again(replaced: ReplacedData) -> bool:
    """Call it in the restore's transaction, once the backup's rows are in place. True if it lacked any."""
    in_backup = set(Withdrawal.objects.values_list("key", flat=True))
    missing = [each for each in replaced.withdrawals if each.key not in in_backup]

    def latest(kind: Kind) -> dict[str, Withdrawal]:
        return {each.subject: each for each in missing if each.kind == kind and not each.is_undone}

    with _without_new_withdrawals():
        # Before roles: a removal would pass a player's new link to the page that they applied from.
        _revoke_secrets(latest(Kind.SECRET))
        _lower_roles(latest(Kind.ROLE), replaced)
        _change_passwords(latest(Kind.PASSWORD), replaced)
        _erase_players(latest(Kind.ERASURE), replaced)
    # These work once and for two minutes, so their use isn't recorded.
    DoorCode.waiting().filter(player__campaign__public_id__in=replaced.campaigns).delete()
    Pairing.waiting().filter(campaign__public_id__in=replaced.campaigns).delete()
    for each in missing:
        each.pk = None
    Withdrawal.objects.bulk_create(missing)
    return any(not each.is_undone for each in missing)


@contextmanager
def _without_new_withdrawals() -> Iterator[None]:
    """Repeating a withdrawal records it under a new key. Delete that, or other copies would repeat it too."""
    last = Withdrawal.objects.aggregate(last=Max("pk", default=0))["last"]
    yield
    Withdrawal.objects.filter(pk__gt=last).delete()


def _revoke_secrets(digests: Collection[str]) -> None:
    def holding(rows: QuerySet[Any], field: str) -> list[Any]:
        return [row for row in rows if withdrawals.digest(getattr(row, field)) in digests]

    for model in (Phone, Invitation, Pairing, Prop, Session, Application):
        for row in holding(model.objects.all(), _SECRET_FIELDS.get(model, "token")):
            row.delete()
    # Not the link that replaced it: the backup has no record of who has seen that one.
    for player in holding(Player.objects.all(), "token"):
        player_links.replace_link(player)
    for campaign in holding(Campaign.objects.all(), "wall_token"):
        members.replace_wall_link(campaign)
    for campaign in holding(Campaign.objects.all(), "join_token"):
        applications.set_open(campaign, False)


def _lower_roles(changed: dict[str, Withdrawal], replaced: ReplacedData) -> None:
    # Read one at a time, because each removal may change the campaign's links.
    for pk in [member.pk for member in _members() if withdrawals.membership_subject(member) in changed]:
        member = _members().get(pk=pk)
        recorded = changed[withdrawals.membership_subject(member)].details["role"]
        role = replaced.roles.get(withdrawals.campaign_account_subject(member), recorded)
        if role not in CrewRole.values:
            members.remove(member)
        elif not CrewRole(role).includes(CrewRole(member.role)):
            members.change_role(member, CrewRole(role))


def _change_passwords(changes: dict[str, Withdrawal], replaced: ReplacedData) -> None:
    ours = {each.key for each in replaced.withdrawals}
    for user in User.objects.all():
        account = withdrawals.account_subject(user)
        if not (change := changes.get(account)):
            continue
        later = Withdrawal.objects.filter(kind=Kind.PASSWORD, subject=account, at__gt=change.at)
        # If both sides have changed it, the later change wins.
        if ours.issuperset(later.values_list("key", flat=True)):
            user.password = replaced.passwords.get(account) or change.details.get("hash", make_password(None))
            user.save(update_fields=["password"])
            user.pairings.all().delete()


def _erase_players(erasures: dict[str, Withdrawal], replaced: ReplacedData) -> None:
    for player in Player.objects.select_related("campaign"):
        if erased := erasures.get(withdrawals.player_subject(player)):
            notes = replaced.notes.get(erased.subject, {})
            edited = {pk: notes[pk] for pk in erased.details["edited_notes"] if pk in notes}
            erasure.erase(player, None, edited, erased.details["kept"])


def _members() -> QuerySet[Member]:
    return Member.objects.select_related("campaign", "user")


def readable_rows(rows: QuerySet[Row]) -> list[Row]:
    try:
        with transaction.atomic():
            return list(rows)
    except (DatabaseError, ValueError):
        found: list[Row] = []
        for pk in rows.values_list("pk", flat=True):
            with suppress(DatabaseError, ValueError), transaction.atomic():
                found.append(rows.get(pk=pk))
        return found
