from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.models.campaign import Campaign

MAX_DETAILS = 50
MAX_DETAIL_LENGTH = 2000


class Detail(models.Model):
    """A field that a campaign defines. A character or player keeps its value in `details`, under `key`."""

    class About(models.TextChoices):
        CHARACTER = "character", _("Each character")
        PLAYER = "player", _("Each player")

    class SeenBy(models.TextChoices):
        GMS = "gms", _("GMs only")
        PLAYER = "player", _("GMs and that player")
        CARD = "card", _("Both, and printed on the card")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="details", verbose_name=_("campaign"))
    name = models.CharField(_("name"), max_length=60)
    about = models.CharField(_("kept for"), max_length=10, choices=About, default=About.CHARACTER)
    seen_by = models.CharField(_("seen by"), max_length=10, choices=SeenBy, default=SeenBy.GMS)
    long = models.BooleanField(_("several lines"), default=False)
    always_asked = models.BooleanField(
        _("ask new players for it, even if only GMs see it"),
        default=False,
        help_text=_("The join page always asks for what a player can see."),
    )

    class Meta:
        ordering = ["pk"]
        verbose_name = _("detail")
        verbose_name_plural = _("details")

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        return str(self.pk)

    @property
    def of_player(self) -> bool:
        return self.about == self.About.PLAYER

    @property
    def is_asked(self) -> bool:
        return self.always_asked or self.seen_by != self.SeenBy.GMS
