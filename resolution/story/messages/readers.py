"""The characters who can receive messages, and which of them "everyone" or a faction includes."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, Self

from characters.common.search import search_key
from characters.models import Campaign, Character
from characters.sheets.frozen.sheet import Sheet
from resolution.engine.state import State, figure_id
from resolution.journal import journal, sessions
from resolution.models.picks import Pick, PickKind
from resolution.story.messages.omissions import Omission, OmissionReason

EVERYONE = Pick(PickKind.EVERYONE)


def faction_picks(campaign: Campaign, ids: set[int | None]) -> list[Pick]:
    rows = campaign.factions.filter(pk__in=ids - {None}).values_list("pk", "name")
    return sorted((Pick.for_faction(*row) for row in rows), key=lambda pick: search_key(pick.name))


class Reader(NamedTuple):
    id: int
    name: str
    faction: int | None
    player: int | None
    active: bool
    """Alive, and not retired."""
    here: bool
    """In the session. Between sessions, everyone is."""
    npc: bool

    @property
    def pick(self) -> Pick:
        return Pick(PickKind.CHARACTER, self.name, self.id)


class Readers:
    """Every PC, and any NPC who has a player. `state` is None between sessions."""

    def __init__(self, campaign: Campaign, state: State | None) -> None:
        self.campaign, self.state = campaign, state
        self._groups: dict[Pick, list[Reader]] = {}

    @classmethod
    def locked(cls, campaign: Campaign) -> Self:
        """As things stand, and will until the transaction ends."""
        campaign.lock()
        session = sessions.running(campaign)
        return cls(campaign, journal.lock(session).state if session else None)

    @cached_property
    def all(self) -> list[Reader]:
        characters = self.campaign.characters.exclude(kind=Character.Kind.NPC, player=None)
        found = []
        for pk, name, faction, player, dead, retired, kind in characters.values_list(
            "pk", "name", "faction", "player", "dead", "retired", "kind"
        ):
            figure = self.state.figures.get(figure_id(pk)) if self.state else None
            active = not (retired or (figure.sheet.dead if figure else dead))
            here = not self.state or bool(figure and figure.present)
            found.append(Reader(pk, name, faction, player, active, here, kind == Character.Kind.NPC))
        return sorted(found, key=lambda reader: search_key(reader.name))

    @cached_property
    def dead_in_play(self) -> list[Reader]:
        present = self.state.present if self.state else ()
        dead = {figure.id for figure in present if figure.sheet.dead}
        return [each for each in self.all if figure_id(each.id) in dead]

    @property
    def groups(self) -> list[Pick]:
        return [EVERYONE, *faction_picks(self.campaign, {each.faction for each in self.all if each.active})]

    def meant_by(self, picks: Iterable[Pick], *, absent_too: bool = False) -> list[Reader]:
        """A group is those of it who are in the session. A character who is named is always meant."""
        picks = list(picks)
        meant = {pick.character_id for pick in picks}
        meant |= {reader.id for pick in picks for reader in self._members(pick) if reader.here or absent_too}
        return [reader for reader in self.all if reader.id in meant]

    def omissions(self, picks: Iterable[Pick]) -> list[Omission]:
        """What is wrong with picks that were made earlier."""
        found = []
        for pick in picks:
            if pick.is_deleted:
                found.append(Omission(OmissionReason.DELETED, pick.names))
            elif not self.meant_by([pick], absent_too=True):
                found.append(Omission(OmissionReason.NO_READERS, pick.names))
        return found

    def sheets(self, characters: Iterable[int]) -> dict[int | None, Sheet]:
        """As they stand in play, or else on record."""
        figures, ids = self.state.figures if self.state else {}, set(characters)
        in_play = {pk: figures[figure_id(pk)].sheet for pk in ids if figure_id(pk) in figures}
        on_record = sessions.sheets(self.campaign.characters.filter(pk__in=ids - in_play.keys()))
        return {sheet.character: sheet for sheet in (*in_play.values(), *on_record)}

    def _members(self, pick: Pick) -> list[Reader]:
        if pick not in self._groups:
            self._groups[pick] = self._find_members(pick)
        return self._groups[pick]

    def _find_members(self, pick: Pick) -> list[Reader]:
        if pick.kind == PickKind.FACTION:
            return [each for each in self.all if each.active and pick.includes(each.id, each.faction)]
        if pick.kind != PickKind.EVERYONE:
            return []
        # A player whose only characters are dead is still one of the club, and gets it once.
        living = [reader for reader in self.all if reader.active]
        served = {None, *(reader.player for reader in living)}
        by_age = sorted(self.all, key=lambda reader: reader.id)
        return [*living, *{each.player: each for each in by_age if each.player not in served}.values()]
