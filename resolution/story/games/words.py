from django.utils import translation
from django.utils.translation import gettext as _

from resolution.models import Game
from resolution.narration.formatting import clock, day_time_and_zone


def announcement(game: Game) -> str:
    """For the club's chat. It holds no link, because each player's is their own."""
    with translation.override(game.campaign.language):
        when = {"campaign": game.campaign.name, "when": day_time_and_zone(game.starts_at)}
        if game.is_cancelled:
            return _("%(campaign)s: the game on %(when)s is cancelled.") % when
        lines = (
            _("%(campaign)s: there is a game on %(when)s.") % when,
            _("It ends at %(time)s.") % {"time": clock(game.ends_at)} if game.ends_at else "",
            game.place,
            _("Are you playing, crewing or away? Answer on your own page, or reply here."),
        )
        return "\n".join(filter(None, lines))
