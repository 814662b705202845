from collections.abc import Iterator

from django.utils.translation import gettext as _

from characters.common.text import bidi_isolated
from resolution.engine.outcomes import Outcome
from resolution.engine.state import StartedScene, State
from resolution.narration.differences import Flag, Statement, describes
from resolution.narration.sentences import InRecap, Wording, wording
from resolution.story.messages.words import omission_sentences
from resolution.story.scenes.rules import StartScene


@wording
def start_scene(command: StartScene, outcome: Outcome) -> Wording:
    remarks = omission_sentences(command.left_out)
    return Wording(_("A scene starts: %(title)s"), InRecap.FOR_GMS, remarks=remarks)


@describes("id", "title")
def scene(scene: StartedScene, state: State) -> Iterator[Statement]:
    what = bidi_isolated(scene.title)
    yield Flag(
        _("“%(what)s” would have started."), _("“%(what)s” would be waiting to start again."), what=what
    )
