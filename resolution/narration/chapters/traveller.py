"""Traveller's tasks and wounds."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from resolution.narration import arithmetic
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.sentences import InRecap, ToPlayers, Wording, wording
from resolution.narration.words import VERDICTS, isolated
from resolution.rules import commands as c
from resolution.rules.outcomes import Outcome
from resolution.rules.rulings import PHYSICAL
from resolution.rules.state import Figure, State
from resolution.rules.tasks import Task


@wording
def attempt(command: c.BeginTask | c.Attempt | c.StopTask, outcome: Outcome) -> Wording:
    task = outcome.task
    assert task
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
    return Wording(sentence, recap, ToPlayers(actor="%(skill)s, %(result)s. %(arithmetic)s"), facts=facts)


@wording
def wound(command: c.Wound, outcome: Outcome) -> Wording:
    if all(points <= 0 for points in command.points):
        sentence = _("%(target)s is healed: %(cause)s") if command.cause else _("%(target)s is healed.")
        return Wording(sentence, InRecap.FOR_GMS, None)
    public = _("%(target)s is wounded.")
    sentence = _("%(target)s is wounded: %(cause)s") if command.cause else public
    return Wording(sentence, InRecap.FOR_EVERYONE, None, public)


@describes("sheet.upp", "sheet.wounds")
def attributes(figure: Figure, state: State) -> Iterator[Statement]:
    yield Value(_("%(name)s would have UPP %(now)s, not %(was)s."), figure.sheet.upp)
    for name in PHYSICAL:
        yield Value(
            _("%(name)s would have %(what)s %(now)d, not %(was)d."), figure.sheet.current(name), what=name
        )


@describes(
    "id", "by", "skill", "level", "attribute", "score", "dm", "needs", "need", "push_failure",
    "asked", "secret", "rolls", "successes", "ended",
)  # fmt: skip
def task(task: Task, state: State) -> Iterator[Statement]:
    who, what = isolated(state.figures[task.by].name), isolated(task.skill)
    yield Flag(
        _("%(who)s’s task at %(what)s would be open."),
        _("%(who)s’s task at %(what)s would not be open."),
        who=who,
        what=what,
    )
    yield Value(_("The task would be “%(now)s”, not “%(was)s”."), arithmetic.of_task(task))
    yield Value(_("The task’s successes would be %(now)d, not %(was)d."), task.successes)
    yield Value(_("The successes needed would be %(now)d, not %(was)d."), task.successes_needed)
    yield Value(_("A failed push would count differently."), task.push_failure)
    yield Flag(_("The task would be secret."), _("The task would not be secret."), task.secret)
