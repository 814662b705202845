from django.utils.translation import gettext as _

from resolution.models import Game
from resolution.narration.formatting import day_time_and_zone


def announcement(game: Game) -> str:
    """For the club's chat. It holds no link, because each player's is their own."""
    when = {"campaign": game.campaign.name, "when": day_time_and_zone(game.starts_at)}
    lines = (
        _("%(campaign)s: there is a game on %(when)s.") % when,
        game.place,
        _("Are you playing, crewing or away? Answer on your own page, or reply here."),
    )
    return "\n".join(filter(None, lines))
