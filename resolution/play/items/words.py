from collections.abc import Iterator

from django.utils.translation import gettext as _

from characters.common.text import bidi_isolated, format_thousands
from resolution.engine.outcomes import Outcome
from resolution.engine.state import Figure, State
from resolution.narration import deeds
from resolution.narration.differences import Statement, Value, describes
from resolution.narration.formatting import with_count
from resolution.narration.sentences import InRecap, ToPlayers, Wording, wording
from resolution.play.items.rules import ChangePool, MoveItem, UseItem


@wording
def move_item(command: MoveItem, outcome: Outcome) -> Wording:
    facts = {
        "lot": with_count(command.count, outcome.thing),
        "giver": bidi_isolated(outcome.names.get(command.by or "", "")),
    }
    remarks = [_("Reason: %(reason)s") % {"reason": bidi_isolated(command.reason)}] if command.reason else []
    # Translators: lot is like "3 × Stim pack".
    players, recap = ToPlayers(_("You no longer have %(lot)s."), _("You get %(lot)s.")), InRecap.NO
    if command.by is None:
        sentence = _("%(target)s gets %(lot)s.")
    elif command.target is None:
        sentence = _("%(by)s spends or loses %(lot)s.")
    else:
        sentence, recap = _("%(target)s gets %(lot)s from %(by)s."), InRecap.FOR_GMS
        # The giver isn't told who has it, as they may have been robbed.
        players = players._replace(subject=_("You get %(lot)s from %(giver)s."))
    return Wording(sentence, recap, players, facts=facts, remarks=remarks)


@wording
def use_item(command: UseItem, outcome: Outcome) -> Wording:
    on_themselves = command.by == command.target
    # A target isn't told what it was, as it may be a poison.
    players = ToPlayers(_("You use %(thing)s."), _("Something is used on you."))
    facts = {"text": bidi_isolated(outcome.thing)}
    return Wording(deeds.use_pattern(on_themselves), InRecap.FOR_GMS, players, facts=facts)


@wording
def change_pool(command: ChangePool, outcome: Outcome) -> Wording:
    spends = command.amount < 0
    sentence = (
        # Translators: size is a number, and thing is the name of a pool, such as Mana.
        _("%(target)s spends %(size)s %(thing)s.") if spends else _("%(target)s regains %(size)s %(thing)s.")
    )
    return Wording(sentence, facts={"size": format_thousands(abs(outcome.change(outcome.thing)))})


@describes("sheet.items", "shortfall")
def items(figure: Figure, state: State) -> Iterator[Statement]:
    for item in state.catalogue.items.values():
        count = format_thousands(figure.sheet.count(item.id))
        yield Value(
            _("%(name)s would have %(now)s × %(what)s, not %(was)s."), count, what=bidi_isolated(item.name)
        )
    yield Value(_("A higher count on the sheet would give %(name)s a different number."), figure.shortfall)


@describes("sheet.pools", "sheet.pools_spent", "pool_spent")
def pools(figure: Figure, state: State) -> Iterator[Statement]:
    for pool in state.catalogue.pools.values():
        left = f"{figure.pool_left(pool.id)}/{figure.sheet.pool_size(pool.id)}"
        yield Value(
            # Translators: what is the name of a pool. now and was are like "3/5".
            _("%(name)s would have %(what)s %(now)s, not %(was)s."),
            left,
            what=bidi_isolated(pool.name),
        )
