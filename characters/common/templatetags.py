"""Tags and filters that every template has, with no `{% load %}`."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.common import tokens
from characters.sheets import deaths

register = template.Library()
register.filter(deaths.is_dead)


@register.simple_tag
def key_field() -> SafeString:
    """The hidden field that `form_keys.once` reads."""
    return format_html('<input type="hidden" name="key" value="{}">', tokens.secret())
