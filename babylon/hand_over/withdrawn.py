"""What was taken away on the other side is taken away here too, and recorded for any restore."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Self

from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet

from babylon.hand_over.campaign_rows import INCOMING
from characters.accounts import members, withdrawals
from characters.models import Campaign, DoorCode, Phone, Player, Revocation, ShownLink, Withdrawal
from characters.players import erasure
from resolution.journal.renumbering import NewId

ERASURES = Withdrawal.objects.filter(kind=Withdrawal.Kind.ERASURE)


@dataclass(frozen=True)
class ReplacedCopy:
    """Read from this computer's copy, if it has one, before its rows are deleted."""

    secrets: Collection[str] = ()
    players: Collection[Player] = ()

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        return cls(_secrets(campaign), list(campaign.players.all()))


def carry_over(old: ReplacedCopy, campaign: Campaign, new_id: NewId) -> None:
    """Call it once the incoming rows are in place."""
    _keep_phones_of_same_link(old.players, campaign)
    replaced = set(old.secrets) - _secrets(campaign)
    withdrawals.record_secrets(replaced)
    ShownLink.objects.filter(member__campaign=campaign, token__in=replaced).delete()

    players = [*old.players, *campaign.players.all()]
    for each in erasures(map(withdrawals.player_subject, players), INCOMING):
        edited, kept = each.details["edited_notes"], each.details["kept"]
        details = {"edited_notes": [new_id(int(pk)) for pk in edited], "kept": list(map(str, kept))}
        own = {"kind": each.kind, "subject": each.subject, "details": details}
        Withdrawal.objects.get_or_create(key=each.key, defaults=own)
    named = set(campaign.players.exclude(name="").values_list("pk", flat=True))
    erasure.forget_edits_of(player for player in old.players if player.pk not in named)


def erasures(subjects: Iterable[str], using: str = DEFAULT_DB_ALIAS) -> QuerySet[Withdrawal]:
    return ERASURES.using(using).filter(subject__in=set(subjects))


def _keep_phones_of_same_link(players: Collection[Player], campaign: Campaign) -> None:
    """A player who was renumbered is found by their link."""
    ids = dict(campaign.players.values_list("token", "pk"))
    moved = {player.pk: ids.get(player.token) for player in players if ids.get(player.token) != player.pk}
    shut_out = [old for old, new in moved.items() if not new]
    withdrawals.delete_and_record(Phone.objects.filter(player__in=shut_out))
    for model in (DoorCode, Revocation):
        model.objects.filter(player__in=moved).delete()
    for pk, player in list(Phone.objects.filter(player__in=moved).values_list("pk", "player")):
        Phone.objects.filter(pk=pk).update(player=moved[player])


def _secrets(campaign: Campaign) -> set[str]:
    applications = campaign.applications.values_list("token", flat=True)
    return {
        *members.lasting_links(campaign),
        *applications,
        *campaign.props.values_list("token_hash", flat=True),
    }
