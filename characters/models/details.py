from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.campaigns.club_words import with_words_lazy
from characters.models.campaign import Campaign

MAX_DETAILS = 50
MAX_DETAIL_LENGTH = 20_000


class Detail(models.Model):
    """A field that a campaign defines. A character or player keeps its value in `details`, under `key`."""

    class About(models.TextChoices):
        CHARACTER = "character", _("Each character")
        PLAYER = "player", _("Each player")

    class SeenBy(models.TextChoices):
        GMS = "gms", with_words_lazy(_("%(GMs_word)s only"))
        PLAYER = "player", with_words_lazy(_("%(GMs_word)s and that player"))
        CARD = "card", _("Both, and printed on the card")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="details", verbose_name=_("campaign"))
    name = models.CharField(_("name"), max_length=60)
    # Translators: followed by a choice of “Each character” or “Each player”.
    about = models.CharField(_("kept for"), max_length=10, choices=About, default=About.CHARACTER)
    seen_by = models.CharField(_("seen by"), max_length=10, choices=SeenBy, default=SeenBy.GMS)
    long = models.BooleanField(_("several lines"), default=False)
    always_asked = models.BooleanField(
        with_words_lazy(_("ask new players for it, even if only %(gms_word)s see it")),
        default=False,
        help_text=_("The join page always asks for what a player can see."),
    )
    player_edits = models.BooleanField(_("the player can edit it"), default=False)
    at_door = models.BooleanField(
        _("show it at the door"),
        default=False,
        help_text=_("For an allergy, say. Whoever works the door sees it, and the queue may too."),
    )

    class Meta:
        ordering = ["pk"]
        verbose_name = _("custom field")
        verbose_name_plural = _("custom fields")

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.player_edits and self.seen_by == self.SeenBy.GMS:
            raise ValidationError(_("A player can edit only a field that they can see."))

    @property
    def key(self) -> str:
        return str(self.pk)

    @property
    def is_about_player(self) -> bool:
        return self.about == self.About.PLAYER

    @property
    def is_asked(self) -> bool:
        return self.always_asked or self.seen_by != self.SeenBy.GMS
