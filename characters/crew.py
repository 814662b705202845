"""A member's role, and the routes that it opens. A new route is for GMs until it is listed here."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class CrewRole(models.TextChoices):
    GM = "gm", _("GM")
    MARSHAL = "marshal", _("Marshal")
    MEDIC = "medic", _("Medic")
    DOOR = "door", _("Door")

    @property
    def sets_up(self) -> bool:
        """Only they read GM notes and details."""
        return self is CrewRole.GM

    @property
    def runs_play(self) -> bool:
        """Only they see what is secret in play."""
        return self in (CrewRole.GM, CrewRole.MARSHAL)

    def opens(self, route: str) -> bool:
        return self is CrewRole.GM or route in _ROUTES[self]


ABOUT = {
    CrewRole.GM: _("Sees and changes everything in this campaign."),
    CrewRole.MARSHAL: _("Runs play, with its secrets. No Set-up, GM notes or details."),
    CrewRole.MEDIC: _("Runs the medlab page, and sees nothing secret."),
    CrewRole.DOOR: _("Checks players in and prints cards, and sees nothing secret."),
}

_EVERYONE = "desk desk-stream alerts presence rules pairings end-pairing"
_DOOR = "door check-in door-code door-revoke print print-pack portrait-picture"
_PLAY = """
    panel action draft amend strike spend-merit rejudge undo elsewhere fights fight forecast medlab
    start-session end-session reopen-session log session-log sessions recap players-recap export-log
    holders item-history pool-history from-paper enter-from-paper wall-link revoke-wall reach choose-address
    tonight scene try-scene put-off-scene copy-scene delete-scene publish-recap
    handouts new-handout handout edit-handout send-handout delete-handout handout-picture print-handout
    print-tag print-tags switch-tag messages send-message message reword-message take-back give-back
    delete-message print-message mark-read
"""
_ROUTES = {
    CrewRole.MARSHAL: frozenset(f"{_EVERYONE} {_DOOR} {_PLAY}".split()),
    CrewRole.MEDIC: frozenset(f"{_EVERYONE} medlab crew-panel crew-action crew-undo".split()),
    CrewRole.DOOR: frozenset(f"{_EVERYONE} {_DOOR} crew-undo".split()),
}
