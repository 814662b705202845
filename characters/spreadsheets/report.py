"""A plan's preview as plain text, for the command line."""

from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from characters.spreadsheets import cells
from characters.spreadsheets.headings import NOTES
from characters.spreadsheets.names import ADD
from characters.spreadsheets.plan import Plan
from characters.spreadsheets.questions import OUT, Question, Topic


def lines(plan: Plan) -> Iterator[str]:
    """Everything but the problems, which belong on standard error."""
    yield from _choices(plan)
    for entry in plan.new:
        facts = "; ".join(f"{each.heading}: {cells.line(each.after)}" for each in entry.differences)
        yield _("New: %(name)s (%(facts)s)") % {"name": entry.name, "facts": facts}
    for entry in plan.changed:
        yield _("Changed: %(name)s") % {"name": cells.line(entry.name)}
        for heading, *values in entry.differences:
            before, after = (cells.line(value) or _("(none)") for value in values)
            yield f"  {heading}: {before} -> {after}"
    for entry in plan.same:
        yield _("The same: %(name)s") % {"name": cells.line(entry.name)}
    for addition, description in () if plan.problems else plan.described_additions:
        said = _("%(kind)s to add: %(name)s.") % {"kind": capfirst(addition.label), "name": addition.title}
        close = addition.nearest and _("It is close to “%(name)s”.") % {"name": addition.nearest}
        yield " ".join(filter(None, [said, description and f"{description}.", close]))
    for name in () if plan.problems else plan.new_factions:
        yield _("Faction to add: %(name)s.") % {"name": name}
    for column in plan.unknown_columns:
        said_of = {"heading": column.heading}
        if column.as_notes:
            yield _("Column “%(heading)s” goes into the GM notes.") % said_of
        elif column.holds_levels and not column.as_skill:
            yield _("Column “%(heading)s” is unknown, and left out. If it is a skill, use --skill.") % said_of
        elif not column.as_skill:
            yield (
                _("Column “%(heading)s” is unknown, and left out. To keep it, use --column or --notes.")
                % said_of
            )
    yield from map(str, plan.notices)


def _choices(plan: Plan) -> Iterator[str]:
    """Whatever was guessed or answered, and isn't obvious from the file."""
    for question in plan.questions.asked:
        said = {"label": question.label, "chosen": question.chosen}
        match question.topic:
            case Topic.ALPHABET if question.answer:
                yield f"{question.label}: {question.chosen}."
            case Topic.HEADER if not question.answer.isdecimal():
                yield f"{question.label}: {question.chosen}."
            case Topic.COLUMN if question.answer not in (OUT, NOTES) and not _is_obvious(question):
                yield _("Column “%(label)s” is read as: %(chosen)s.") % said
            case Topic.NAME if question.answer not in ("", ADD):
                yield _("“%(label)s” is read as: %(chosen)s.") % said
            case Topic.ROW | Topic.PLAYER if question.note or question.answer == OUT:
                yield cells.line(f"{question.label}. {question.note} -> {question.chosen}.")
            case Topic.CONFLICT:
                yield _("Conflict, %(label)s.") % said + "".join(
                    f"\n  {each}" for each in question.note.splitlines()
                )


def _is_obvious(question: Question) -> bool:
    return not question.guessed and cells.bare(question.label) == cells.bare(question.chosen)
