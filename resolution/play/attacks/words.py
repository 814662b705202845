from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.sheets.frozen.sheet import Fate
from resolution.engine.outcomes import Outcome
from resolution.engine.rolls.checks import Verdict
from resolution.engine.state import Figure, State, Status, UnpairedDamage
from resolution.narration import deeds
from resolution.narration.differences import Flag, Statement, Transition, Value, describes
from resolution.narration.formatting import clock
from resolution.narration.sentences import InRecap, ToPlayers, Wording, wording
from resolution.play.attacks.rules import AdjustHealth, Attack, Hazard


@wording
def attack(command: Attack, outcome: Outcome) -> Wording:
    # Players get no arithmetic, because it would show the other's Defence.
    if outcome.verdict is Verdict.FAILURE:
        players = ToPlayers(_("You attack, and miss."), _("An attack misses you."))
    else:
        # Translators: amount is the damage.
        hit = ngettext(
            "You attack, and hit for %(amount)d.", "You attack, and hit for %(amount)d.", outcome.amount
        )
        players = ToPlayers(hit, _("You are hit."))
    # In a fight, the recap tells of an attack with the end of its round.
    recap = InRecap.NO if outcome.round else InRecap.FOR_GMS
    return Wording(deeds.attack_pattern(outcome.verdict, outcome.amount, outcome.thing), recap, players)


@wording
def hazard(command: Hazard, outcome: Outcome) -> Wording:
    if command.cause:
        sentence = ngettext(
            "%(cause)s: %(amount)d damage to %(everyone)s.",
            "%(cause)s: %(amount)d damage to %(everyone)s.",
            command.amount,
        )
    else:
        sentence = ngettext(
            "A hazard: %(amount)d damage to %(everyone)s.",
            "A hazard: %(amount)d damage to %(everyone)s.",
            command.amount,
        )
    return Wording(sentence, InRecap.FOR_GMS, ToPlayers(subject=_("A hazard hurts you.")))


@wording
def adjust_health(command: AdjustHealth, outcome: Outcome) -> Wording:
    if outcome.repeats_a_hit:
        # Translators: A player notes on their phone that they were hit.
        sentence = _("%(target)s marks a hit.")
    elif not outcome.change():
        sentence = _("%(target)s has no %(health_word)s left to lose.")
    elif command.amount > 0:
        sentence = _("%(target)s gains %(size)d %(health_word)s.")
    else:
        sentence = _("%(target)s loses %(size)d %(health_word)s.")
    return Wording(sentence, facts={"size": abs(outcome.change())})


@describes("health", "health_not_taken", "down_since", "sheet.dead", "sheet.base_health", "sheet.at_zero")
def health(figure: Figure, state: State) -> Iterator[Statement]:
    yield Transition(
        {
            (Status.CONSCIOUS, Status.UNCONSCIOUS): _("%(name)s would be unconscious, not conscious."),
            (Status.CONSCIOUS, Status.DEAD): _("%(name)s would be dead, not conscious."),
            (Status.UNCONSCIOUS, Status.CONSCIOUS): _("%(name)s would be conscious, not unconscious."),
            (Status.UNCONSCIOUS, Status.DEAD): _("%(name)s would be dead, not unconscious."),
            (Status.DEAD, Status.CONSCIOUS): _("%(name)s would be conscious, not dead."),
            (Status.DEAD, Status.UNCONSCIOUS): _("%(name)s would be unconscious, not dead."),
        },
        figure.status,
    )
    if not figure.sheet.dead:
        yield Value(_("%(name)s would have %(health_word)s %(now)d, not %(was)d."), figure.health)
    if figure.down_since:
        yield Value(_("%(name)s would have fallen at %(now)s, not %(was)s."), clock(figure.down_since))
    yield Value(_("%(name)s’s maximum %(health_word)s would be %(now)d, not %(was)d."), figure.max_health)
    yield Value(_("A higher maximum would change %(name)s’s %(health_word)s."), figure.health_not_taken)
    yield Flag(
        _("At 0 %(health_word)s, %(name)s would be dead."),
        _("At 0 %(health_word)s, %(name)s would be only unconscious."),
        figure.sheet.at_zero is Fate.DEAD,
    )


@describes("marks", "hits")
def unpaired(waiting: UnpairedDamage, state: State) -> Iterator[Statement]:
    pattern = _("%(name)s’s own marks would be matched differently with the hits entered at the desk.")
    yield Flag(pattern, pattern)
    yield Value(pattern, waiting)
