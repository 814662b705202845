"""A handout's Markdown. It has no HTML, links or images, so it can't run or load anything."""

import re

from django.core.exceptions import ValidationError
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

MAX_DEPTH = 12
# A table's short rows are filled with cells, so a small text can ask for very many.
MAX_TOKENS = 12_000

_RULES = [
    *("blockquote", "fence", "heading", "hr", "list", "table"),
    *("backticks", "emphasis", "escape", "newline", "strikethrough"),
]
_parser = MarkdownIt("zero", {"breaks": True}).enable(_RULES)


def render(text: str) -> SafeString:
    tokens = _parser.parse(text)
    for token in tokens:
        # A column's alignment is an inline style, which our content security policy forbids.
        token.attrs.pop("style", None)
        if token.type.startswith("heading"):
            # The handout's title is the page's own heading.
            token.tag = "h2" if token.tag in ("h1", "h2") else "h3"
    html: str = _parser.renderer.render(tokens, _parser.options, {})
    return mark_safe(html)


def validate(text: str) -> None:
    """The parser drops what is nested past its own limit, so we refuse it before that."""
    tokens = _parser.parse(text)
    if any(token.level > MAX_DEPTH for token in tokens):
        raise ValidationError(_("Lists or quotations are nested too deeply. Keep to five levels."))
    if len(tokens) > MAX_TOKENS:
        raise ValidationError(_("That has too many table cells or list items. Keep to 2,000."))


def escape(text: str) -> str:
    return re.sub(r"([\\`*_~|#>])", r"\\\1", text)
