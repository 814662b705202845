"""A plan's preview as plain text, for the command line."""

from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from characters.spreadsheets import cells
from characters.spreadsheets.plan import Plan


def lines(plan: Plan) -> Iterator[str]:
    """Everything but the problems, which belong on standard error."""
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
    for column in plan.unknown_columns:
        said_of = {"heading": column.heading}
        if column.as_notes:
            yield _("Column “%(heading)s” goes into the GM notes.") % said_of
        elif column.holds_levels and not column.as_skill:
            yield _("Column “%(heading)s” is unknown, and left out. If it is a skill, use --skill.") % said_of
        elif not column.as_skill:
            yield _("Column “%(heading)s” is unknown, and left out. To keep it, use --notes.") % said_of
    yield from map(str, plan.notices)
