from collections.abc import Iterable

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.campaigns.club_words import with_words
from characters.common.text import bidi_isolated, format_thousands
from resolution.models import Downtime, DowntimeItem, DowntimePeriod
from resolution.models.downtime import MAX_LENGTH
from resolution.narration.formatting import day_time_and_zone, signed_count


def announcement(period: DowntimePeriod) -> str:
    """For the club's chat. It holds no link, because each player's is their own."""
    with translation.override(period.campaign.language):
        facts = {
            "campaign": period.campaign.name,
            "title": period,
            "when": day_time_and_zone(period.deadline),
        }
        closing = ngettext(
            # Translators: characters of text.
            "Write on your own page, or send it to us. You have %(limit)s character in all.",
            "Write on your own page, or send it to us. You have %(limit)s characters in all.",
            MAX_LENGTH,
        )
        lines = (
            _("%(campaign)s: “%(title)s” is open until %(when)s.") % facts,
            *(f"{number}. {question}" for number, question in enumerate(period.questions.all(), 1)),
            closing % {"limit": format_thousands(MAX_LENGTH)},
        )
        return "\n".join(lines)


def effects(xp: int, items: Iterable[DowntimeItem]) -> list[str]:
    """As in "+2 XP" and "−50 Credits"."""
    changes = [f"{signed_count(each.change)} {bidi_isolated(each.item.name)}" for each in items]
    return [with_words(_("+%(xp)d %(xp_word)s"), xp=xp), *changes] if xp else changes


def answer_as_text(downtime: Downtime) -> str:
    """For a GM to send to a player who doesn't use their page."""
    with translation.override(downtime.period.campaign.language):
        heading = _("%(title)s: the answer for %(name)s") % {
            "title": downtime.period,
            "name": downtime.character,
        }
        parts = (heading, downtime.answer, ", ".join(effects(downtime.xp, downtime.items.all())))
        return "\n\n".join(filter(None, parts))
