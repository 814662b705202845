"""What is secret. No rule decides that: the engine asks here, for every entry.

An entry is secret if its command is, if it touches something secret, or if it names a hidden NPC.
Whatever a secret command opens or changes becomes secret too.
"""

from dataclasses import replace

from resolution.engine.concealable import Concealable
from resolution.engine.differences import changed_items
from resolution.engine.step import Step


def mark_secrets(step: Step) -> None:
    """Runs before the consequences: a public blow stays public, even if it ends a secret declaration."""
    step.secret |= step.command.is_secret or _touches_a_hidden_condition(step)
    for part, key, was, now in list(changed_items(step.before, step.state, of=Concealable)):
        step.secret |= (now or was).secret
        if now and step.command.is_secret:
            step.change(**{part: {**getattr(step.state, part), key: now.concealed()}})


def mark_hidden_npcs(step: Step) -> None:
    """Runs after the consequences, which can name more characters."""
    step.secret |= any(step.state.figures[who].hidden for who in step.names)
    if step.state.fights is not step.before.fights:
        _mark_fighters(step)


def _mark_fighters(step: Step) -> None:
    """Whoever joins by a secret entry is in the fight secretly, until they take part in an open deed."""
    for fight in step.state.fights.values():
        before = step.before.fights.get(fight.id)
        concerned = fight.fighters.keys() - (before.fighters if before else ())
        if before and not step.secret:
            concerned |= {
                who for deed in fight.deeds[len(before.deeds) :] for who in (deed.by, deed.target) if who
            }
        if any(fight.fighters[who].secret != step.secret for who in concerned):
            fighters = {
                who: replace(fighter, secret=step.secret) if who in concerned else fighter
                for who, fighter in fight.fighters.items()
            }
            step.change(fights={**step.state.fights, fight.id: replace(fight, fighters=fighters)})


def _touches_a_hidden_condition(step: Step) -> bool:
    # An event hides itself. Hiding all of an item's use would show its user that it had done something.
    for who in {*step.command.subjects} - {event.who for event in step.events}:
        was, now = step.before.figures.get(who), step.state.figures.get(who)
        if was and now and was.sheet.conditions is not now.sheet.conditions:
            old, new = set(was.sheet.conditions), set(now.sheet.conditions)
            # When one condition replaces another, players are told only of the new one.
            if any(not condition.visible for condition in new - old or old - new):
                return True
    return False
