from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters import tokens

register = template.Library()


@register.simple_tag
def key_field() -> SafeString:
    """For `characters.form_keys`."""
    return format_html('<input type="hidden" name="key" value="{}">', tokens.secret())
