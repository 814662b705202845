from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.catalogue import effects
from characters.common.text import bidi_isolated
from resolution.engine.outcomes import Outcome
from resolution.engine.state import Figure, State
from resolution.narration.differences import Flag, Statement, Value, describes
from resolution.narration.formatting import clock
from resolution.narration.sentences import InRecap, ToPlayers, Wording, fixed_wording, wording
from resolution.play.conditions.rules import AddCondition, ApplyDue, ClearCondition

fixed_wording(ApplyDue, gettext_lazy("Conditions deal their damage, or run out."))


@wording
def add_condition(command: AddCondition, outcome: Outcome) -> Wording:
    # Translators: name is the condition's.
    sentence = _("%(target)s has a condition: %(name)s.")
    facts = {"name": bidi_isolated(command.condition.name)}
    return Wording(sentence, InRecap.FOR_GMS, ToPlayers(subject=_("New condition: %(name)s.")), facts=facts)


@wording
def clear_condition(command: ClearCondition, outcome: Outcome) -> Wording:
    sentence, facts = _("%(target)s is rid of a condition: %(name)s."), {"name": bidi_isolated(command.name)}
    return Wording(sentence, InRecap.FOR_GMS, ToPlayers(subject=_("You are rid of: %(name)s.")), facts=facts)


@describes("sheet.conditions")
def conditions(figure: Figure, state: State) -> Iterator[Statement]:
    for condition in figure.sheet.conditions:
        yield Flag.has(condition.name)
        marks = (
            bidi_isolated(condition.note),
            _("resists treatment") if condition.resists_treatment else "",
            _("lasting") if condition.lasting else "",
            "" if condition.visible else _("hidden"),
            *effects.describe_condition(condition),
        )
        # Translators: A condition that has no note and no effect.
        terms = ", ".join(filter(None, marks)) or _("plain")
        # Translators: what is a condition's name. now and was list its terms, such as "lasting, hidden".
        pattern = _("%(name)s’s %(what)s would be “%(now)s”, not “%(was)s”.")
        yield Value(pattern, terms, what=bidi_isolated(condition.name))


@describes("clocks")
def clocks(figure: Figure, state: State) -> Iterator[Statement]:
    for condition in figure.sheet.conditions:
        if times := figure.clocks.get(condition.key):
            what, began, dealt = bidi_isolated(condition.name), times.began, times.dealt_until
            # Translators: what is a condition's name. now and was are times.
            pattern = _("%(name)s’s %(what)s would be timed from %(now)s, not %(was)s.")
            yield Value(pattern, clock(began, seconds=True), what=what)
            # Translators: what is a condition's name. now and was are times.
            pattern = _("%(name)s’s %(what)s would have dealt its damage up to %(now)s, not %(was)s.")
            yield Value(pattern, clock(max(dealt, began), seconds=True), what=what)


@describes("owed")
def owed(figure: Figure, state: State) -> Iterator[Statement]:
    pattern = _("%(name)s’s damage due from earlier conditions: %(was)d → %(now)d.")
    yield Value(pattern, sum(each.damage for each in figure.owed))
