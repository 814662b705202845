"""Games, plots and downtimes, on pages that belong to other features."""

from datetime import datetime, timedelta
from typing import Any

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from characters.models import Character
from resolution.models import Downtime, PlotPart, Scene
from resolution.narration.formatting import day_and_time
from resolution.story.downtime import words
from resolution.story.games.absences import Absence
from resolution.story.plots.forms import NewPartForm
from resolution.story.plots.parts import parts_of

register = template.Library()
register.filter("plot_parts", parts_of)
register.simple_tag(words.effects)


@register.filter
def moment(at: datetime) -> SafeString:
    """On the campaign's clock. own-time.js adds the reader's, if their device keeps another."""
    local = timezone.localtime(at)
    return format_html(
        '<time datetime="{}" data-minutes-east="{}" data-own-time="{}">{}</time>',
        local.isoformat(timespec="minutes"),
        (local.utcoffset() or timedelta()) // timedelta(minutes=1),
        # Translators: Keep {time} as it is.
        _("({time} your time)"),
        day_and_time(at),
    )


@register.filter
def absent_from(absences: dict[Scene, list[Absence]], scene: Scene) -> list[Absence]:
    return absences.get(scene, [])


@register.simple_tag
def downtimes_of(character: int, most: int | None = None) -> list[Downtime]:
    return list(Downtime.objects.filter(character=character).begun().for_reading()[:most])


@register.inclusion_tag("story/plots/character_card.html")
def plots_card(character: Character) -> dict[str, Any]:
    campaign = character.campaign
    return {
        "campaign": campaign,
        "character": character,
        "parts": parts_of(character.pk),
        "form": NewPartForm(campaign, PlotPart(character=character)),
    }
