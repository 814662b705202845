"""The checklist that leads a new organiser from an empty campaign to its first session."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from characters import play
from characters.models import Campaign
from characters.models.catalogue import SKILL_ROLES

TITLES = {
    "catalogue": _("Stock the catalogue"),
    "characters": _("Add the characters"),
    "gms": _("Invite a GM"),
    "cards": _("Print the cards"),
    "session": _("Start the first session"),
}


@dataclass(frozen=True)
class ChecklistStep:
    key: str
    title: StrOrPromise
    done: bool


def steps(campaign: Campaign) -> list[ChecklistStep]:
    seen = {
        "catalogue": campaign.skills.exists(),
        "characters": campaign.characters.exists(),
        "gms": campaign.members.filter(user__is_superuser=False).exists() or campaign.invitations.exists(),
        "session": campaign.characters.filter(has_played=True).exists() or play.sessions.is_running(campaign),
    }
    return [ChecklistStep(key, TITLES[key], seen.get(key) or key in campaign.ticked) for key in TITLES]


def missing_roles(campaign: Campaign) -> list[StrOrPromise]:
    """The roles that attacks and healing need, but that none of the campaign's skills has."""
    if "role" not in campaign.system.skill_fields:
        return []
    filled = set(campaign.skills.values_list("role", flat=True))
    return [name for role, name in SKILL_ROLES.items() if role not in filled]
