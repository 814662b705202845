"""What nearly every tap or sheet reads. The ORM takes several times longer to build these than to run them.

Nothing here decides who may see what: that is for `access`.
"""

from typing import Any

from django.contrib.auth.models import User
from django.db import connection

from characters.models import Campaign, Player


def campaign(public_id: str) -> Campaign | None:
    sql = "SELECT * FROM characters_campaign WHERE public_id = %s"
    return next(iter(Campaign.objects.raw(sql, [public_id])), None)


def is_member(campaign: Campaign, user: User) -> bool:
    sql = "SELECT 1 FROM characters_member WHERE campaign_id = %s AND user_id = %s"
    return bool(_rows(sql, campaign.pk, user.pk))


def player(campaign: Campaign, token: str) -> Player | None:
    sql = "SELECT * FROM characters_player WHERE campaign_id = %s AND token = %s"
    return next(iter(Player.objects.raw(sql, [campaign.pk, token])), None)


def characters_of(player: Player) -> list[tuple[int, str]]:
    """Ids and names, the living first."""
    sql = "SELECT id, name FROM characters_character WHERE player_id = %s ORDER BY retired, dead, number"
    return _rows(sql, player.pk)


def notes_and_player(campaign: Campaign, character: int | None) -> tuple[str, str | None]:
    sql = """
        SELECT c.gm_notes, p.name
        FROM characters_character c LEFT JOIN characters_player p ON p.id = c.player_id
        WHERE c.campaign_id = %s AND c.id = %s
    """
    return next(iter(_rows(sql, campaign.pk, character)), ("", None))


def _rows(sql: str, *values: int | None) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())
