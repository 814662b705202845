"""A plan's preview as plain text, for the command line, which is in English."""

from collections.abc import Iterator

from django.utils.text import capfirst

from characters.common.text import clean_line
from characters.spreadsheets.guessing import LEAVE_OUT, Question, Topic
from characters.spreadsheets.planning.plan import ImportPlan


def lines(plan: ImportPlan) -> Iterator[str]:
    """Everything but the problems, which belong on standard error."""
    yield from filter(None, map(_choice, plan.questions.asked))
    for planned in plan.new:
        facts = "; ".join(f"{heading}: {clean_line(text)}" for heading, _before, text in planned.differences)
        yield f"New: {planned.name} ({facts})"
    for planned in plan.changed:
        yield f"Changed: {clean_line(planned.name)}"
        for heading, *values in planned.differences:
            before, after = (clean_line(value) or "(none)" for value in values)
            yield f"  {heading}: {before} -> {after}"
    for planned in plan.same:
        yield f"The same: {clean_line(planned.name)}"
    for addition in () if plan.problems else plan.additions:
        message = f"{capfirst(addition.label)} to add: {addition.title}."
        described = addition.description and addition.description.removesuffix(".") + "."
        yield " ".join(filter(None, [message, described, addition.hint]))
    for name in () if plan.problems else plan.new_factions:
        yield f"Faction to add: {name}."
    yield from map(str, plan.notices)


def _choice(question: Question) -> str:
    """Whatever was guessed, answered or left out."""
    if question.topic is Topic.CONFLICT:
        return "\n  ".join([f"Conflict, {question.label}.", *question.note.splitlines()])
    if not question.answer or not (question.doubtful or question.given):
        return ""
    match question.topic:
        case Topic.COLUMN if question.answer == LEAVE_OUT:
            advice = "To keep it, use --column, --skill or --notes."
            return f"Column “{question.label}” is left out. {advice} {question.withdrawn}".strip()
        case Topic.COLUMN:
            return f"Column “{question.label}” is read as: {question.chosen}."
        case Topic.NAME:
            return f"“{question.label}” is read as: {question.chosen}." if question.answer != "add" else ""
        case Topic.ROW | Topic.PLAYER:
            return clean_line(f"{question.label}. {question.note} -> {question.chosen}.")
        case _:
            return f"{question.label}: {question.chosen}."
