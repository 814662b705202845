"""A player marks their own Health, where the campaign lets them. `phone_taps` enters these commands."""

from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from resolution.actions.fields import whole_number
from resolution.rules import commands
from resolution.rules.refusals import Code, Refused
from resolution.rules.state import Figure
from resolution.screens.player_page import PlayerPage

AMOUNTS = {"-1": -1, "1": 1}


def mark(phone: PlayerPage, data: QueryDict) -> commands.Command:
    figure = _marking(phone)
    if not (amount := AMOUNTS.get(data.get("amount", ""))):
        raise ValidationError(_("Mark one point at a time."))
    if amount < 0 and not figure.health:
        raise ValidationError(_("You have no Health left to lose."))
    return commands.AdjustHealth(target=figure.id, amount=amount)


def undo(phone: PlayerPage, data: QueryDict) -> commands.Command:
    """The mark that the page showed, unless the page had made one that it didn't show yet."""
    _marking(phone)
    meant, seen = whole_number(data.get("entry")), whole_number(data.get("seen")) or 0
    if last_tap := data.get("last_tap"):
        if not (made := phone.timeline.made_by(phone.key_for(last_tap))):
            raise Refused(Code.NEVER_ENTERED)
        if isinstance(made[0].command, commands.AdjustHealth) and made[0].number > seen:
            meant = made[0].number
    if not meant:
        raise Refused(Code.NOTHING_TO_UNDO)
    if meant != phone.own_mark:
        raise ValidationError(_("Something else has happened to you since, so nothing was undone."))
    return commands.Correction(entry=meant, undo=True)


def _marking(phone: PlayerPage) -> Figure:
    if not phone.timeline.state.settings.players_mark_health:
        raise ValidationError(_("In this campaign, a GM enters that for you."))
    if not (phone.marks_health and phone.sight):
        raise Refused(Code.TARGET_DEAD if phone.in_play else Code.NOT_PRESENT, phone.who)
    return phone.sight.figure
