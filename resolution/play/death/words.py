from collections.abc import Iterator

from django.utils.translation import gettext as _

from characters.campaigns.club_words import standard_or_own
from characters.common.text import bidi_isolated
from characters.sheets.frozen.sheet import Fate
from resolution.engine.outcomes import Outcome
from resolution.engine.rolls.checks import Verdict
from resolution.engine.state import Declaration, State
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.formatting import clock
from resolution.narration.sentences import InRecap, ToPlayers, Wording, wording
from resolution.play.death import rules


@wording
def declare_kill(command: rules.DeclareKill, outcome: Outcome) -> Wording:
    players = ToPlayers(_("You declare a kill."), _("Someone starts to kill you."))
    return Wording(_("%(by)s declares a kill on %(target)s."), InRecap.FOR_GMS, players)


@wording
def interrupt_kill(command: rules.InterruptKill, outcome: Outcome) -> Wording:
    players = ToPlayers(_("Your kill is interrupted."), _("The killing is interrupted."))
    return Wording(_("%(by)s is interrupted, and %(target)s lives."), InRecap.FOR_GMS, players)


@wording
def confirm_kill(command: rules.ConfirmKill, outcome: Outcome) -> Wording:
    if outcome.verdict is Verdict.FAILURE:
        players = ToPlayers(_("Your killing blow misses."), _("The killing blow misses."))
        return Wording(_("%(by)s misses the killing blow, and %(target)s lives."), InRecap.FOR_GMS, players)
    players = ToPlayers(_("Your kill is confirmed."), _("The killing blow lands."))
    return Wording(_("%(by)s kills %(target)s."), InRecap.FOR_GMS, players)


@wording
def narrative_death(command: rules.NarrativeDeath, outcome: Outcome) -> Wording:
    if not command.warned:
        return Wording(
            standard_or_own(
                "gm",
                _("A GM rules that %(target)s dies. The player was not warned: %(cause)s"),
                _("It is ruled that %(target)s dies. The player was not warned: %(cause)s"),
            ),
            InRecap.FOR_GMS,
        )
    remarks = {
        "": [],
        "sent": [_("The warning was sent, but not opened on a phone.")],
        "opened": [_("The player had opened the warning.")],
    }
    sentence = standard_or_own(
        "gm",
        _("A GM rules that %(target)s dies. The player was warned: %(cause)s"),
        _("It is ruled that %(target)s dies. The player was warned: %(cause)s"),
    )
    return Wording(sentence, InRecap.FOR_GMS, remarks=remarks[command.warning])


@wording
def bleed_out(command: rules.BleedOut, outcome: Outcome) -> Wording:
    return Wording(_("%(target)s bleeds out."), InRecap.FOR_GMS, ToPlayers(subject=_("You bleed out.")))


@wording
def set_fate(command: rules.SetFate, outcome: Outcome) -> Wording:
    if command.fate is Fate.DEAD:
        return Wording(_("At 0 %(health_word)s, %(target)s is dead."))
    return Wording(_("At 0 %(health_word)s, %(target)s is only unconscious."))


@describes("id", "killer", "at", "round", "secret")
def declaration(declaration: Declaration, state: State) -> Iterator[Statement]:
    yield Flag(
        _("A kill declaration on %(name)s would be open."),
        _("No kill declaration on %(name)s would be open."),
    )
    killer = bidi_isolated(state.figures[declaration.killer].name)
    # Translators: now and was are names.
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
