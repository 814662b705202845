"""What die-pad.js reads, as JSON."""

import json
from collections.abc import Mapping

from django import template
from django_stubs_ext import StrOrPromise

from resolution.narration.words import ATTACK_VERDICTS, VERDICTS
from resolution.rules.checks import Verdict
from resolution.rules.rulings import BabylonRulings
from resolution.screens import draft_pad

register = template.Library()


@register.filter
def check_meanings(rulings: BabylonRulings) -> str:
    return _meanings(draft_pad.for_checks(rulings), VERDICTS)


@register.filter
def attack_meanings(rulings: BabylonRulings) -> str:
    return _meanings(draft_pad.for_checks(rulings), ATTACK_VERDICTS)


@register.filter
def task_meanings(dice: int) -> str:
    return _meanings(draft_pad.for_tasks(dice), VERDICTS)


def _meanings(table: draft_pad.Table, words: Mapping[Verdict, StrOrPromise]) -> str:
    verdicts = {verdict[0]: (verdict, str(word)) for verdict, word in words.items()}
    return json.dumps({"first": table.first_lead, "rows": table.rows, "verdicts": verdicts})
