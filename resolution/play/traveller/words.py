from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from characters.common.text import bidi_isolated
from resolution.engine.outcomes import Outcome
from resolution.engine.rolls.tasks import Task
from resolution.engine.rulings import PHYSICAL
from resolution.engine.state import Figure, State
from resolution.narration import arithmetic
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.formatting import VERDICTS
from resolution.narration.sentences import InRecap, ToPlayers, Wording, fixed_wording, wording
from resolution.play.traveller.rules import Attempt, BeginTask, DieOfWounds, HandOverTask, StopTask, Wound

fixed_wording(HandOverTask, gettext_lazy("%(by)s’s task at %(skill)s is handed to the player."))
fixed_wording(DieOfWounds, gettext_lazy("%(target)s’s death from wounds is confirmed."), InRecap.FOR_GMS)


@wording
def attempt(command: BeginTask | Attempt | StopTask, outcome: Outcome) -> Wording:
    task = outcome.task
    assert task
    if not task.rolls:
        players = ToPlayers(actor=_("Your task at %(skill)s is called off."))
        return Wording(_("%(by)s’s task at %(skill)s is called off."), InRecap.NO, players)
    if not task.ended:
        sentence = ngettext(
            "%(by)s works at %(skill)s, with %(successes)d success so far.",
            "%(by)s works at %(skill)s, with %(successes)d successes so far.",
            task.successes,
        )
    elif task.won:
        sentence = ngettext(
            "%(by)s succeeds at %(skill)s, with %(successes)d success.",
            "%(by)s succeeds at %(skill)s, with %(successes)d successes.",
            task.successes,
        )
    else:
        sentence = _("%(by)s fails at %(skill)s.")
    recap = InRecap.FOR_EVERYONE if task.ended and task.won else InRecap.NO
    facts = {"successes": task.successes, "result": VERDICTS[task.verdict] if task.ended else _("under way")}
    # Translators: result is "success", "failure" or "under way". roll is a whole sentence.
    players = ToPlayers(actor=_("%(skill)s, %(result)s. %(roll)s"))
    return Wording(sentence, recap, players, facts=facts)


@wording
def wound(command: Wound, outcome: Outcome) -> Wording:
    if all(points <= 0 for points in command.points):
        sentence = _("%(target)s is healed: %(cause)s") if command.cause else _("%(target)s is healed.")
        return Wording(sentence, InRecap.FOR_GMS)
    remarks = [
        ngettext(
            "%(attribute)s is at 0, so %(count)d point was not taken off.",
            "%(attribute)s is at 0, so %(count)d points were not taken off.",
            left,
        )
        % {"attribute": name, "count": left}
        for name, points in zip(PHYSICAL, command.points, strict=True)
        if points > 0 and (left := points + outcome.change(name))
    ]
    if not outcome.events:
        return Wording(_("%(target)s takes no wound."), remarks=remarks)
    public = _("%(target)s is wounded.")
    sentence = _("%(target)s is wounded: %(cause)s") if command.cause else public
    return Wording(sentence, InRecap.FOR_EVERYONE, None, public, remarks=remarks)


@describes("sheet.upp", "sheet.wounds")
def attributes(figure: Figure, state: State) -> Iterator[Statement]:
    yield Value(_("%(name)s would have UPP %(now)s, not %(was)s."), figure.sheet.upp)
    for name in PHYSICAL:
        score = figure.sheet.current_attribute(name)
        # Translators: what is STR, DEX or END.
        yield Value(_("%(name)s would have %(what)s %(now)d, not %(was)d."), score, what=name)


@describes(
    "id", "by", "skill", "level", "attribute", "score", "dm", "target", "successes_needed", "push_failure",
    "asked", "secret", "rolls", "successes", "ended", "conditions", "hidden_conditions",
)  # fmt: skip
def task(task: Task, state: State) -> Iterator[Statement]:
    who, what = bidi_isolated(state.figures[task.by].name), bidi_isolated(task.skill)
    yield Flag(
        # Translators: what is the name of a skill.
        _("%(who)s’s task at %(what)s would be open."),
        _("%(who)s’s task at %(what)s would not be open."),
        who=who,
        what=what,
    )
    yield Value(_("The task would be “%(now)s”, not “%(was)s”."), arithmetic.task_text(task))
    yield Value(_("The task’s successes would be %(now)d, not %(was)d."), task.successes)
    yield Flag(_("The player would roll the task."), _("The desk would roll the task."), task.asked)
    yield Value(_("A failed push would count differently."), task.push_failure)
    yield Flag(_("The task would be secret."), _("The task would not be secret."), task.secret)
