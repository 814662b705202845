from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlencode

from django import template
from django.http import QueryDict
from django.template import Context
from django.template.defaultfilters import stringfilter
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.catalogue import effects
from characters.common import text
from characters.common.search import search_key
from characters.common.text import labelled
from characters.models import Campaign
from characters.sheets.frozen.catalogue import Attribute, Catalogue, FrozenCondition, FrozenSkill
from characters.sheets.frozen.sheet import DefenceSettings, Sheet
from characters.sheets.frozen.totals import Total
from resolution import clock, sight
from resolution.actions.forms import ActionForm
from resolution.engine import clocks
from resolution.engine.rolls import checks, tasks
from resolution.engine.rulings import BabylonRulings, Rulings
from resolution.engine.state import Fight, Figure
from resolution.journal import sessions
from resolution.narration import arithmetic, formatting, gm
from resolution.pages.desk import roster
from resolution.pages.desk.context import Desk
from resolution.pages.desk.home import Home
from resolution.pages.desk.navigation import Navigation
from resolution.pages.panel import pad
from resolution.play.attacks.weapons import WeaponOption, weapon_options
from resolution.play.healing.alerts import Bed
from resolution.play.skills.alerts import Poll
from resolution.play.skills.words import merit_summary
from resolution.play.traveller import forms as traveller_forms
from resolution.play.traveller.rules import DEFAULT_ATTRIBUTE
from resolution.story.handouts import markdown
from resolution.systems.base import SkillOdds, System

MOST_PIPS = 12

register = template.Library()
register.filter("one_line", stringfilter(text.clean_line))
register.filter("grouped", text.format_thousands)
register.filter("item_effects", effects.describe_item)
register.filter("condition_effects", effects.describe_condition)
register.filter(formatting.percent)
register.filter(formatting.rough_percent)
register.filter(formatting.minutes)
register.filter("markdown", markdown.render)
register.filter("markdown_escape", stringfilter(markdown.escape))
register.filter(formatting.signed)
register.filter(formatting.initials)
register.filter(formatting.face_word)
register.filter(formatting.dice_name)
register.filter(formatting.damage_words)
register.filter(labelled)
register.filter("clock", formatting.clock)
register.filter("clock_in", formatting.clock_in)
register.filter(arithmetic.sources)
register.filter(arithmetic.terms)
register.filter("face_needed", arithmetic.needs)
register.filter(arithmetic.less_soak)
register.simple_tag(arithmetic.protection)
register.filter(arithmetic.task_terms)
register.filter(arithmetic.stakes)
register.filter(gm.sentence)
register.filter("merit_words", merit_summary)
register.filter("status_word", lambda status: formatting.STATUSES[status])
register.filter("word_for", lambda form, verdict: form.verdicts[verdict])
register.filter("verdict_word", lambda verdict: formatting.VERDICTS[verdict])


@register.simple_tag(takes_context=True)
def desk_at(context: Context, campaign: Campaign) -> Desk:
    """For the pages of `characters`, whose views know nothing of play."""
    return context.get("desk") or Desk(context["request"].user, campaign, sessions.latest(campaign))


@register.simple_tag(takes_context=True)
def navigation_for(context: Context, desk: Desk) -> Navigation:
    return Navigation(desk, context["request"].resolver_match.view_name)


@register.simple_tag
def home_at(desk: Desk) -> Home:
    return Home(desk)


def _address(context: Context, path: object, known: dict[str, Any]) -> str:
    # A lazy string is iterable but is no str, so urlencode would split it into letters.
    values = {name: str(value) if isinstance(value, Promise) else value for name, value in known.items()}
    query = urlencode({name: value for name, value in values.items() if value not in (None, "")}, doseq=True)
    return f"{context['desk'].panel_url}{path}{'/' if path else ''}{'?' if query else ''}{query}"


@register.simple_tag(takes_context=True)
def opens(context: Context, path: str = "", /, **known: Any) -> SafeString:
    """The attributes of a button that opens an action in the panel. It keeps an open form's options."""
    attributes = 'type="button" hx-get="{}" hx-target="#panel"'
    if path and (layout := context.get("layout")) and layout.advanced_fields:
        attributes += ' hx-include="#action details, #action .stepper"'
    return format_html(attributes, _address(context, path, known))


@register.simple_tag(takes_context=True)
def taps(context: Context, path: str, /, **known: Any) -> SafeString:
    """The attributes of a button that enters an action at once."""
    return format_html('type="button" data-tap="{}"', _address(context, path, known))


@register.filter
def entry(number: int, route: str) -> str:
    return f"entries/{number}/{route}"


@register.filter
def milliseconds(at: datetime | None) -> str:
    return f"{at.timestamp() * 1000:.0f}" if at else ""


@register.simple_tag
def clock_attributes() -> SafeString:
    """For live.js. An offset and not a zone's name, because browsers know different zones."""
    now = timezone.localtime(clock.now())
    offset = (now.utcoffset() or timedelta()) // timedelta(milliseconds=1)
    return format_html('data-now="{}" data-utc-offset="{}"', milliseconds(now), offset)


@register.simple_tag
def since(at: datetime) -> SafeString:
    return _timer("since", at, (clock.now() - at).total_seconds())


@register.simple_tag
def until(at: datetime) -> SafeString:
    return _timer("until", at, (at - clock.now()).total_seconds())


