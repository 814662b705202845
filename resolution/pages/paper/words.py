from django.utils.translation import gettext_lazy

from resolution.narration.sentences import fixed_wording
from resolution.pages.paper.rules import FromPaper

fixed_wording(FromPaper, gettext_lazy("%(target)s is brought up to date from the paper."))
