"""Everything that can be entered in a session.

These are stored. A class may gain a field with a default; a `kind` or a field is never renamed.
"""

from collections.abc import Mapping
from dataclasses import field
from typing import TYPE_CHECKING, Literal, Union

from characters.sheets.frozen.catalogue import Attribute, Catalogue, FrozenCondition
from characters.sheets.frozen.sheet import Fate, Sheet
from resolution.rules.entered import DECLARED, Die, Entered, FigureId, Topic
from resolution.rules.omissions import Omission
from resolution.rules.refusals import Code
from resolution.rules.rulings import BABYLON_4, PushFailure, Rulings


class Rolled(Entered):
    die: Die
    modifier: int = 0
    reason: str = ""
    merit: str | None = None
    """The key of a merit to spend if the roll fails."""


# The session and its cast


class StartSession(Entered, topic=Topic.CAST):
    kind: Literal["start_session"] = "start_session"
    rulings: Rulings
    catalogue: Catalogue


class EndSession(Entered, topic=Topic.CAST):
    kind: Literal["end_session"] = "end_session"
    filed: Mapping[FigureId, Sheet] = field(default_factory=dict)
    """The records that ending changed, as they then read. Later edits are measured from these."""
    counted: tuple[FigureId, ...] = ()
    """Those whose records the ending changed. No correction may then take them out of the session."""


class ReopenSession(Entered, topic=Topic.CAST):
    kind: Literal["reopen_session"] = "reopen_session"


class Refresh(Entered, topic=Topic.CAST, changes_roster=True):
    kind: Literal["refresh"] = "refresh"
    sheets: tuple[Sheet, ...] = ()
    rulings: Rulings | None = None
    catalogue: Catalogue | None = None
    replaces: Rulings | None = None
    """The rulings until now, so that the log can say what changed."""


class Join(Entered, topic=Topic.CAST, changes_roster=True):
    kind: Literal["join"] = "join"
    sheets: tuple[Sheet, ...]
    hidden: bool = False
    in_place_of: FigureId | None = None
    """An extra whom the GM keeps. The one sheet is their new record, and they play on under it."""


class AddNpcs(Entered, topic=Topic.CAST, changes_roster=True):
    kind: Literal["add_npcs"] = "add_npcs"
    sheet: Sheet
    count: int = 1
    hidden: bool = False
    fight: int | None = None
    side: str = ""
    numbers: tuple[int, ...] = ()
    """Each copy's number, as first given, so that correcting other copies renames nobody."""


class Leave(Entered, topic=Topic.CAST, changes_roster=True):
    kind: Literal["leave"] = "leave"
    target: FigureId


class Hide(Entered, topic=Topic.CAST):
    kind: Literal["hide"] = "hide"
    target: FigureId
    hidden: bool


# Tests, attacks and Health


class SkillTest(Rolled, topic=Topic.TESTS):
    kind: Literal["test"] = "test"
    by: FigureId
    skill: int
    against: int = BABYLON_4.standard_target


class SimplyDone(Entered, topic=Topic.TESTS):
    kind: Literal["simply_done"] = "simply_done"
    by: FigureId
    skill: int | None = None
    text: str = ""


class UseMerit(Entered, topic=Topic.TESTS):
    kind: Literal["use_merit"] = "use_merit"
    by: FigureId
    merit: str


class Attack(Rolled, topic=Topic.ATTACKS):
    kind: Literal["attack"] = "attack"
    by: FigureId
    target: FigureId
    weapon: int | None = None
    extra_damage: int = 0
    """Added to a hit. It may be negative, but a hit never heals."""
    damage_reason: str = ""


class Hazard(Entered, topic=Topic.HARM):
    kind: Literal["hazard"] = "hazard"
    victims: tuple[FigureId, ...]
    amount: int
    cause: str = ""

    @property
    def subjects(self) -> tuple[FigureId, ...]:
        return self.victims


