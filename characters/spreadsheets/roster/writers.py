"""How each kind of value is written in a cell."""

from collections.abc import Callable, Iterable

from characters.campaigns.systems import SystemSetUp
from characters.models import Character
from characters.sheets.frozen.sheet import Fate
from characters.spreadsheets.roster import lists, words
from characters.spreadsheets.roster.records import Amount, Condition, Holding, Level

KINDS = {words.PC: Character.Kind.PC.value, words.NPC: Character.Kind.NPC.value}
FATES = {words.UNCONSCIOUS: Fate.UNCONSCIOUS.value, words.DEAD: Fate.DEAD.value}


def write_skills(levels: Iterable[Level], system: SystemSetUp) -> str:
    best_first = sorted(levels, key=lambda held: -held.level)
    return ", ".join(system.write_level(lists.write_name(s, before_level=True), n) for s, n in best_first)


def write_merits(holdings: Iterable[Holding], system: SystemSetUp) -> str:
    return ", ".join(
        lists.write_detailed(merit, subject, tier and lists.write_name(tier))
        for merit, subject, tier in holdings
    )


def with_numbers(term: str, *numbers: int | str) -> str:
    for number in numbers:
        term = term.replace("#", str(number), 1)
    return term


def write_conditions(conditions: Iterable[Condition], system: SystemSetUp) -> str:
    def flags(condition: Condition) -> str:
        terms = {
            str(words.RESISTS_TREATMENT): condition.resists_treatment,
            str(words.HIDDEN): not condition.visible,
            with_numbers(str(words.MODIFIER), f"{condition.modifier:+}"): condition.modifier,
            with_numbers(str(words.MINUTES), condition.minutes): condition.minutes,
            with_numbers(str(words.DAMAGE_EVERY), condition.damage, condition.every): condition.damage,
        }
        return ", ".join(term for term, applies in terms.items() if applies)

    return ", ".join(lists.write_detailed(each.name, each.note, flags(each)) for each in conditions)


def write_amounts(pattern: str) -> Callable[[Iterable[Amount], SystemSetUp], str]:
    return lambda held, system: ", ".join(
        pattern.format(lists.write_name(name, before_level=True), n) for name, n in held
    )


def write_names(names: Iterable[str], system: SystemSetUp) -> str:
    return ", ".join(map(lists.write_name, names))


def write_worn(name: str, system: SystemSetUp) -> str:
    return name and lists.write_name(name)


def write_yes_or_no(value: bool, system: SystemSetUp) -> str:
    return str(words.YES if value else words.NO)


def write_kind(kind: str, system: SystemSetUp) -> str:
    return next(str(word) for word, meaning in KINDS.items() if meaning == kind)


def write_fate(fate: str, system: SystemSetUp) -> str:
    return next(str(word) for word, meaning in FATES.items() if meaning == fate)
