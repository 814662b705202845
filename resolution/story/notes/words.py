from django.utils.translation import gettext as _

from resolution.engine.outcomes import Outcome
from resolution.narration.sentences import InRecap, Wording, wording
from resolution.story.notes.rules import Note


@wording
def note(command: Note, outcome: Outcome) -> Wording:
    sentence = _("Note on %(target)s: %(text)s") if command.target else _("Note: %(text)s")
    return Wording(sentence, InRecap.FOR_GMS)