def _timer(direction: str, at: datetime, seconds: float) -> SafeString:
    html = '<span role="timer" aria-live="off" data-{}="{}">{}</span>'
    return format_html(html, direction, milliseconds(at), formatting.minutes(seconds))


@register.simple_tag
def pips(health: int, maximum: int) -> SafeString:
    """Always beside the number, so they are only a picture."""
    tone = "full" if health == maximum else "hurt"
    if maximum > MOST_PIPS:
        html = '<progress class="pips {}" value="{}" max="{}" aria-hidden="true"></progress>'
        return format_html(html, tone, health, maximum)
    marks = '<i class="on"></i>' * health + "<i></i>" * (maximum - health)
    return format_html('<span class="pips {}" aria-hidden="true">{}</span>', tone, mark_safe(marks))


@register.filter
def attributes(sheet: Sheet) -> list[tuple[str, int, int]]:
    return [(name, sheet.current_attribute(name), sheet.full_attribute(name)) for name in Attribute]


@register.simple_tag
def skills(system: System, rulings: Rulings, sheet: Sheet) -> list[SkillOdds]:
    return system.skills(rulings, sheet)


@register.simple_tag
def other_skills(desk: Desk, sheet: Sheet) -> list[SkillOdds]:
    return desk.system.other_skills(desk.state.rulings, desk.state.catalogue, sheet)


@register.simple_tag
def vitals(system: System, figure: Figure, rulings: Rulings) -> str:
    return system.summary(figure.sheet, figure.health, rulings)


@register.simple_tag
def summary(system: System, sheet: Sheet, health: int, rulings: Rulings) -> str:
    levels = system.set_up.write_levels(sheet.levels)
    return f"{system.summary(sheet, health, rulings)}\n{levels}"


@register.filter
def items(figure: Figure | None, catalogue: Catalogue) -> tuple[sight.CarriedItem, ...]:
    return sight.carried_items(figure, catalogue) if figure else ()


@register.filter
def pools(figure: Figure | None, catalogue: Catalogue) -> tuple[sight.PoolLevel, ...]:
    return sight.pool_levels(figure, catalogue) if figure else ()


@register.filter
def ends_at(figure: Figure, condition: FrozenCondition) -> datetime | None:
    clock = figure.clocks.get(condition.key)
    is_running = clock and not (clock.stopped or condition.over)
    return clocks.TimedCondition(condition, clock).ends_at if clock and is_running else None


@register.filter
def minutes_left(figure: Figure, condition: FrozenCondition) -> int:
    """Of one that has begun, and whose clock is standing still. Otherwise 0."""
    seconds = float(condition.seconds_run)
    if clock := figure.clocks.get(condition.key):
        seconds = (clock.stopped - clock.began).total_seconds() if clock.stopped else 0
    return max(0, condition.minutes - int(seconds // 60)) if seconds else 0


@register.simple_tag
def needs(sheet: Sheet, rulings: BabylonRulings) -> str:
    """With no skill."""
    return arithmetic.needs(checks.check(sheet, None, rulings=rulings))


@register.filter
def defence_under(sheet: Sheet, terms: DefenceSettings) -> Total:
    return sheet.defence_under(terms)


@register.filter
def faces(rulings: BabylonRulings) -> list[pad.Face]:
    return pad.unlabelled(rulings.rolls.totals) if rulings.rolls else []


@register.simple_tag
def blank_form(desk: Desk, action: str) -> ActionForm:
    """For a draft's fields. An empty one is not an error yet."""
    form = desk.system.actions[action](desk, QueryDict())
    form.errors.clear()
    return form


@register.filter
def d6_faces(dice: int) -> list[pad.Face]:
    return pad.unlabelled(tasks.totals(dice))


@register.filter
def bed_of(desk: Desk, figure: Figure) -> Bed | None:
    return next((bed for bed in desk.alerts.healing.beds if bed.patient.id == figure.id), None)


@register.filter
def poll_of(desk: Desk, request: int | None) -> Poll | None:
    return next((poll for poll in desk.alerts.skills.polls if poll.request.id == request), None)


@register.filter
def hue_of(desk: Desk, figure: Figure) -> int | None:
    return roster.hues(desk.state).get(figure.sheet.faction)


@register.filter
def fight_of(desk: Desk, figure: Figure) -> Fight | None:
    return desk.state.fight_of(figure.id)


@register.filter
def is_played(figure: Figure, desk: Desk) -> bool:
    return traveller_forms.is_played(desk.campaign, figure)


@register.filter
def starts_down(figure: Figure, rulings: Rulings) -> bool:
    """For someone who is not in a session yet."""
    return not figure.sheet.dead and rulings.is_down(figure.sheet, figure.health)


@register.simple_tag
def weapons(catalogue: Catalogue, sheet: Sheet, rulings: BabylonRulings) -> list[WeaponOption]:
    return weapon_options(sheet, catalogue, rulings)


@register.simple_tag
def skills_by_attribute(catalogue: Catalogue) -> list[tuple[Attribute, list[FrozenSkill]]]:
    offered = [skill for skill in catalogue.skills.values() if not skill.archived]
    groups = (
        (name, [s for s in offered if (s.attribute or DEFAULT_ATTRIBUTE) == name]) for name in Attribute
    )
    return [(name, skills) for name, skills in groups if skills]


@register.filter
def spellings(name: str) -> str:
    """As written and as folded, for the page to search. A page has no table of letters to fold with."""
    return f"{name}\n{search_key(name)}"
