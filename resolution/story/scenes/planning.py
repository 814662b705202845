"""The entries that would start a scene, and what would be left out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.utils import translation

from characters.models import Campaign
from characters.sheets.frozen.catalogue import Catalogue
from characters.sheets.frozen.sheet import Sheet
from resolution import clock
from resolution.engine.apply import apply
from resolution.engine.commands import Command, FigureId
from resolution.engine.replay.timeline import Timeline
from resolution.engine.state import Fight, State, figure_id
from resolution.engine.step import Moment
from resolution.journal import sessions
from resolution.models import Role, Scene
from resolution.models.picks import Pick, PickKind
from resolution.play.cast.rules import AddNpcs, Hide, Join, new_copy_numbers
from resolution.play.fights.rules import JoinFight, StartFight
from resolution.play.fights.sides import stored_side
from resolution.play.sessions.rules import StartSession
from resolution.story.countdowns.rules import StartCountdown
from resolution.story.messages.omissions import Omission, OmissionReason
from resolution.story.scenes.records import SceneRecords
from resolution.story.scenes.rules import StartScene


def as_if_started(campaign: Campaign) -> Timeline:
    """A session with every living PC in it, for planning between sessions. It is never stored."""
    return _opened(
        campaign, campaign.catalogue(), sessions.sheets(campaign.characters.active().filter(kind="pc"))
    )


def as_if_started_in_outline(campaign: Campaign, records: SceneRecords) -> Timeline:
    return _opened(campaign, Catalogue(), records.living_pcs)


def _opened(campaign: Campaign, catalogue: Catalogue, pcs: tuple[Sheet, ...]) -> Timeline:
    opening = StartSession(rulings=sessions.rulings_of(campaign), catalogue=catalogue)
    timeline = Timeline().with_command(opening, clock.now())
    return timeline.with_command(Join(sheets=pcs), clock.now()) if pcs else timeline


class ScenePlan:
    """Each entry is tried on the rules as it is made, so `state` is how things would then stand."""

    def __init__(
        self, scene: Scene, roles: Sequence[Role], timeline: Timeline, records: SceneRecords | None = None
    ) -> None:
        self.state: State = timeline.state
        self.entries: list[Command] = []
        self.roles = roles
        self.omissions: list[Omission] = []
        self.fight: Fight | None = None
        self._first = timeline.revision + 1
        records = records or SceneRecords.whole(scene.campaign, roles)
        self._sheets, self._retired, self._factions = records.sheets, records.retired, records.factions
        # A scene's form offers the two usual sides in the campaign's language.
        with translation.override(scene.campaign.language):
            self._stored_sides = {role.side: stored_side(role.side, ()) for role in roles}

        self._enter(StartScene(scene=scene.pk or 0, title=scene.title))
        roles = [role for role in roles if self._can_appear(role)]
        copies = [role for role in roles if role.copies and not role.is_group]
        in_person = [role for role in roles if not role.copies or role.is_group]
        revealed = {role.character_id for role in in_person if role.reveals}
        self._staying_hidden = self.state.hidden_characters - revealed
        for role in in_person:
            self._bring_in(role)
        fight = None
        if self.state.rulings.fights:
            sides = self._sides(in_person)
            fight = self._start_fight(scene, sides) if sides or any(role.side for role in copies) else None
        for role in copies:
            self._add_copies(role, fight)
        if scene.countdown_seconds:
            length, public = scene.countdown_seconds, scene.countdown_public
            self._enter(StartCountdown(name=scene.countdown_name, seconds=length, public=public))
        self.fight = self.state.fights.get(fight or 0)

    def _enter(self, command: Command) -> int:
        number = self._first + len(self.entries)
        self.state, _outcome = apply(self.state, command, Moment(number, clock.now()))
        self.entries.append(command)
        return number

    def _warn(self, why: OmissionReason, *names: str) -> None:
        self.omissions.append(Omission(why, names))

    def _can_appear(self, role: Role) -> bool:
        if role.kind != PickKind.CHARACTER:
            return True
        if not (sheet := self._sheets.get(role.character_id)):
            self._warn(OmissionReason.DELETED, role.name)
            return False
        if role.copies and sheet.npc:
            return True
        figure = self.state.figures.get(figure_id(sheet.character))
        if (figure.sheet if figure else sheet).dead:
            why = OmissionReason.DEAD
        elif sheet.character in self._retired:
            why = OmissionReason.RETIRED
        elif role.copies:
            why = OmissionReason.NOW_A_PC
        elif not sheet.npc and not (figure and figure.present):
            why = OmissionReason.ABSENT
        else:
            return True
        self._warn(why, sheet.name)
        return False

    def _bring_in(self, role: Role) -> None:
        sheet = self._sheets.get(role.character_id)
        if not (sheet and sheet.npc):
            return
        who = figure_id(sheet.character)
        if not (who in self.state.figures and self.state.figures[who].present):
            hides = role.hidden or sheet.character in self._staying_hidden
            self._enter(Join(sheets=(sheet,), hidden=hides))
        hidden = self.state.figures[who].hidden
        if role.reveals if hidden else role.hidden:
            self._enter(Hide(target=who, hidden=not hidden))
        elif sheet.character in self._staying_hidden and not role.hidden:
            self._warn(OmissionReason.STAYS_HIDDEN, sheet.name)

    def _sides(self, roles: Iterable[Role]) -> dict[FigureId, str]:
        """A named character overrides their faction, so that they can fight against it."""
        sides: dict[FigureId, str] = {}
        given: dict[Pick, str] = {}
        for role in sorted(
            (role for role in roles if role.side), key=lambda role: PickKind.values.index(role.kind)
        ):
            side = self._stored_sides[role.side]
            if not (members := self._members(role.pick)):
                self._warn(OmissionReason.NO_FIGHTERS, *role.pick.names)
            elif given.setdefault(role.pick, side) != side:
                self._warn(OmissionReason.TWO_SIDES, *role.pick.names)
            sides |= dict.fromkeys(members, side)
        if busy := [self.state.figures[who].name for who in sides if self.state.fight_of(who)]:
            self._warn(OmissionReason.OTHER_FIGHT, *busy)
        return {who: side for who, side in sides.items() if not self.state.fight_of(who)}

    def _members(self, pick: Pick) -> list[FigureId]:
        if pick.kind == PickKind.CHARACTER:
            return [figure_id(pick.character_id)]
        pcs = (figure for figure in self.state.present if not (figure.sheet.npc or figure.sheet.dead))
        ids = {figure.id: figure.sheet.character or 0 for figure in pcs}
        return [who for who, pk in ids.items() if pick.includes(pk, self._factions.get(pk))]

    def _start_fight(self, scene: Scene, sides: dict[FigureId, str]) -> int:
        # The hidden join apart, because an entry that names them is secret from the other fighters.
        seen = {who: side for who, side in sides.items() if not self.state.figures[who].hidden}
        # Named by its place, because players read the name in a recap, and a title can be a secret.
        fight = self._enter(StartFight(fighters=tuple(seen), name=scene.place, sides=seen))
        for who in (who for who in sides if who not in seen):
            self._enter(JoinFight(fight=fight, fighters=(who,), side=sides[who]))
        return fight

    def _add_copies(self, role: Role, fight: int | None) -> None:
        sheet = self._sheets[role.character_id]
        numbers = new_copy_numbers(self.state, sheet, role.copies)
        hidden = role.hidden
        # A copy bears the NPC's name.
        if sheet.character in self._staying_hidden and not (hidden or role.reveals):
            hidden = True
            self._warn(OmissionReason.COPIES_HIDDEN, sheet.name)
        added = AddNpcs(sheet=sheet, count=role.copies, hidden=hidden, numbers=numbers)
        side = self._stored_sides[role.side]
        self._enter(replace(added, fight=fight, side=side) if fight and side else added)
