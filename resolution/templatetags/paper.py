from dataclasses import replace

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.sheets.frozen.catalogue import FrozenMerit
from characters.sheets.frozen.sheet import Sheet
from resolution.engine.state import Figure
from resolution.play.fights.rules import health_after_round

MOST_BOXES = 40

register = template.Library()
register.filter(health_after_round)


@register.filter
def unafflicted(sheet: Sheet) -> Sheet:
    """Paper outlasts a condition, so its odds leave conditions out, and list their modifiers apart."""
    return replace(sheet, conditions=())


@register.simple_tag
def boxes(left: int, total: int) -> SafeString:
    """One for each point or use, with those that are gone crossed off. Too many become a line to write on."""
    if total > MOST_BOXES:
        return format_html('<span class="write-in"></span> {}/{}', left, total)
    marks = '<i class="gone"></i>' * (total - left) + "<i></i>" * left
    return format_html(
        '<span class="boxes" role="img" aria-label="{}/{}">{}</span>', left, total, mark_safe(marks)
    )


@register.simple_tag
def use_boxes(figure: Figure, merit: FrozenMerit) -> str:
    return boxes(figure.uses_left(merit) or 0, merit.uses) if merit.uses else ""


@register.simple_tag
def box(ticked: bool) -> SafeString:
    return boxes(int(not ticked), 1)
