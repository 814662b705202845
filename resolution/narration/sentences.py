"""What each kind of entry says, and to whom. The modules in `chapters` declare that with `@wording`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar, get_type_hints

from django.utils.translation import gettext as _

from characters.common.text import format_thousands
from resolution.narration.words import isolated
from resolution.rules.checks import Verdict
from resolution.rules.commands import Command
from resolution.rules.entered import Entered
from resolution.rules.outcomes import Event, Outcome
from resolution.rules.state import Deed, DeedKind

C = TypeVar("C", bound=Entered)


class InRecap(Enum):
    NO = auto()
    """Unless someone falls, wakes or dies of it."""
    FOR_GMS = auto()
    FOR_EVERYONE = auto()


class ToPlayers(NamedTuple):
    """For a player's own log. These patterns are given no names and nothing that a GM typed."""

    actor: str = ""
    subject: str = ""


@dataclass(frozen=True)
class Wording:
    sentence: str
    """For a GM. It can use the command's fields, and the names in `gm.py`."""
    recap: InRecap
    players: ToPlayers | None
    """With None, players learn only what became of their own characters."""
    public: str = ""
    """For the players' recap, if `sentence` says too much."""
    facts: Mapping[str, object] = field(default_factory=dict)
    """More values for the patterns, the players' included."""
    remarks: Sequence[str] = ()
    """Finished sentences, which only a GM reads."""


WORDINGS: dict[type[Entered], Callable[[Any, Outcome], Wording]] = {}


def wording(function: Callable[[C, Outcome], Wording]) -> Callable[[C, Outcome], Wording]:
    """Make this the wording for the type, or the union of types, of its `command`."""
    hint = get_type_hints(function)["command"]
    WORDINGS.update(dict.fromkeys(getattr(hint, "__args__", [hint]), function))
    return function


def of(command: Command, outcome: Outcome) -> Wording:
    return WORDINGS[type(command)](command, outcome)


def event_facts(event: Event) -> dict[str, object]:
    return {
        "before": event.before,
        "after": event.after,
        "was": format_thousands(event.before),
        "now": format_thousands(event.after),
        "attribute": isolated(event.attribute),
    }


def deed_pattern(deed: Deed) -> str:
    match deed.kind:
        case DeedKind.ATTACK:
            return attack_pattern(deed.verdict)
        case DeedKind.FIRST_AID:
            return first_aid_pattern(deed.verdict)
        case DeedKind.DECLARE_KILL:
            return _("%(by)s declares a kill on %(target)s.")
        case DeedKind.OTHER:
            return _("%(by)s: %(text)s")
        case DeedKind.USE_ITEM:
            return use_pattern(deed.by == deed.target)


def attack_pattern(verdict: Verdict | None, weapon: str = "") -> str:
    if verdict is Verdict.FAILURE:
        return _("%(by)s misses %(target)s with %(thing)s.") if weapon else _("%(by)s misses %(target)s.")
    if verdict is Verdict.CRITICAL:
        if weapon:
            return _("%(by)s critically hits %(target)s with %(thing)s for %(amount)d.")
        return _("%(by)s critically hits %(target)s for %(amount)d.")
    if weapon:
        return _("%(by)s hits %(target)s with %(thing)s for %(amount)d.")
    return _("%(by)s hits %(target)s for %(amount)d.")


def first_aid_pattern(verdict: Verdict | None) -> str:
    if verdict is Verdict.FAILURE:
        return _("%(by)s tries first aid on %(target)s, and fails.")
    return _("%(by)s gives %(target)s first aid.")


def use_pattern(on_themselves: bool) -> str:
    return _("%(by)s uses %(text)s.") if on_themselves else _("%(by)s uses %(text)s on %(target)s.")
