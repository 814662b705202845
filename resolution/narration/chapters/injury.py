"""Tests, attacks, Health and death."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from characters.sheets.frozen.sheet import Fate
from resolution.narration import sentences
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.sentences import InRecap, ToPlayers, Wording, wording
from resolution.narration.words import STATUSES, clock, isolated
from resolution.rules import commands as c
from resolution.rules.checks import Verdict
from resolution.rules.outcomes import Outcome
from resolution.rules.state import Declaration, Figure, State, Unpaired


@wording
def skill_test(command: c.SkillTest | c.Answer, outcome: Outcome) -> Wording:
    players = ToPlayers(actor="%(skill)s: %(roll)s.")
    if outcome.verdict is Verdict.CRITICAL:
        return Wording(_("%(by)s succeeds critically at %(skill)s."), InRecap.FOR_EVERYONE, players)
    if outcome.verdict is Verdict.FAILURE:
        return Wording(_("%(by)s fails at %(skill)s."), InRecap.NO, players)
    return Wording(_("%(by)s succeeds at %(skill)s."), InRecap.NO, players)


@wording
def use_merit(command: c.UseMerit, outcome: Outcome) -> Wording:
    return Wording(_("%(by)s uses %(thing)s."), InRecap.FOR_GMS, ToPlayers(actor=_("You use %(thing)s.")))


@wording
def attack(command: c.Attack, outcome: Outcome) -> Wording:
    # Players get no arithmetic, because it would show the other's Defence.
    if outcome.verdict is Verdict.FAILURE:
        players = ToPlayers(_("You attack, and miss."), _("An attack misses you."))
    else:
        players = ToPlayers(_("You attack, and hit for %(amount)d."), _("You are hit."))
    # In a fight, the recap tells of an attack with the end of its round.
    recap = InRecap.NO if outcome.round else InRecap.FOR_GMS
    return Wording(sentences.attack_pattern(outcome.verdict, outcome.thing), recap, players)


@wording
def hazard(command: c.Hazard, outcome: Outcome) -> Wording:
    if command.cause:
        sentence = _("%(cause)s: %(amount)d damage to %(everyone)s.")
    else:
        sentence = _("A hazard: %(amount)d damage to %(everyone)s.")
    return Wording(sentence, InRecap.FOR_GMS, ToPlayers(subject=_("A hazard hurts you.")))


@wording
def adjust_health(command: c.AdjustHealth, outcome: Outcome) -> Wording:
    if outcome.repeats_a_hit:
        sentence = _("%(target)s marks a hit.")
    elif not outcome.change():
        sentence = _("%(target)s has no Health left to lose.")
    elif command.amount > 0:
        sentence = _("%(target)s gains %(size)d Health.")
    else:
        sentence = _("%(target)s loses %(size)d Health.")
    return Wording(sentence, InRecap.NO, None, facts={"size": abs(outcome.change())})


@wording
def from_paper(command: c.FromPaper, outcome: Outcome) -> Wording:
    return Wording(_("%(target)s is brought up to date from the paper."), InRecap.NO, None)


@wording
def set_fate(command: c.SetFate, outcome: Outcome) -> Wording:
    if command.fate is Fate.DEAD:
        return Wording(_("At 0 Health, %(target)s is dead."), InRecap.NO, None)
    return Wording(_("At 0 Health, %(target)s is only unconscious."), InRecap.NO, None)


@wording
def declare_kill(command: c.DeclareKill, outcome: Outcome) -> Wording:
    players = ToPlayers(_("You declare a kill."), _("Someone starts to kill you."))
    return Wording(_("%(by)s declares a kill on %(target)s."), InRecap.FOR_GMS, players)


@wording
def interrupt_kill(command: c.InterruptKill, outcome: Outcome) -> Wording:
    players = ToPlayers(_("Your kill is interrupted."), _("The killing is interrupted."))
    return Wording(_("%(by)s is interrupted, and %(target)s lives."), InRecap.FOR_GMS, players)


@wording
def confirm_kill(command: c.ConfirmKill, outcome: Outcome) -> Wording:
    if outcome.verdict is Verdict.FAILURE:
        players = ToPlayers(_("Your killing blow misses."), _("The killing blow misses."))
        return Wording(_("%(by)s misses the killing blow, and %(target)s lives."), InRecap.FOR_GMS, players)
    players = ToPlayers(_("Your kill is confirmed."), _("The killing blow lands."))
    return Wording(_("%(by)s kills %(target)s."), InRecap.FOR_GMS, players)


@describes("health", "spared", "down_since", "sheet.dead", "sheet.base_health", "sheet.at_zero")
def health(figure: Figure, state: State) -> Iterator[Statement]:
    yield Value(_("%(name)s would be %(now)s, not %(was)s."), str(STATUSES[figure.status]))
    if not figure.sheet.dead:
        yield Value(_("%(name)s would have Health %(now)d, not %(was)d."), figure.health)
    if figure.down_since:
        yield Value(_("%(name)s would have fallen at %(now)s, not %(was)s."), clock(figure.down_since))
    yield Value(_("%(name)s’s maximum Health would be %(now)d, not %(was)d."), figure.max_health)
    yield Value(_("A higher maximum would give %(name)s a different Health."), figure.spared)
    yield Flag(
        _("At 0 Health, %(name)s would be dead."),
        _("At 0 Health, %(name)s would be only unconscious."),
        figure.sheet.at_zero is Fate.DEAD,
    )


@describes("marks", "hits")
def unpaired(waiting: Unpaired, state: State) -> Iterator[Statement]:
    pattern = _("%(name)s’s own marks would be matched differently with the GMs’ hits.")
    yield Flag(pattern, pattern)
    yield Value(pattern, waiting)


@describes("spent", "sheet.merits")
def merits(figure: Figure, state: State) -> Iterator[Statement]:
    for merit in figure.sheet.merits:
        yield Flag.has(merit.title)
        pattern = _("%(name)s would have %(now)s uses of %(what)s left, not %(was)s.")
        yield Value(pattern, figure.uses_left(merit), what=isolated(merit.title))


@describes("id", "killer", "at", "round", "secret")
def declaration(declaration: Declaration, state: State) -> Iterator[Statement]:
    yield Flag(
        _("A kill declaration on %(name)s would be open."),
        _("No kill declaration on %(name)s would be open."),
    )
    killer = isolated(state.figures[declaration.killer].name)
    yield Value(_("The kill on %(name)s would be declared by %(now)s, not %(was)s."), killer)
    yield Value(_("The kill on %(name)s would be declared at %(now)s, not %(was)s."), clock(declaration.at))
    yield Flag(
        _("The kill on %(name)s would wait for the round’s end."),
        _("The kill on %(name)s would not wait for the round’s end."),
        state.round_open(declaration),
    )
    yield Flag(
        _("The kill on %(name)s would be secret."),
        _("The kill on %(name)s would not be secret."),
        declaration.secret,
    )
