from django import template

from characters import deaths

register = template.Library()
register.filter(deaths.is_dead)