class AdjustHealth(Entered, topic=Topic.HARM):
    kind: Literal["adjust_health"] = "adjust_health"
    target: FigureId
    amount: int
    marked: bool = False
    """By the player, so it may be a hit that a GM enters too."""
    another: bool = False
    """The player has said that it isn't one that a GM has entered."""


class FromPaper(Entered, topic=Topic.HARM):
    """A character as the paper has them after an outage. None leaves that part alone."""

    kind: Literal["from_paper"] = "from_paper"
    target: FigureId
    health: int | None = None
    first_aid_used: bool | None = None
    wounds: tuple[int, int, int] | None = None
    dead: bool = False
    uses_left: Mapping[str, int] = field(default_factory=dict)
    """By the merit's key."""
    leaves_medlab: bool = False
    """Full Health ends their treatment. Older entries left it open."""


# Death


class SetFate(Entered, topic=Topic.DEATH):
    kind: Literal["set_fate"] = "set_fate"
    target: FigureId
    fate: Fate


class DeclareKill(Entered, topic=Topic.DEATH):
    kind: Literal["declare_kill"] = "declare_kill"
    by: FigureId
    target: FigureId


class InterruptKill(Entered, topic=Topic.DEATH):
    kind: Literal["interrupt"] = "interrupt"
    target: FigureId
    declaration: int | None = None
    """The one that the page showed."""


class ConfirmKill(Entered, topic=Topic.DEATH):
    kind: Literal["confirm_kill"] = "confirm_kill"
    target: FigureId
    die: Die | None = None
    weapon: int | None = None
    merit: str | None = None
    declaration: int | None = None
    """The one that the page showed."""


class NarrativeDeath(Entered, topic=Topic.DEATH):
    kind: Literal["narrative_death"] = "narrative_death"
    target: FigureId
    cause: str = ""
    warned: bool = False
    warning: Literal["", "sent", "opened"] = ""
    """How far a message that warned the player had got."""


class BleedOut(Entered, topic=Topic.DEATH):
    kind: Literal["bleed_out"] = "bleed_out"
    target: FigureId


# Healing


class Stabilise(Entered, topic=Topic.HEALING):
    kind: Literal["stabilise"] = "stabilise"
    by: FigureId
    target: FigureId


class FirstAid(Rolled, topic=Topic.HEALING):
    kind: Literal["first_aid"] = "first_aid"
    by: FigureId
    target: FigureId


class Admit(Entered, topic=Topic.HEALING):
    kind: Literal["admit"] = "admit"
    by: FigureId
    target: FigureId


class ChangeDoctor(Entered, topic=Topic.HEALING):
    kind: Literal["change_doctor"] = "change_doctor"
    by: FigureId
    target: FigureId


class Treat(Rolled, topic=Topic.HEALING):
    kind: Literal["treat"] = "treat"
    target: FigureId


class AbandonTreatment(Entered, topic=Topic.HEALING):
    kind: Literal["abandon_treatment"] = "abandon_treatment"
    target: FigureId


# Fights. A fight is known by the number of the entry that started it, as are countdowns, requests and calls.


class StartFight(Entered, topic=Topic.FIGHTS):
    kind: Literal["start_fight"] = "start_fight"
    fighters: tuple[FigureId, ...]
    name: str = ""
    sides: Mapping[FigureId, str] = field(default_factory=dict)


class JoinFight(Entered, topic=Topic.FIGHTS):
    """Also how a fighter changes sides."""

    kind: Literal["join_fight"] = "join_fight"
    fight: int
    fighters: tuple[FigureId, ...]
    side: str = ""


class LeaveFight(Entered, topic=Topic.FIGHTS):
    kind: Literal["leave_fight"] = "leave_fight"
    target: FigureId


class Aim(Entered, topic=Topic.FIGHTS):
    """Whom a fighter will attack when the GM rolls for them."""

    kind: Literal["aim"] = "aim"
    by: FigureId
    target: FigureId
    weapon: int | None = None


