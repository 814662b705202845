from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from resolution.rules import secrecy
from resolution.rules.commands import Action, ReopenSession
from resolution.rules.consequences import settle
from resolution.rules.entered import Entered
from resolution.rules.outcomes import Outcome
from resolution.rules.refusals import Code
from resolution.rules.state import State
from resolution.rules.step import Moment, Step

C = TypeVar("C", bound=Entered)

_RULES: dict[type[Entered], Callable[[Step, Any], None]] = {}


def rule(function: Callable[[Step, C], None]) -> Callable[[Step, C], None]:
    """Make this the rule for the type of its `command`."""
    _RULES[get_type_hints(function)["command"]] = function
    return function


def apply(state: State, command: Action, moment: Moment) -> tuple[State, Outcome]:
    """The state after a command and what came of it. Raises `Refused`."""
    step = Step(state, command, moment)
    step.refuse_if(state.ended and not isinstance(command, ReopenSession), Code.SESSION_ENDED)
    _RULES[type(command)](step, command)
    secrecy.keep_secrets(step)
    settle(step)
    secrecy.keep_hidden(step)
    return step.state, step.outcome()
