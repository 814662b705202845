"""The session itself, and who is in it."""

import itertools
from dataclasses import replace

from characters.sheets.frozen.sheet import Sheet
from resolution.rules import clocks, commands, conditions, fights
from resolution.rules.engine import rule
from resolution.rules.entered import FigureId
from resolution.rules.merging import merge, merge_items, merge_uses, restock, toward
from resolution.rules.refusals import Code, Refused
from resolution.rules.state import Figure, State, figure_id
from resolution.rules.step import Step


def fresh(who: FigureId, sheet: Sheet) -> Figure:
    return Figure(id=who, sheet=sheet, filed=sheet, health=0 if sheet.dead else sheet.max_health.value)


def as_extra(sheet: Sheet) -> Sheet:
    """A copy takes the sheet's abilities, and not its badge, its wounds or its death."""
    return replace(sheet, npc=True, number=None, dead=False, wounds=(0, 0, 0))


def as_filed(figure: Figure, sheet: Sheet) -> Sheet:
    """What a character's record means for this figure, who may be only a copy."""
    return as_extra(sheet) if figure.is_extra else sheet


def copy_numbers(state: State, sheet: Sheet, count: int, wanted: tuple[int, ...] = ()) -> tuple[int, ...]:
    """Those wanted, where they are free, and then the next ones. A lone made-up NPC gets 0: no number."""
    taken = {figure.copy for figure in state.figures.values() if figure.sheet.name == sheet.name}
    kept = [number for number in wanted if number not in taken][:count]
    if not (kept or taken or count > 1 or sheet.character):
        return (0,)
    first = max((*taken, *kept), default=0) + 1
    return (*kept, *range(first, first + count - len(kept)))


def new_copy_numbers(state: State, sheet: Sheet, count: int) -> tuple[int, ...]:
    """For a new entry. It also skips a name that another NPC bears, as a copy who was kept does."""
    names = {figure.name for figure in state.figures.values()}
    first = copy_numbers(state, sheet, count)[0]
    free = (number for number in itertools.count(first) if f"{sheet.name} {number}" not in names)
    return tuple(itertools.islice(free, count))


@rule
def start_session(step: Step, command: commands.StartSession) -> None:
    step.change(rulings=command.rulings, catalogue=command.catalogue)


@rule
def end_session(step: Step, command: commands.EndSession) -> None:
    for who in command.counted:
        if who not in step.state.figures:
            raise Refused(Code.CARRIED_BACK, who, command.filed[who].name)
    figures = {
        who: replace(
            clocks.stopped_or_resumed(figure, step.moment.at, ended=True),
            filed=command.filed.get(who, figure.filed),
            shortfall={},
        )
        for who, figure in step.state.figures.items()
    }
    step.change(ended=True, figures=figures)


@rule
def reopen_session(step: Step, command: commands.ReopenSession) -> None:
    step.refuse_if(not step.state.ended, Code.SESSION_RUNNING)
    resumed = {
        figure.id: clocks.stopped_or_resumed(figure, step.moment.at, ended=False)
        for figure in step.state.present
    }
    step.change(ended=False, figures={**step.state.figures, **resumed})


@rule
def join(step: Step, command: commands.Join) -> None:
    if command.in_place_of:
        _keep(step, step.anyone(command.in_place_of), command.sheets[0])
        return
    arrivals = []
    for sheet in command.sheets:
        who = figure_id(sheet.character)
        known = step.state.figures.get(who)
        if not (known and known.present):
            # Coming back restores nothing.
            figure = _edited(step, known, sheet) if known else _arriving(step, who, sheet)
            arrivals.append(
                replace(figure, present=True, hidden=sheet.npc and (command.hidden or figure.hidden))
            )
    step.refuse_if(not arrivals, Code.ALREADY_PRESENT)
    step.put(*arrivals)