class OtherAction(Entered, topic=Topic.FIGHTS):
    kind: Literal["other_action"] = "other_action"
    by: FigureId
    text: str


class EndRound(Entered, topic=Topic.FIGHTS):
    kind: Literal["end_round"] = "end_round"
    fight: int
    round: int


class EndFight(Entered, topic=Topic.FIGHTS, changes_roster=True):
    kind: Literal["end_fight"] = "end_fight"
    fight: int


# Gear


class MoveGear(Entered, topic=Topic.GEAR):
    """From `by` to `target`. With no `by` it is found, and with no `target` it is lost."""

    kind: Literal["move_gear"] = "move_gear"
    by: FigureId | None = None
    target: FigureId | None = None
    weapon: int | None = None
    armour: int | None = None
    at_end: bool = False
    """It clears what an extra was given, as the session ends. Either party may have left or died."""


class Wear(Entered, topic=Topic.GEAR):
    kind: Literal["wear"] = "wear"
    target: FigureId
    armour: int | None


# Items and pools


class MoveItem(Entered, topic=Topic.SUPPLIES):
    """From `by` to `target`. With no `by` it is granted, and with no `target` it is spent or lost."""

    kind: Literal["move_item"] = "move_item"
    by: FigureId | None = None
    target: FigureId | None = None
    item: int
    count: int = 1
    reason: str = ""
    at_end: bool = False
    """It clears what an extra was given, as the session ends. Either party may have left or died."""


class UseItem(Entered, topic=Topic.SUPPLIES):
    kind: Literal["use_item"] = "use_item"
    by: FigureId
    target: FigureId
    item: int


class ChangePool(Entered, topic=Topic.SUPPLIES):
    """Below 0 it spends, and above 0 it regains."""

    kind: Literal["change_pool"] = "change_pool"
    target: FigureId
    pool: int
    amount: int


# The story


class Note(Entered, topic=Topic.STORY):
    kind: Literal["note"] = "note"
    text: str
    entry: int | None = None
    target: FigureId | None = None

    @property
    def is_secret(self) -> bool:
        return True


class AddCondition(Entered, topic=Topic.STORY):
    kind: Literal["add_condition"] = "add_condition"
    target: FigureId
    condition: FrozenCondition

    @property
    def is_secret(self) -> bool:
        return self.secret or not self.condition.visible


class ClearCondition(Entered, topic=Topic.STORY):
    kind: Literal["clear_condition"] = "clear_condition"
    target: FigureId
    name: str
    saved: int | None = None
    """Its row, which is looked for in place of the name."""


class ApplyDue(Entered, topic=Topic.STORY):
    """All the damage and all the endings that conditions have due, for everyone."""

    kind: Literal["apply_due"] = "apply_due"


class StartCountdown(Entered, topic=Topic.STORY):
    kind: Literal["start_countdown"] = "start_countdown"
    name: str
    seconds: int
    public: bool = False


class StopCountdown(Entered, topic=Topic.STORY):
    kind: Literal["stop_countdown"] = "stop_countdown"
    countdown: int


class StartScene(Entered, topic=Topic.STORY):
    """The same tap enters all that the scene brings."""

    kind: Literal["start_scene"] = "start_scene"
    scene: int
    title: str
    left_out: tuple[Omission, ...] = ()


# Between a GM and a phone


class Tell(Entered, topic=Topic.MESSAGES):
    """It names a message by id, because the text must stay editable and erasable."""

    kind: Literal["tell"] = "tell"
    message: int
    to: Mapping[FigureId, str]
    """With their names, because they need not be in the session."""
    title: str = ""
    """A handout's. A quick line has none."""
    warning: bool = False
    left_out: tuple[Omission, ...] = ()


class FindTag(Entered, topic=Topic.MESSAGES):
    kind: Literal["find_tag"] = "find_tag"
    message: int
    by: FigureId
    title: str


