from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.common.text import bidi_isolated
from resolution.engine.outcomes import Outcome
from resolution.engine.state import Call, State
from resolution.narration.differences import Flag, Statement, describes
from resolution.narration.sentences import Wording, fixed_wording, wording
from resolution.play.calls.rules import CallGm, CancelCall, TakeCall

fixed_wording(TakeCall, gettext_lazy("A GM goes to %(by)s."))
fixed_wording(CancelCall, gettext_lazy("%(by)s no longer needs a GM."))


@wording
def call_gm(command: CallGm, outcome: Outcome) -> Wording:
    sentence = _("%(by)s calls a GM: %(where)s") if command.where else _("%(by)s calls a GM.")
    return Wording(sentence)


@describes("id", "by", "player", "where", "at", "taken_at")
def call(call: Call, state: State) -> Iterator[Statement]:
    who = bidi_isolated(state.figures[call.by].name)
    yield Flag(_("A call from %(who)s would be open."), _("No call from %(who)s would be open."), who=who)
    yield Flag(
        _("A GM would be on the way to %(who)s."),
        _("No GM would be on the way to %(who)s."),
        bool(call.taken_at),
        who=who,
    )
