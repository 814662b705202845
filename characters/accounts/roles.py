from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.accounts import audiences
from characters.accounts.audiences import Who


class CrewRole(models.TextChoices):
    GM = "gm", _("GM")
    MARSHAL = "marshal", _("Marshal")
    MEDIC = "medic", _("Medic")
    DOOR = "door", _("Door")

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
        "Runs sessions, and sees their secrets. Can’t edit characters or settings, or read GM notes."
    ),
    CrewRole.MEDIC: _("Runs the medlab page, and sees nothing secret."),
    CrewRole.DOOR: _("Checks players in and prints cards, and sees nothing secret."),
}
