"""A player's link and code: replacing and revoking them."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from characters import play
from characters.accounts import withdrawals
from characters.campaigns.edits import after_edit
from characters.common import tokens
from characters.models import Campaign, Character, Player, Revocation, ShownLink

LINK_FIELDS = ["token", "code", "needs_new_card"]


@transaction.atomic
def replace_link(player: Player) -> None:
    """The old link, code and printed card stop working, for good. Phones stay signed in."""
    Revocation.objects.filter(player=player).delete()
    ShownLink.objects.filter(token=player.token).delete()
    _issue_new_link(player)


def replace_card(player: Player) -> None:
    """Like `replace_link`, but the page that an approved applicant kept leads to the new link."""
    own_pages = player.applications.filter(player_token=player.token)
    replace_link(player)
    own_pages.update(player_token=player.token)


def close_access(player: Player) -> None:
    """For a player who is erased or deleted."""
    replace_link(player)
    withdrawals.delete_and_record(player.phones.all())
    player.door_codes.all().delete()
    play.live_pages.disconnect(player)


@transaction.atomic
def revoke(player: Player, by: User) -> None:
    """Shut out the player's link, card and every phone. `undo_revocation` lets them back in."""
    player.campaign.lock()
    player.refresh_from_db()
    Revocation.objects.filter(player=player).delete()
    revocation = by.revocations.create(
        player=player, token=player.token, code=player.code, needed_new_card=player.needs_new_card
    )
    player.phones.update(revocation=revocation)
    withdrawals.record_secrets(player.phones.values_list("token", flat=True))
    player.door_codes.all().delete()
    _issue_new_link(player)
    play.live_pages.disconnect(player)


@transaction.atomic
def undo_revocation(player: Player, by: User, revocation_id: int) -> bool:
    player.campaign.lock()
    revocation = Revocation.undoable().filter(pk=revocation_id, player=player, made_by=by).first()
    if not revocation:
        return False
    withdrawals.undo_secrets([revocation.token, *revocation.phones.values_list("token", flat=True)])
    withdrawals.record_secrets([player.token])
    player.token, player.code = revocation.token, revocation.code
    player.needs_new_card = revocation.needed_new_card
    player.save(update_fields=LINK_FIELDS)
    revocation.phones.update(revocation=None)
    revocation.delete()
    return True


def needing_cards(campaign: Campaign) -> QuerySet[Character]:
    """The characters whose printed codes were replaced, and that nobody has marked as printed since."""
    return campaign.characters.active().filter(player__needs_new_card=True).order_by("number")


def _issue_new_link(player: Player) -> None:
    withdrawals.record_secrets([player.token])
    player.token, player.code, player.needs_new_card = tokens.secret(), tokens.short_code(), True
    player.save(update_fields=LINK_FIELDS)


@transaction.atomic
def ensure_player(character: Character) -> Player:
    """The character's player. If there is none, create one with no name, because a link needs a player."""
    # Read again under a lock, or two GMs at the door could each create a player. One link would then not open
    # this character.
    stored = Character.objects.select_for_update().get(pk=character.pk)
    player = stored.player
    if player is None:
        player = stored.player = Player.objects.create(campaign_id=stored.campaign_id)
        stored.save(update_fields=["player"])
    character.player = player
    return player


def give_players(campaign: Campaign, characters: Iterable[Character], by: User | None) -> None:
    """`ensure_player` for each, as an edit that their history keeps."""
    if unclaimed := [character for character in characters if not character.player_id]:
        with transaction.atomic():
            campaign.lock()
            for character in unclaimed:
                ensure_player(character)
            after_edit(campaign, by, only=[character.pk for character in unclaimed])
