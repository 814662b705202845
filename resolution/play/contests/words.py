from collections.abc import Iterator

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from characters.common.text import bidi_isolated
from resolution.engine.outcomes import Outcome
from resolution.engine.rolls.checks import Verdict, joined_names
from resolution.engine.rolls.contests import ContestRoll, Side
from resolution.engine.state import OpenChallenge, State
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.formatting import face_word
from resolution.narration.sentences import InRecap, ToPlayers, Wording, wording
from resolution.play.contests.rules import (
    AboutChallenge,
    AnswerChallenge,
    Challenge,
    Contest,
    DeclineChallenge,
    GiveIn,
    ReferChallenge,
    WithdrawChallenge,
)


@wording
def contest(command: Contest, outcome: Outcome) -> Wording:
    assert outcome.contest
    if outcome.contest.verdict.succeeded:
        players = ToPlayers(_("%(skills)s: you win a contest."), _("%(other_skills)s: you lose a contest."))
    else:
        players = ToPlayers(_("%(skills)s: you lose a contest."), _("%(other_skills)s: you win a contest."))
    return _settled(outcome.contest, players, _names(command, outcome))


@wording
def answer_challenge(command: AnswerChallenge, outcome: Outcome) -> Wording:
    """Each player learns who won, and their own roll. Even a critical would tell of the other's total."""
    assert outcome.contest
    own, other = _own_roll(outcome.contest.challenger), _own_roll(outcome.contest.opponent)
    if outcome.contest.verdict.succeeded:
        told = _("You win against %(challenged)s."), _("You lose to %(challenger)s.")
    else:
        told = _("You lose to %(challenged)s."), _("You win against %(challenger)s.")
    players = ToPlayers(" ".join([told[0], *own]), " ".join([told[1], *other]))
    return _settled(outcome.contest, players, _names(command, outcome))


def _settled(roll: ContestRoll, players: ToPlayers, names: dict[str, str]) -> Wording:
    sentence = {
        Verdict.CRITICAL: _("%(by)s beats %(target)s critically, %(skills)s against %(other_skills)s."),
        Verdict.SUCCESS: _("%(by)s beats %(target)s, %(skills)s against %(other_skills)s."),
        Verdict.FAILURE: _("%(by)s loses to %(target)s, %(skills)s against %(other_skills)s."),
    }[roll.verdict]
    skills = {
        "skills": bidi_isolated(roll.challenger.check.skill_names),
        "other_skills": bidi_isolated(roll.opponent.check.skill_names),
    }
    # Never for everyone: a picked pocket is known only to the two.
    recap = InRecap.FOR_GMS if roll.verdict is Verdict.CRITICAL else InRecap.NO
    return Wording(sentence, recap, players, facts=skills | names, remarks=_by_the_desk(roll, names))


def _by_the_desk(roll: ContestRoll, names: dict[str, str]) -> list[str]:
    sides = {"challenger": roll.challenger, "challenged": roll.opponent}
    whose = get_text_list([names[role] for role, side in sides.items() if side.by_server], _("and"))
    pattern = (
        # Translators: whose is one name or two. The desk chose their signs in rock-paper-scissors.
        _("The desk threw for %(whose)s.") if roll.rolls.are_hands else _("The desk rolled for %(whose)s.")
    )
    return [pattern % {"whose": whose}] if whose else []


def _own_roll(side: Side) -> list[str]:
    return [_("You rolled %(face)d.") % {"face": side.face}] if side.check.rolls.are_dice else []


def _names(command: Contest | Challenge | AboutChallenge, outcome: Outcome) -> dict[str, str]:
    challenger = (outcome.actor or "") if isinstance(command, AboutChallenge) else command.by
    return {
        "challenger": bidi_isolated(outcome.names[challenger]),
        "challenged": bidi_isolated(outcome.names[command.target]),
    }


@wording
def challenge(command: Challenge, outcome: Outcome) -> Wording:
    """The roll is shown with the answer, because the challenged may be standing at the desk."""
    if command.text:
        # Translators: thing is the name of a skill.
        sentence = _("%(by)s challenges %(target)s with %(thing)s: “%(text)s”")
    else:
        sentence = _("%(by)s challenges %(target)s with %(thing)s.")
    players = ToPlayers(
        # Translators: thing is the name of a skill.
        _("You try %(thing)s on %(challenged)s."),
        _("%(challenger)s tries %(thing)s on you."),
    )
    return Wording(sentence, players=players, facts=_names(command, outcome))


@wording
def give_in(command: GiveIn, outcome: Outcome) -> Wording:
    players = ToPlayers(_("You win: %(challenged)s gives in."), _("You give in to %(challenger)s."))
    return Wording(_("%(target)s gives in to %(by)s."), players=players, facts=_names(command, outcome))


@wording
def decline(command: DeclineChallenge, outcome: Outcome) -> Wording:
    players = ToPlayers(
        _("%(challenged)s declines your challenge."), _("You decline the challenge from %(challenger)s.")
    )
    sentence = _("%(target)s declines the challenge from %(by)s.")
    return Wording(sentence, players=players, facts=_names(command, outcome))


@wording
def withdraw(command: WithdrawChallenge, outcome: Outcome) -> Wording:
    players = ToPlayers(
        _("Your challenge to %(challenged)s is withdrawn."),
        _("The challenge from %(challenger)s is withdrawn."),
    )
    sentence = _("The challenge from %(by)s to %(target)s is withdrawn.")
    return Wording(sentence, players=players, facts=_names(command, outcome))


@wording
def refer(command: ReferChallenge, outcome: Outcome) -> Wording:
    return Wording(_("%(target)s asks for help with the challenge from %(by)s."))


@describes("id", "by", "target", "skill", "second_skill", "die", "text", "at", "referred", "secret")
def open_challenge(challenge: OpenChallenge, state: State) -> Iterator[Statement]:
    by, target = (bidi_isolated(state.figures[who].name) for who in challenge.parties)
    yield Flag(
        _("A challenge from %(by)s to %(target)s would be open."),
        _("No challenge from %(by)s to %(target)s would be open."),
        by=by,
        target=target,
    )
    skills = bidi_isolated(joined_names(state.catalogue.skills_among(challenge.skills)))
    # Translators: now and was are names of skills.
    yield Value(_("The challenge would be with %(now)s, not %(was)s."), skills)
    yield Value(_("The challenger’s roll or sign: %(was)s → %(now)s."), face_word(challenge.die.face))
    # Translators: What the challenger typed, to say what they do.
    yield Value(_("The challenger’s line would be different."), challenge.text)
    yield Flag(
        _("%(who)s would have asked for help."),
        _("%(who)s would not have asked for help."),
        challenge.referred,
        who=target,
    )
    yield Flag(_("The challenge would be secret."), _("The challenge would not be secret."), challenge.secret)
