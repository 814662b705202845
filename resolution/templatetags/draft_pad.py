"""What die-pad.js reads, as JSON."""

import json
from collections.abc import Mapping

from django import template
from django_stubs_ext import StrOrPromise

from resolution.engine.rolls.checks import Verdict
from resolution.engine.rulings import BabylonRulings
from resolution.narration.formatting import ATTACK_VERDICTS, VERDICTS
from resolution.pages.drafts import pad_tables

register = template.Library()


@register.filter
def check_meanings(rulings: BabylonRulings) -> str:
    return _meanings(pad_tables.for_checks(rulings), VERDICTS)


@register.filter
def attack_meanings(rulings: BabylonRulings) -> str:
    return _meanings(pad_tables.for_checks(rulings), ATTACK_VERDICTS)


@register.filter
def task_meanings(dice: int) -> str:
    return _meanings(pad_tables.for_tasks(dice), VERDICTS)


def _meanings(table: pad_tables.PadTable, words: Mapping[Verdict, StrOrPromise]) -> str:
    verdicts = {verdict[0]: (verdict, str(word)) for verdict, word in words.items()}
    return json.dumps({"first": table.first_lead, "rows": table.rows, "verdicts": verdicts})
