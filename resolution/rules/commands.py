"""Everything that can be entered in a session.

These are stored. A class may gain a field with a default; a `kind` or a field is never renamed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, dataclass_transform

from characters.sheet import Attribute, Catalogue, Condition, Fate, Sheet
from resolution.rules.d10 import STANDARD_TARGET
from resolution.rules.refusals import Code
from resolution.rules.rulings import PushFailure, Rulings

FigureId = str


@dataclass(frozen=True, slots=True)
class Die:
    """What the dice showed: a d10's face, or Traveller's total."""

    face: int
    by_server: bool = False


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class _Frozen:
    def __init_subclass__(cls, **kwargs: Any) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class Entered(_Frozen):
    secret: bool = False
    overrule: tuple[Code, ...] = ()

    def but(self, **changes: Any) -> Self:
        """With these changes, where it has such fields."""
        return replace(self, **{name: value for name, value in changes.items() if hasattr(self, name)})


class Rolled(Entered):
    die: Die
    modifier: int = 0
    reason: str = ""
    merit: str | None = None
    """The key of a merit to spend if the roll fails."""


# The session and its cast


class StartSession(Entered):
    kind: Literal["start_session"] = "start_session"
    rulings: Rulings
    catalogue: Catalogue


class EndSession(Entered):
    kind: Literal["end_session"] = "end_session"
    filed: Mapping[FigureId, Sheet] = field(default_factory=dict)
    """The records that ending changed, as they then read. Later edits are measured from these."""


class ReopenSession(Entered):
    kind: Literal["reopen_session"] = "reopen_session"


class Refresh(Entered):
    kind: Literal["refresh"] = "refresh"
    sheets: tuple[Sheet, ...] = ()
    rulings: Rulings | None = None
    catalogue: Catalogue | None = None


class Join(Entered):
    kind: Literal["join"] = "join"
    sheets: tuple[Sheet, ...]
    hidden: bool = False


class AddNpcs(Entered):
    kind: Literal["add_npcs"] = "add_npcs"
    sheet: Sheet
    count: int = 1
    hidden: bool = False
    fight: int | None = None
    side: str = ""


class Leave(Entered):
    kind: Literal["leave"] = "leave"
    target: FigureId


class Hide(Entered):
    kind: Literal["hide"] = "hide"
    target: FigureId
    hidden: bool


# Tests, attacks and Health


class SkillTest(Rolled):
    kind: Literal["test"] = "test"
    by: FigureId
    skill: int
    against: int = STANDARD_TARGET


class SimplyDone(Entered):
    kind: Literal["simply_done"] = "simply_done"
    by: FigureId
    skill: int | None = None
    text: str = ""


class UseMerit(Entered):
    kind: Literal["use_merit"] = "use_merit"
    by: FigureId
    merit: str


class Attack(Rolled):
    kind: Literal["attack"] = "attack"
    by: FigureId
    target: FigureId
    weapon: int | None = None


class Hazard(Entered):
    kind: Literal["hazard"] = "hazard"
    victims: tuple[FigureId, ...]
    amount: int
    cause: str = ""


class AdjustHealth(Entered):
    kind: Literal["adjust_health"] = "adjust_health"
    target: FigureId
    amount: int


class FromPaper(Entered):
    """A character as the paper has them after an outage. None leaves that part alone."""

    kind: Literal["from_paper"] = "from_paper"
    target: FigureId
    health: int | None = None
    first_aid_used: bool | None = None
    wounds: tuple[int, int, int] | None = None
    dead: bool = False


# Death


class SetFate(Entered):
    kind: Literal["set_fate"] = "set_fate"
    target: FigureId
    fate: Fate


class DeclareKill(Entered):
    kind: Literal["declare_kill"] = "declare_kill"
    by: FigureId
    target: FigureId


class InterruptKill(Entered):
    kind: Literal["interrupt"] = "interrupt"
    target: FigureId


class ConfirmKill(Entered):
    kind: Literal["confirm_kill"] = "confirm_kill"
    target: FigureId
    die: Die | None = None
    weapon: int | None = None
    merit: str | None = None


class NarrativeDeath(Entered):
    kind: Literal["narrative_death"] = "narrative_death"
    target: FigureId
    cause: str = ""
    warned: bool = False


# Healing


class FirstAid(Rolled):
    kind: Literal["first_aid"] = "first_aid"
    by: FigureId
    target: FigureId


class Admit(Entered):
    kind: Literal["admit"] = "admit"
    by: FigureId
    target: FigureId


class ChangeDoctor(Entered):
    kind: Literal["change_doctor"] = "change_doctor"
    by: FigureId
    target: FigureId


class Treat(Rolled):
    kind: Literal["treat"] = "treat"
    target: FigureId


class AbandonTreatment(Entered):
    kind: Literal["abandon_treatment"] = "abandon_treatment"
    target: FigureId


# Fights. A fight is known by the number of the entry that started it, as are countdowns, requests and calls.


class StartFight(Entered):
    kind: Literal["start_fight"] = "start_fight"
    fighters: tuple[FigureId, ...]
    name: str = ""
    sides: Mapping[FigureId, str] = field(default_factory=dict)


class JoinFight(Entered):
    """Also how a fighter changes sides."""

    kind: Literal["join_fight"] = "join_fight"
    fight: int
    fighters: tuple[FigureId, ...]
    side: str = ""


class LeaveFight(Entered):
    kind: Literal["leave_fight"] = "leave_fight"
    target: FigureId


class Aim(Entered):
    """Whom a fighter will attack when the GM rolls for them."""

    kind: Literal["aim"] = "aim"
    by: FigureId
    target: FigureId
    weapon: int | None = None


class OtherAction(Entered):
    kind: Literal["other_action"] = "other_action"
    by: FigureId
    text: str


class EndRound(Entered):
    kind: Literal["end_round"] = "end_round"
    fight: int
    round: int


class EndFight(Entered):
    kind: Literal["end_fight"] = "end_fight"
    fight: int


# Gear


class MoveGear(Entered):
    """From `by` to `target`. Without the one it is found, and without the other it is lost."""

    kind: Literal["move_gear"] = "move_gear"
    by: FigureId | None = None
    target: FigureId | None = None
    weapon: int | None = None
    armour: int | None = None


class Wear(Entered):
    kind: Literal["wear"] = "wear"
    target: FigureId
    armour: int | None


# The story


class Note(Entered):
    kind: Literal["note"] = "note"
    text: str
    entry: int | None = None
    target: FigureId | None = None


class AddCondition(Entered):
    kind: Literal["add_condition"] = "add_condition"
    target: FigureId
    condition: Condition


class ClearCondition(Entered):
    kind: Literal["clear_condition"] = "clear_condition"
    target: FigureId
    name: str


class StartCountdown(Entered):
    kind: Literal["start_countdown"] = "start_countdown"
    name: str
    seconds: int
    public: bool = False


class StopCountdown(Entered):
    kind: Literal["stop_countdown"] = "stop_countdown"
    countdown: int


# Between a GM and a phone


class AskForRoll(Entered):
    """A secret request keeps its target and its outcome from the players."""

    kind: Literal["ask_for_roll"] = "ask_for_roll"
    who: tuple[FigureId, ...]
    skill: int
    against: int = STANDARD_TARGET
    modifier: int = 0
    reason: str = ""


class Answer(Entered):
    kind: Literal["answer"] = "answer"
    request: int
    by: FigureId
    die: Die
    merit: str | None = None


class CloseRequest(Entered):
    kind: Literal["close_request"] = "close_request"
    request: int


class CallGm(Entered):
    kind: Literal["call_gm"] = "call_gm"
    by: FigureId
    player: int
    where: str = ""


class TakeCall(Entered):
    kind: Literal["take_call"] = "take_call"
    call: int


class CancelCall(Entered):
    kind: Literal["cancel_call"] = "cancel_call"
    call: int


# Traveller


class TaskTerms(Entered):
    skill: int
    dm: int = 0
    attribute: Attribute | None = None
    need: int = 1
    push_failure: PushFailure | None = None


class BeginTask(TaskTerms):
    """A task with its first attempt."""

    kind: Literal["begin_task"] = "begin_task"
    by: FigureId
    die: Die


class AskForTask(TaskTerms):
    kind: Literal["ask_for_task"] = "ask_for_task"
    who: tuple[FigureId, ...]


class Attempt(Entered):
    kind: Literal["attempt"] = "attempt"
    task: str
    die: Die
    rolled: int | None = None
    """How many attempts the page showed as made."""


class StopTask(Entered):
    kind: Literal["stop_task"] = "stop_task"
    task: str


class Wound(Entered):
    """Points off STR, DEX and END. Negative points heal."""

    kind: Literal["wound"] = "wound"
    target: FigureId
    points: tuple[int, int, int]
    cause: str = ""


Action = (
    StartSession | EndSession | ReopenSession | Refresh | Join | AddNpcs | Leave | Hide
    | SkillTest | SimplyDone | UseMerit | Attack | Hazard | AdjustHealth | FromPaper
    | SetFate | DeclareKill | InterruptKill | ConfirmKill | NarrativeDeath
    | FirstAid | Admit | ChangeDoctor | Treat | AbandonTreatment
    | StartFight | JoinFight | LeaveFight | Aim | OtherAction | EndRound | EndFight
    | MoveGear | Wear | Note | AddCondition | ClearCondition | StartCountdown | StopCountdown
    | AskForRoll | Answer | CloseRequest | CallGm | TakeCall | CancelCall
    | BeginTask | AskForTask | Attempt | StopTask | Wound
)  # fmt: skip


class Correction(Entered):
    """Strikes an entry, or amends it if there is a replacement. Striking a correction undoes it."""

    kind: Literal["correction"] = "correction"
    entry: int
    replacement: Action | None = None
    along: tuple[int, ...] = ()
    """The other entries that the same tap made."""
    keep: Mapping[int, tuple[Code, ...]] = field(default_factory=dict)
    """Later entries to keep, with the refusals that the GM overrules."""
    undo: bool = False


Command = Action | Correction
