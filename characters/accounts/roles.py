from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.accounts import audiences
from characters.accounts.audiences import Who
from characters.campaigns.club_words import label_lazy, standard_or_own


class CrewRole(models.TextChoices):
    GM = "gm", label_lazy("gm")
    MARSHAL = "marshal", _("Marshal")
    MEDIC = "medic", label_lazy("medic")
    DOOR = "door", pgettext_lazy("role", "Door")

    @property
    def sets_up(self) -> bool:
        """Whether it may use Set-up, and read GM notes and details."""
        return self is CrewRole.GM

    @property
    def runs_play(self) -> bool:
        """Whether it may see what is secret in play."""
        return self in (CrewRole.GM, CrewRole.MARSHAL)

    @property
    def who(self) -> Who:
        return Who[self.name]

    def includes(self, other: "CrewRole") -> bool:
        """Whether it can do all that the other can."""
        return self is other or self.sets_up or (self.runs_play and not other.sets_up)

    def opens(self, route: str) -> bool:
        return self.who in audiences.for_route(route)


ROLE_DESCRIPTIONS = {
    CrewRole.GM: _("Sees and changes everything in this campaign."),
    CrewRole.MARSHAL: _(
        "Runs sessions, and sees their secrets. Can’t edit characters or settings, or read notes on "
        "characters."
    ),
    CrewRole.MEDIC: standard_or_own(
        "medlab",
        _("Runs the medlab page, and sees nothing secret."),
        _("Runs the page of patients, and sees nothing secret."),
    ),
    CrewRole.DOOR: _("Checks players in and prints cards, and sees nothing secret."),
}
