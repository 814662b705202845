"""Names in plain text and Markdown, which have no <bdi>."""

from collections.abc import Iterable

from django import template

from characters.common import text
from characters.common.text import bidi_isolated

register = template.Library()


@register.filter
def name_in_a_line(name: object) -> str:
    return bidi_isolated(text.clean_line(str(name)))


@register.filter
def names_in_a_line(names: Iterable[str]) -> str:
    return ", ".join(map(name_in_a_line, names))
