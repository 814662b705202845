"""Tags and filters that every template has, with no `{% load %}`."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext

from characters.campaigns import club_words
from characters.common import tokens
from characters.sheets import deaths

register = template.Library()
register.filter(deaths.is_dead)
register.filter(club_words.word)
register.filter(club_words.is_own_word)


@register.simple_tag
def key_field() -> SafeString:
    """The hidden field that `form_keys.once` reads."""
    return format_html('<input type="hidden" name="key" value="{}">', tokens.secret())


@register.simple_tag
def colon() -> str:
    # Translators: French has a space before it.
    return pgettext("after a label", ":")


@register.simple_tag
def language_and_words() -> str:
    """For the key of a `{% cache %}`."""
    return f"{get_language()} {tuple(club_words.active())}"
