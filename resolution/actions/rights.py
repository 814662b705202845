"""What each kind of actor may see of play, and may enter. `entering` applies it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from characters.accounts.roles import CrewRole
from characters.models import Prop
from resolution import sight
from resolution.engine.replay.timeline import Timeline
from resolution.engine.state import State

if TYPE_CHECKING:
    from resolution.actions.forms import ActionForm

Forms = Mapping[str, "type[ActionForm]"]

CREW_ACTIONS = {
    CrewRole.MEDIC: ("first-aid", "stabilise", "admit", "change-doctor", "treat", "abandon"),
    CrewRole.DOOR: ("bring-in",),
}
# The last two lead to the question about a late tap, which quotes the log.
GM_ONLY_FIELDS = ("overrule", "secret", "merit", "seen", "previewed")


@dataclass(frozen=True)
class Rights:
    forms: Forms
    """The actions that they may enter, by name."""
    sight: Callable[[State], State] | None = None
    """Removes what they may not know from a state. None if they may know everything."""
    ignored: tuple[str, ...] = ()
    """Fields that their pages don't offer, and that are dropped from what they send."""
    overrules: bool = False
    confirms_pc_deaths: bool = False

    def seen(self, timeline: Timeline) -> Timeline:
        """With limited sight, it has no entries."""
        return Timeline(state=self.sight(timeline.state)) if self.sight else timeline


def for_role(role: CrewRole, forms: Forms) -> Rights:
    if role.runs_play:
        return Rights(forms, overrules=True, confirms_pc_deaths=True)
    return Rights(_among(forms, CREW_ACTIONS[role]), sight.for_crew, ignored=GM_ONLY_FIELDS)


def for_prop(prop: Prop, forms: Forms) -> Rights:
    limit = None if prop.reads_secrets else sight.for_public
    return Rights(_among(forms, tuple(prop.actions)), limit, overrules=prop.overrules)


def _among(forms: Forms, names: tuple[str, ...]) -> Forms:
    return {name: forms[name] for name in names if name in forms}
