from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from characters.campaigns.club_words import dice_or_none, with_words
from characters.common.text import bidi_isolated, labelled
from characters.sheets.frozen.catalogue import EffectKind, FrozenMerit
from resolution.engine.outcomes import Outcome
from resolution.engine.rolls.checks import Verdict
from resolution.engine.state import Figure, RollRequest, State
from resolution.narration import arithmetic
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.formatting import asked_skills, or_list, with_second
from resolution.narration.sentences import InRecap, ToPlayers, Wording, fixed_wording, wording
from resolution.play.skills.rules import Answer, AskForRoll, CloseRequest, SimplyDone, SkillTest, UseMerit
from resolution.play.traveller.rules import AskForTask

fixed_wording(CloseRequest, gettext_lazy("A group test is closed."))


@wording
def skill_test(command: SkillTest | Answer, outcome: Outcome) -> Wording:
    # Translators: roll is like "success, on a roll of 7".
    players = ToPlayers(actor=_("%(skill)s: %(roll)s."))
    if outcome.verdict is Verdict.CRITICAL:
        return Wording(_("%(by)s succeeds critically at %(skill)s."), InRecap.FOR_EVERYONE, players)
    if outcome.verdict is Verdict.FAILURE:
        return Wording(_("%(by)s fails at %(skill)s."), InRecap.NO, players)
    return Wording(_("%(by)s succeeds at %(skill)s."), InRecap.NO, players)


@wording
def use_merit(command: UseMerit, outcome: Outcome) -> Wording:
    return Wording(_("%(by)s uses %(thing)s."), InRecap.FOR_GMS, ToPlayers(actor=_("You use %(thing)s.")))


@wording
def simply_done(command: SimplyDone, outcome: Outcome) -> Wording:
    players = ToPlayers(actor=_("You succeed without a test."))
    if command.text:
        return Wording(_("%(by)s needs no test: %(text)s"), InRecap.FOR_GMS, players)
    return Wording(_("%(by)s simply succeeds at %(skill)s."), InRecap.NO, players)


@wording
def ask(command: AskForRoll | AskForTask, outcome: Outcome) -> Wording:
    terms = [
        labelled(bidi_isolated(outcome.names[task.by]), f"{arithmetic.task_terms(task)}.")
        for task in outcome.tasks
    ]
    if isinstance(command, AskForTask):
        sentence = _("A roll of %(skill)s is asked of %(everyone)s.")
    else:
        # It names no dice, because a campaign can change those while its old logs stay.
        sentence = _("A test of %(skill)s is set for %(everyone)s.")
    skills = (outcome.skill, outcome.other_thing)
    named = with_second(or_list(skills), outcome.added_skill)
    return Wording(sentence, facts={"skill": named}, remarks=terms)


@describes("id", "terms", "answers")
def request(request: RollRequest, state: State) -> Iterator[Statement]:
    what = asked_skills(state.catalogue, request.terms.skills, request.terms.second_skill)
    yield Flag(
        # Translators: what is the name of a skill, which players are asked to test.
        _("A request for %(what)s would be open."),
        _("No request for %(what)s would be open."),
        what=what,
    )
    yield Value(_("The request’s target would be %(now)d, not %(was)d."), request.terms.against)
    yield Value(_("The request’s modifier would be %(now)d, not %(was)d."), request.terms.modifier)
    yield Flag(_("The request would be secret."), _("The request would not be secret."), request.secret)
    for who, roll in request.answers.items():
        name = bidi_isolated(state.figures[who].name)
        yield Flag(
            _("%(who)s would be asked for a test."), _("%(who)s would not be asked for a test."), who=name
        )
        answer = arithmetic.in_brief(roll) if roll else _("still awaited")
        yield Value(_("%(who)s’s answer: %(was)s → %(now)s."), answer, who=name)


@describes("spent", "sheet.merits")
def merits(figure: Figure, state: State) -> Iterator[Statement]:
    for merit in figure.sheet.merits:
        yield Flag.has(merit.title)
        # Translators: what is the name of a merit. was and now are numbers.
        pattern = _("%(name)s’s uses left of %(what)s: %(was)s → %(now)s.")
        yield Value(pattern, figure.uses_left(merit), what=bidi_isolated(merit.title))


BONUSES = {
    EffectKind.DEFENCE: gettext_lazy("+%(amount)d %(defence_word)s"),
    EffectKind.HEALTH: gettext_lazy("+%(amount)d %(health_word)s"),
    EffectKind.SKILL: dice_or_none(
        gettext_lazy("+%(amount)d to the roll"), gettext_lazy("+%(amount)d to the test")
    ),
}


def merit_summary(holder: Figure, merit: FrozenMerit) -> str:
    parts = [_bonus(effect.kind, effect.amount) for effect in merit.effects]
    if (left := holder.uses_left(merit)) is not None:
        # Translators: Uses of a merit.
        pattern = ngettext("%(left)s of %(uses)s left", "%(left)s of %(uses)s left", left)
        parts.append(pattern % {"left": left, "uses": merit.uses})
    return " · ".join(filter(None, [merit.tier, *parts]))


def _bonus(kind: EffectKind, amount: int) -> str:
    if kind is EffectKind.DAMAGE:
        return ngettext("+%(amount)d damage", "+%(amount)d damage", amount) % {"amount": amount}
    return with_words(BONUSES.get(kind, ""), amount=amount)
