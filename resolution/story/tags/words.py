from django.utils.translation import gettext as _

from resolution.engine.outcomes import Outcome
from resolution.narration.sentences import InRecap, Wording, wording
from resolution.story.tags.rules import FindTag


@wording
def find_tag(command: FindTag, outcome: Outcome) -> Wording:
    return Wording(_("%(by)s finds a tag: %(title)s"), InRecap.FOR_GMS, None)