class AskForRoll(Entered, topic=Topic.TESTS):
    """A secret request keeps its target and its outcome from the players."""

    kind: Literal["ask_for_roll"] = "ask_for_roll"
    who: tuple[FigureId, ...]
    skill: int
    against: int = BABYLON_4.standard_target
    modifier: int = 0
    reason: str = ""
    other_skill: int | None = None
    """Each character uses whichever of the two gives them the better chance."""
    chooses_by_sheet: bool = False
    """Hidden conditions play no part in that choice, which a phone shows. Older entries let them."""

    @property
    def skills(self) -> tuple[int, ...]:
        return tuple(skill for skill in dict.fromkeys((self.skill, self.other_skill)) if skill is not None)


class Answer(Entered, topic=Topic.TESTS):
    kind: Literal["answer"] = "answer"
    request: int
    by: FigureId
    die: Die
    merit: str | None = None


class CloseRequest(Entered, topic=Topic.TESTS):
    kind: Literal["close_request"] = "close_request"
    request: int


class CallGm(Entered, topic=Topic.CALLS):
    kind: Literal["call_gm"] = "call_gm"
    by: FigureId
    player: int
    where: str = ""


class TakeCall(Entered, topic=Topic.CALLS):
    kind: Literal["take_call"] = "take_call"
    call: int


class CancelCall(Entered, topic=Topic.CALLS):
    kind: Literal["cancel_call"] = "cancel_call"
    call: int


# Traveller


class TaskTerms(Entered):
    skill: int
    dm: int = 0
    attribute: Attribute | None = None
    need: int = 1
    """How many successes win the task."""
    push_failure: PushFailure | None = None


class BeginTask(TaskTerms, topic=Topic.TASKS):
    """A task with its first attempt."""

    kind: Literal["begin_task"] = "begin_task"
    by: FigureId
    die: Die
    ends_if_lost: bool = False
    """Entries from before this field went on to the last attempt."""


class AskForTask(TaskTerms, topic=Topic.TASKS):
    kind: Literal["ask_for_task"] = "ask_for_task"
    who: tuple[FigureId, ...]


class Attempt(Entered, topic=Topic.TASKS):
    kind: Literal["attempt"] = "attempt"
    task: str
    die: Die
    rolled: int | None = None
    """How many attempts the page showed as made."""
    ends_if_lost: bool = False


class StopTask(Entered, topic=Topic.TASKS):
    kind: Literal["stop_task"] = "stop_task"
    task: str


class HandOverTask(Entered, topic=Topic.TASKS):
    """The player makes the attempts that are left, on their phone."""

    kind: Literal["hand_over_task"] = "hand_over_task"
    task: str


class DieOfWounds(Entered, topic=Topic.DEATH):
    kind: Literal["die_of_wounds"] = "die_of_wounds"
    target: FigureId


class Wound(Entered, topic=Topic.HARM):
    """Points off STR, DEX and END. Negative points heal."""

    kind: Literal["wound"] = "wound"
    target: FigureId
    points: tuple[int, int, int]
    cause: str = ""


# Every command above. Its members are known only when this module has run.
if TYPE_CHECKING:
    Action = Entered
else:
    Action = Union[*DECLARED]


class Correction(Entered, topic=Topic.CORRECTIONS, changes_roster=True):
    """Strikes an entry, or amends it if there is a replacement. Striking a correction undoes it."""

    kind: Literal["correction"] = "correction"
    entry: int
    replacement: Action | None = None
    along: tuple[int, ...] = ()
    """The other entries that the same tap made."""
    keep: Mapping[int, tuple[Code, ...]] = field(default_factory=dict)
    """Later entries to keep, with the refusals that the GM overrules."""
    undo: bool = False
    rejudge: bool = False
    """Strikes nothing itself. It accepts how today's rules judge the disputed entries, from `entry` on."""
    before: int | None = None
    """Strikes nothing itself. It makes `entry` count as if made just before this earlier one."""


Command = Action | Correction
