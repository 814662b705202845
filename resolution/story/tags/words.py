from django.utils.translation import gettext_lazy

from resolution.narration.sentences import InRecap, fixed_wording
from resolution.story.tags.rules import FindTag

fixed_wording(FindTag, gettext_lazy("%(by)s finds a tag: %(title)s"), InRecap.FOR_GMS)
