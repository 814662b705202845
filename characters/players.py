"""The people who play: their names and their links."""

from django.db import transaction

from characters import tokens
from characters.models import Campaign, Character, Player
from characters.play import play


def revoke(player: Player) -> None:
    """Shut out every phone that has the old link or code."""
    player.token, player.code = tokens.secret(), tokens.short_code()
    player.save(update_fields=["token", "code"])
    play().hang_up(player)


@transaction.atomic
def for_character(character: Character) -> Player:
    """Its player, who is made without a name if there is none: a link has to belong to someone."""
    # Read again under a lock, or two GMs at the door would hand out two links, one of them dead.
    stored = Character.objects.select_for_update().get(pk=character.pk)
    player = stored.player
    if player is None:
        player = stored.player = Player.objects.create(campaign_id=stored.campaign_id)
        stored.save(update_fields=["player"])
    character.player = player
    return player


def named(campaign: Campaign, name: str) -> Player | None:
    # Compared here, because SQLite folds the case of ASCII letters only.
    return next((p for p in campaign.players.all() if name and p.name.casefold() == name.casefold()), None)


def assign(character: Character, name: str) -> None:
    """Give it to the player of that name, who is made if need be. The caller saves the character."""
    current = character.player
    if name.casefold() == (current.name.casefold() if current else ""):
        return
    player = named(character.campaign, name)
    if name and not player:
        # One made at the door only lacked a name, and their phone should stay signed in.
        nameless = current and not current.name and current.characters.count() == 1
        player = current if current and nameless else Player(campaign=character.campaign)
        player.name = name
        player.save()
    character.player = player
    if current and current != player:
        transaction.on_commit(lambda: play().hang_up(current))
