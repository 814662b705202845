from django.utils.translation import gettext as _

from resolution.engine.outcomes import Outcome
from resolution.narration.sentences import InRecap, Wording, wording
from resolution.pages.paper.rules import FromPaper


@wording
def from_paper(command: FromPaper, outcome: Outcome) -> Wording:
    return Wording(_("%(target)s is brought up to date from the paper."), InRecap.NO, None)
