"""Every page of a GM has one place under the bar. Pages are named by route, or by model for the admin's."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from characters.campaigns.club_words import label_lazy


class Place(NamedTuple):
    label: StrOrPromise
    route: str
    pages_under: str = ""
    """The routes of the pages that it leads to, with spaces between."""
    is_for_the_night: bool = False
    """Its tab is folded away."""

    def holds(self, route: str) -> bool:
        return route == self.route or route in self.pages_under.split()


class Section(NamedTuple):
    label: StrOrPromise
    tabs: tuple[Place, ...]
    other_pages: str = ""
    """These show a link back to the first tab, in place of the tabs."""

    def holds(self, route: str) -> bool:
        return route in self.other_pages.split() or any(tab.holds(route) for tab in self.tabs)


# Translators: a campaign's first page, between sessions.
HOME = Place(_("Home"), "desk")
DESK = Place(_("Desk"), "desk", "end-session")
LOG = Place(_("Log"), "log")
DOOR = Place(_("Door"), "door", "door-code check-in")
RULES = Place(_("Rules reference"), "rules")
FIGHTS = Place(_("Fights"), "fights", "fight")
MEDLAB = Place(label_lazy("medlab"), "medlab")

CHARACTERS = Section(
    _("Characters"),
    (
        Place(_("Characters"), "characters"),
        Place(_("Players"), "admin:player", "erase-player"),
        Place(_("Factions"), "admin:faction"),
    ),
    "character edit-character portrait spend-xp character-history item-history pool-history "
    "new-character next-character import export award-many purchase-requests applications holders search",
)
STORY = Section(
    _("Story"),
    (
        Place(_("Scenes"), "tonight", "scene"),
        Place(_("Plots"), "plots", "plot new-plot edit-plot"),
        Place(_("Downtime"), "downtime-queue", "period new-period edit-period downtime write-downtime"),
        Place(_("Handouts"), "handouts", "handout new-handout edit-handout publish-recap"),
        Place(_("Messages"), "messages", "message send-message send-handout reword-message"),
    ),
)
GAMES = Section(
    _("Games"),
    (
        Place(_("Next game"), "next-game", "game new-game edit-game"),
        Place(_("Sessions"), "sessions", "recap award-session log session-log"),
        DOOR,
        Place(_("Print"), "print"),
        Place(_("Wall"), "wall-link"),
        Place(_("Home and hall"), "hand-over", "take-over crew-code", is_for_the_night=True),
        Place(_("Lost phone or card"), "lost-phone", "lost-player", is_for_the_night=True),
        Place(_("From paper"), "from-paper", "enter-from-paper", is_for_the_night=True),
        Place(_("Pair my phone"), "pairings", is_for_the_night=True),
        Place(_("Can phones reach me?"), "reach", is_for_the_night=True),
    ),
)
SETTINGS = Section(
    _("Settings"),
    (Place(_("Settings"), "settings"),),
    "rules gms props backups laptop admin:campaign admin:detail admin:skillgroup "
    "admin:skill admin:weapon admin:armour admin:merit admin:item admin:pool admin:savedcondition",
)
SECTIONS = (CHARACTERS, STORY, GAMES, SETTINGS)
