from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.models import Campaign, Character


class Plot(models.Model):
    """Only GMs see one, even its title."""

    class State(models.TextChoices):
        IDEA = "idea", _("Idea")
        OPEN = "open", pgettext_lazy("state", "Open")
        FINISHED = "finished", pgettext_lazy("state", "Finished")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="plots")
    title = models.CharField(_("title"), max_length=80)
    text = models.TextField(_("text"), max_length=20_000, blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.OPEN)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title


class PlotPart(models.Model):
    """One character's part in a plot."""

    plot = models.ForeignKey(Plot, models.CASCADE, related_name="parts")
    character = models.ForeignKey(Character, models.CASCADE, related_name="plot_parts")
    line = models.CharField(_("their part"), max_length=300, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["plot", "character"], name="one_part_in_a_plot")]

    def __str__(self) -> str:
        return self.line