def _keep(step: Step, extra: Figure, record: Sheet) -> None:
    """What they carry comes from play and not from the record, so that a correction can't double it."""
    sheet = replace(extra.sheet, character=record.character, name=record.name, number=record.number)
    kept = replace(extra, id=figure_id(record.character), sheet=sheet, filed=record, copy=0)
    emptied = replace(extra.sheet, weapons=(), armour=(), worn=None, items=(), conditions=())
    step.put(replace(extra, sheet=emptied, present=False, clocks={}), kept)
    if fight := step.state.fight_of(extra.id):
        fights.enlist(step, fight.id, {kept.id: fight.fighters[extra.id].side})
        fights.withdraw(step, extra.id)
    state = step.state
    step.change(
        declarations={who: d for who, d in state.declarations.items() if extra.id not in (who, d.killer)},
        treatments={who: t for who, t in state.treatments.items() if extra.id not in (who, t.doctor)},
        tasks={key: task for key, task in state.tasks.items() if task.by != extra.id},
    )


@rule
def add_npcs(step: Step, command: commands.AddNpcs) -> None:
    sheet = as_extra(command.sheet)
    numbers = copy_numbers(step.state, sheet, command.count, command.numbers)
    extras = [
        replace(_arriving(step, f"{step.moment.number}.{n}", sheet), copy=number, hidden=command.hidden)
        for n, number in enumerate(numbers)
    ]
    step.put(*extras)
    step.report(thing=sheet.name)
    if command.fight is not None:
        fights.enlist(step, command.fight, {extra.id: command.side for extra in extras})


@rule
def leave(step: Step, command: commands.Leave) -> None:
    figure = step.figure(command.target)
    declared = any(figure.id in (victim, d.killer) for victim, d in step.state.declarations.items())
    step.refuse_if(declared, Code.DECLARATION_OPEN, figure)
    fights.withdraw(step, figure.id)
    step.put(replace(figure, present=False))


@rule
def hide(step: Step, command: commands.Hide) -> None:
    figure = step.figure(command.target)
    step.refuse_if(not figure.sheet.npc, Code.NOT_AN_NPC, figure)
    step.refuse_if(figure.hidden == command.hidden, Code.NO_CHANGE, figure)
    step.update(figure.id, hidden=command.hidden)


@rule
def refresh(step: Step, command: commands.Refresh) -> None:
    step.change(
        rulings=command.rulings or step.state.rulings, catalogue=command.catalogue or step.state.catalogue
    )
    if command.catalogue:
        conditions.follow_catalogue(step)
    sheets = {sheet.character: sheet for sheet in command.sheets}
    changed = []
    for before in step.state.figures.values():
        figure = before
        if sheet := sheets.get(figure.sheet.character):
            figure = _edited(step, figure, as_filed(figure, sheet))
        if command.catalogue:
            figure = replace(figure, sheet=restock(figure.sheet, command.catalogue))
        # A new ruling can change who is conscious, and end all bleeding.
        down = step.state.rulings.is_down(figure.sheet, figure.health)
        stops_bleeding = figure.bleeds_until and not step.state.settings.bleed_minutes
        if figure != before or down != bool(figure.down_since) or stops_bleeding:
            changed.append(figure)
    step.put(*changed)
    for figure in changed:
        was = step.before.figures[figure.id].sheet
        for item in sorted({held.id for held in (*was.items, *figure.sheet.items)}):
            step.note_count(figure.id, item, was.count(item))


def _arriving(step: Step, who: FigureId, sheet: Sheet) -> Figure:
    figure = replace(fresh(who, sheet), sheet=sheet.linked_to(step.state.catalogue))
    return clocks.with_clocks(figure, step.moment.at)


def _edited(step: Step, figure: Figure, edited: Sheet) -> Figure:
    """Wounds and spent uses stay. A new maximum never wakes anyone or knocks them out."""
    catalogue = step.state.catalogue
    # An older entry's sheet has only its conditions' names, which this very edit may have changed.
    filed = figure.filed.linked_to(step.before.catalogue).linked_to(catalogue)
    sheet = merge(figure.sheet, filed, edited.linked_to(catalogue))
    gain = sheet.max_health.value - figure.max_health
    due = figure.health - figure.spared + gain
    health = max(1, toward(due, figure.health, gain)) if figure.health and not sheet.dead else 0
    items, shortfall = merge_items(figure, edited)
    merged = replace(
        figure,
        sheet=replace(sheet, items=items),
        shortfall=shortfall,
        spent=merge_uses(figure, sheet),
        filed=edited,
        health=health,
        spared=health - due if gain else figure.spared,
        hidden=figure.hidden and sheet.npc,
    )
    return clocks.with_clocks(merged, step.moment.at, figure)
