"""The characters who can be checked in at the door, and the pass that each player is given."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple
from uuid import uuid4

from django.db.models import Q
from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from characters.accounts import members
from characters.common import links
from characters.common.search import search_key
from characters.models import Character, DoorCode, Player
from characters.models.character import CharacterQuerySet
from characters.players import player_links
from resolution.actions import entering
from resolution.engine.state import Figure, figure_id
from resolution.pages.desk.context import Desk

# The start of the session, and its cast.
OPENING_ENTRIES = 2
MOST_FIRST_PLAYERS = 12


class ExpectedCharacter(NamedTuple):
    character: int
    name: str
    badge: int
    player: str
    present: bool
    dead: bool
    portrait_version: str
    player_id: int | None


@dataclass(frozen=True)
class PlayerPass:
    """The two ways for a player to open their sheet: a QR code and a typed code."""

    request: HttpRequest
    secrets: Player | DoorCode

    @property
    def qr(self) -> SafeString:
        url = links.for_phones(self.request, reverse("player-link", args=[self.secrets.token]))
        return links.qr_code(url, _("The QR code that opens this player’s sheet"))

    @property
    def code(self) -> str:
        return f"{self.secrets.code[:4]}-{self.secrets.code[4:]}"


def lasting_passes(request: HttpRequest, desk: Desk, owners: Collection[Player]) -> dict[Player, PlayerPass]:
    """Empty for crew below Marshal, who never see a lasting code."""
    if not desk.role.runs_play:
        return {}
    members.record_shown(desk.campaign, desk.user, [player.token for player in owners])
    return {player: PlayerPass(request, player) for player in owners}


def may_show_name(character: Character, figure: Figure | None) -> bool:
    """The queue can see the door's screen, so an NPC is named only if present and not hidden."""
    if figure:
        return not figure.hidden and (figure.present or not figure.sheet.npc)
    return character.kind == Character.Kind.PC


def first_players(desk: Desk) -> list[Figure]:
    """Whose codes the desk offers: a small cast's, until play begins in a campaign's first session."""
    if desk.live_session.number > 1 or desk.timeline.revision > OPENING_ENTRIES:
        return []
    players = [figure for figure in desk.state.present if not figure.sheet.npc]
    return players if len(players) <= MOST_FIRST_PLAYERS else []


def code_address(request: HttpRequest) -> str:
    return links.for_typing(request, reverse("code"))


def expected(desk: Desk) -> CharacterQuerySet:
    """Every living PC, and any NPC who has a player of their own. The Door isn't told of those."""
    played = Q(player__isnull=False) if desk.role.runs_play else Q()
    return desk.campaign.characters.active().filter(Q(kind=Character.Kind.PC) | played)


def expected_rows(desk: Desk, characters: CharacterQuerySet) -> list[ExpectedCharacter]:
    """Sorted by name, never by check-in status, so that rows don't move while a GM is tapping."""
    figures = desk.running_state.figures
    rows = characters.values_list("pk", "name", "number", "player__name", "portrait_version", "player")
    found = []
    for pk, name, badge, player, portrait, player_id in rows:
        figure = figures.get(figure_id(pk))
        present, dead = bool(figure and figure.present), bool(figure and is_shown_dead(desk, figure))
        found.append(ExpectedCharacter(pk, name, badge, player or "", present, dead, portrait, player_id))
    return sorted(found, key=lambda guest: search_key(guest.name))


def is_shown_dead(desk: Desk, figure: Figure) -> bool:
    """A death in this session may have been secret."""
    return figure.sheet.dead and desk.role.runs_play


def check_in(desk: Desk, character: Character) -> None:
    player_links.give_players(desk.campaign, [character], desk.user)
    if desk.running:
        # Refused if they are already checked in, or the session has just ended. The next screen shows the
        # current state.
        entering.enter(desk, "bring-in", QueryDict(f"cast={character.pk}"), uuid4().hex)
