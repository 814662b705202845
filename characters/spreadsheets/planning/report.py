"""A plan's preview as plain text, for the command line."""

from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from characters.common.text import clean_line
from characters.spreadsheets.guessing import LEAVE_OUT, Question, Topic
from characters.spreadsheets.planning.plan import ImportPlan


def lines(plan: ImportPlan) -> Iterator[str]:
    """Everything but the problems, which belong on standard error."""
    yield from filter(None, map(_choice, plan.questions.asked))
    for planned in plan.new:
        facts = "; ".join(f"{heading}: {clean_line(text)}" for heading, _before, text in planned.differences)
        yield _("New: %(name)s (%(facts)s)") % {"name": planned.name, "facts": facts}
    for planned in plan.changed:
        yield _("Changed: %(name)s") % {"name": clean_line(planned.name)}
        for heading, *values in planned.differences:
            before, after = (clean_line(value) or _("(none)") for value in values)
            yield f"  {heading}: {before} -> {after}"
    for planned in plan.same:
        yield _("The same: %(name)s") % {"name": clean_line(planned.name)}
    for addition in () if plan.problems else plan.additions:
        message = _("%(kind)s to add: %(name)s.") % {"kind": capfirst(addition.label), "name": addition.title}
        described = addition.description and addition.description.removesuffix(".") + "."
        yield " ".join(filter(None, [message, described, addition.hint]))
    for name in () if plan.problems else plan.new_factions:
        yield _("Faction to add: %(name)s.") % {"name": name}
    yield from map(str, plan.notices)


def _choice(question: Question) -> str:
    """Whatever was guessed, answered or left out."""
    if question.topic is Topic.CONFLICT:
        return "\n  ".join(
            [_("Conflict, %(label)s.") % {"label": question.label}, *question.note.splitlines()]
        )
    if not question.answer or not (question.doubtful or question.given):
        return ""
    params = {"label": question.label, "chosen": question.chosen, "why": question.withdrawn}
    match question.topic:
        case Topic.COLUMN if question.answer == LEAVE_OUT:
            message = _(
                "Column “%(label)s” is left out. To keep it, use --column, --skill or --notes. %(why)s"
            )
            return (message % params).strip()
        case Topic.COLUMN:
            return _("Column “%(label)s” is read as: %(chosen)s.") % params
        case Topic.NAME:
            return _("“%(label)s” is read as: %(chosen)s.") % params if question.answer != "add" else ""
        case Topic.ROW | Topic.PLAYER:
            return clean_line(f"{question.label}. {question.note} -> {question.chosen}.")
        case _:
            return f"{question.label}: {question.chosen}."
