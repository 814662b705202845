"""Recording access that is taken away, so that `babylon.backups.withdrawn_access` can repeat it."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from characters.models import Member, Player, Prop, Withdrawal

Kind = Withdrawal.Kind


def record_secrets(secrets: Iterable[str]) -> None:
    """For tokens and session keys that have stopped working."""
    Withdrawal.objects.bulk_create(
        Withdrawal(kind=Kind.SECRET, subject=digest(secret)) for secret in secrets if secret
    )


def undo_secrets(secrets: Iterable[str]) -> None:
    Withdrawal.objects.filter(subject__in=[digest(secret) for secret in secrets]).update(is_undone=True)


@transaction.atomic
def delete_and_record(rows: QuerySet[Any]) -> int:
    """Delete rows that have a token, such as phones or props, and record it. Returns how many went."""
    record_secrets(rows.values_list("token_hash" if rows.model is Prop else "token", flat=True))
    return rows.delete()[0]


def record_role(member: Member, role: str = "") -> None:
    """`role` is the one that they have now, if any."""
    Withdrawal.objects.create(kind=Kind.ROLE, subject=membership_subject(member), details={"role": role})


def record_password(user: User) -> None:
    """Stores the latest hash. A restore needs it if an earlier restore removed the account."""
    subject = account_subject(user)
    Withdrawal.objects.filter(kind=Kind.PASSWORD, subject=subject).update(details={})
    Withdrawal.objects.create(kind=Kind.PASSWORD, subject=subject, details={"hash": user.password})


def record_erasure(player: Player, edited_notes: Collection[int], kept: Collection[str]) -> None:
    details = {"edited_notes": sorted(edited_notes), "kept": sorted(kept)}
    Withdrawal.objects.create(kind=Kind.ERASURE, subject=player_subject(player), details=details)


def account_subject(user: User) -> str:
    """It includes the date, because another installation may have another account of that name."""
    return digest(user.username, _utc_text(user.date_joined))


def campaign_account_subject(member: Member) -> str:
    """Unlike `membership_subject`, it is the same after they are removed and invited again."""
    return digest(member.campaign.public_id, account_subject(member.user))


def membership_subject(member: Member) -> str:
    return digest(campaign_account_subject(member), _utc_text(member.joined_at))


def player_subject(player: Player) -> str:
    return digest(player.campaign.public_id, player.public_id)


def digest(*parts: str) -> str:
    return sha256(" ".join(parts).encode()).hexdigest()


def _utc_text(at: datetime) -> str:
    return at.astimezone(UTC).isoformat()
