"""The people who play: their names and their links."""

from django.db import transaction

from characters import tokens
from characters.models import Campaign, Character, Player
from characters.play import play
from characters.text import fold


def revoke(player: Player) -> None:
    """Replace the player's link and code, so that every phone that used the old ones loses access."""
    player.token, player.code = tokens.secret(), tokens.short_code()
    player.save(update_fields=["token", "code"])
    play().hang_up(player)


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


def assign(character: Character, name: str) -> None:
    """Assign the character to the named player, who is created if needed. The caller saves the character."""
    current = character.player
    if fold(name) == fold(current.name if current else ""):
        return
    player = named(character.campaign, name)
    if name and not player:
        # A player created at the door has no name. Reuse that player, so that their phone stays signed in.
        nameless = current and not current.name and current.characters.count() == 1
        player = current if current and nameless else Player(campaign=character.campaign)
        player.name = name
        player.save()
    character.player = player
    if current and current != player:
        transaction.on_commit(lambda: play().hang_up(current))
