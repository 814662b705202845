"""The people who play: their names and their links."""

import re
from difflib import SequenceMatcher

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from characters import play, tokens, withdrawals
from characters.models import Campaign, Character, Player, Revocation, ShownLink
from characters.text import fold

LINK_FIELDS = ["token", "code", "needs_new_card"]
ALIKE = 0.75


@transaction.atomic
def replace_link(player: Player) -> None:
    """The old link, code and printed card stop working, for good. Phones stay signed in."""
    Revocation.objects.filter(player=player).delete()
    ShownLink.objects.filter(token=player.token).delete()
    _new_link(player)


def replace_card(player: Player) -> None:
    """As `replace_link`, but the page that an approved applicant kept leads to the new link."""
    own_pages = player.applications.filter(player_token=player.token)
    replace_link(player)
    own_pages.update(player_token=player.token)


def close_access(player: Player) -> None:
    """For a player who is erased or deleted."""
    replace_link(player)
    withdrawals.delete(player.phones.all())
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
    _new_link(player)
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


def _new_link(player: Player) -> None:
    withdrawals.record_secrets([player.token])
    player.token, player.code, player.needs_new_card = tokens.secret(), tokens.short_code(), True
    player.save(update_fields=LINK_FIELDS)


@transaction.atomic
def for_character(character: Character) -> Player:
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


def named(campaign: Campaign, name: str) -> Player | None:
    # Compared here, because SQLite folds the case of ASCII letters only.
    return next((p for p in campaign.players.all() if name and fold(p.name) == fold(name)), None)


def are_alike(had: str, typed: str) -> bool:
    """Priya N, Priya and Pirya Nair are all like Priya Nair. Tom Nair is not."""
    words = (re.sub(r"[^\w ]|_", "", fold(name)).split() for name in (had, typed))
    shortened = all(a.startswith(b) or b.startswith(a) for a, b in zip(*words, strict=False))
    return shortened or SequenceMatcher(None, fold(had), fold(typed)).ratio() >= ALIKE


def rename(player: Player, name: str) -> None:
    player.name = name
    player.save(update_fields=["name"])
    play.live_pages.notify(player.campaign, player.characters.values_list("pk", flat=True))


def assign(character: Character, name: str) -> None:
    """Assign the character to the named player, who is created if needed. The caller saves the character."""
    current, player = character.player, named(character.campaign, name)
    if name and not player:
        player = character.campaign.players.create(name=name)
    character.player = player
    if current and current != player:
        transaction.on_commit(lambda: play.live_pages.disconnect(current))
