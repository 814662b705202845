"""What pages of play need from the characters' records. `access` checks permissions, not these."""

from django.contrib.auth.models import User

from characters.models import Campaign, Player


def characters_of(player: Player) -> list[tuple[int, str]]:
    """Ids and names, the living first."""
    return list(player.characters.order_by("retired", "dead", "number").values_list("pk", "name"))


def notes_and_player(campaign: Campaign, character: int | None) -> tuple[str, str | None]:
    found = campaign.characters.filter(pk=character or 0).values_list("gm_notes", "player__name").first()
    return found or ("", None)


# Released names, kept for programs that use them.


def campaign(public_id: str) -> Campaign | None:
    return Campaign.objects.filter(public_id=public_id).first()


def is_member(campaign: Campaign, user: User) -> bool:
    return campaign.members.filter(user=user).exists()


def player(campaign: Campaign, token: str) -> Player | None:
    return campaign.players.filter(token=token).first()
