"""A plan's preview as plain text, for the command line."""

from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from characters.common.text import clean_line
from characters.spreadsheets.parsing.headings import NOTES
from characters.spreadsheets.parsing.names import ADD
from characters.spreadsheets.planning.plan import ImportPlan
from characters.spreadsheets.questions import LEAVE_OUT, ImportQuestion, QuestionTopic
from characters.spreadsheets.roster import cells


def lines(plan: ImportPlan) -> Iterator[str]:
    """Everything but the problems, which belong on standard error."""
    yield from _choices(plan)
    for planned in plan.new:
        facts = "; ".join(f"{each.heading}: {clean_line(each.after)}" for each in planned.differences)
        yield _("New: %(name)s (%(facts)s)") % {"name": planned.name, "facts": facts}
    for planned in plan.changed:
        yield _("Changed: %(name)s") % {"name": clean_line(planned.name)}
        for heading, *values in planned.differences:
            before, after = (clean_line(value) or _("(none)") for value in values)
            yield f"  {heading}: {before} -> {after}"
    for planned in plan.same:
        yield _("The same: %(name)s") % {"name": clean_line(planned.name)}
    for addition, description in () if plan.problems else plan.described_additions:
        message = _("%(kind)s to add: %(name)s.") % {"kind": capfirst(addition.label), "name": addition.title}
        close = addition.nearest and _("It is close to “%(name)s”.") % {"name": addition.nearest}
        yield " ".join(filter(None, [message, description and f"{description}.", close]))
    for name in () if plan.problems else plan.new_factions:
        yield _("Faction to add: %(name)s.") % {"name": name}
    for column in plan.unknown_columns:
        params = {"heading": column.heading}
        if column.as_notes:
            yield _("Column “%(heading)s” goes into the GM notes.") % params
        elif column.holds_levels and not column.as_skill:
            yield _("Column “%(heading)s” is unknown, and left out. If it is a skill, use --skill.") % params
        elif not column.as_skill:
            message = _("Column “%(heading)s” is unknown, and left out. To keep it, use --column or --notes.")
            yield message % params
    yield from map(str, plan.notices)


def _choices(plan: ImportPlan) -> Iterator[str]:
    """Whatever was guessed or answered, and isn't obvious from the file."""
    for question in plan.questions.asked:
        params = {"label": question.label, "chosen": question.chosen}
        match question.topic:
            case QuestionTopic.ALPHABET if question.answer:
                yield f"{question.label}: {question.chosen}."
            case QuestionTopic.HEADER if not question.answer.isdecimal():
                yield f"{question.label}: {question.chosen}."
            case QuestionTopic.COLUMN if question.answer not in (LEAVE_OUT, NOTES) and not _is_obvious(
                question
            ):
                yield _("Column “%(label)s” is read as: %(chosen)s.") % params
            case QuestionTopic.NAME if question.answer not in ("", ADD):
                yield _("“%(label)s” is read as: %(chosen)s.") % params
            case QuestionTopic.ROW | QuestionTopic.PLAYER if question.note or question.answer == LEAVE_OUT:
                yield clean_line(f"{question.label}. {question.note} -> {question.chosen}.")
            case QuestionTopic.CONFLICT:
                yield "\n  ".join([_("Conflict, %(label)s.") % params, *question.note.splitlines()])


def _is_obvious(question: ImportQuestion) -> bool:
    return not question.guessed and cells.keyword_key(question.label) == cells.keyword_key(question.chosen)
