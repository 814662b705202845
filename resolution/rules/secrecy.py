"""What is secret. No rule decides that: the engine asks here, for every entry.

An entry is secret if its command is, if it touches something secret, or if it names a hidden NPC.
Whatever a secret command opens or changes becomes secret too.
"""

from resolution.rules.concealable import Concealable
from resolution.rules.difference import changed_items
from resolution.rules.step import Step


def keep_secrets(step: Step) -> None:
    """Runs before the consequences: a public blow stays public, even if it ends a secret declaration."""
    step.secret |= step.command.is_secret or _touches_a_hidden_condition(step)
    for part, key, was, now in list(changed_items(step.before, step.state, of=Concealable)):
        step.secret |= (now or was).secret
        if now and step.command.is_secret:
            step.change(**{part: {**getattr(step.state, part), key: now.concealed()}})


def keep_hidden(step: Step) -> None:
    """Runs after the consequences, which can name more characters."""
    step.secret |= any(step.state.figures[who].hidden for who in step.names)


def _touches_a_hidden_condition(step: Step) -> bool:
    for who in step.command.subjects:
        was, now = step.before.figures.get(who), step.state.figures.get(who)
        if was and now and was.sheet.conditions is not now.sheet.conditions:
            old, new = set(was.sheet.conditions), set(now.sheet.conditions)
            # When one condition replaces another, players are told only of the new one.
            if any(not condition.visible for condition in new - old or old - new):
                return True
    return False
