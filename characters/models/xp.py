from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from characters.campaigns.club_words import label_lazy, standard_or_own
from characters.models.catalogue import Merit, MeritTier, Skill
from characters.models.character import Character, HeldMerit


class Purchase(models.Model):
    """A purchase of one skill level or one merit, in any state. One that is only on offer is unsaved."""

    class State(models.TextChoices):
        REQUESTED = "requested", standard_or_own("gm", _("Waiting for a GM"), _("Waiting for an answer"))
        DECLINED = "declined", _("Declined")
        BOUGHT = "bought", _("Bought")
        REFUNDED = "refunded", _("Refunded")

    character = models.ForeignKey(Character, models.CASCADE, related_name="purchases")
    state = models.CharField(max_length=10, choices=State)
    skill = models.ForeignKey(Skill, models.RESTRICT, null=True, related_name="purchases")
    level = models.PositiveSmallIntegerField(default=0)
    merit = models.ForeignKey(Merit, models.RESTRICT, null=True, related_name="purchases")
    tier = models.ForeignKey(MeritTier, models.RESTRICT, null=True, related_name="purchases")
    subject = models.CharField(max_length=60, blank=True)
    price = models.SmallIntegerField(default=0)  # below 0 for a flaw, which gives XP

    requested_at = models.DateTimeField(null=True)
    decided_at = models.DateTimeField(null=True)
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    waiver = models.CharField(max_length=200, blank=True)  # for GMs only
    answer = models.CharField(max_length=200, blank=True)  # for the player

    # A refund uses these fields to undo the purchase. A request's `held` is what it would raise by a tier.
    held = models.ForeignKey(HeldMerit, models.SET_NULL, null=True, related_name="purchases")
    is_upgrade = models.BooleanField(default=False)
    earlier_tier = models.ForeignKey(MeritTier, models.RESTRICT, null=True, related_name="upgrades")

    class Meta:
        ordering = ["pk"]
        verbose_name = _("purchase")
        verbose_name_plural = _("purchases")

    def __str__(self) -> str:
        if not self.merit:
            return f"{self.skill} {self.level}"
        return self.merit.title(self.subject_now, self.tier)

    @property
    def is_flaw(self) -> bool:
        """If XP changed hands, its direction decides, because the merit may have been edited since."""
        return self.price < 0 if self.price else bool(self.merit and self.merit.flaw)

    @property
    def gain(self) -> int:
        """The XP that a flaw gives."""
        return max(0, -self.price)

    @property
    def subject_now(self) -> str:
        """As it is on the sheet, where it may have been corrected since."""
        return self.held.subject if self.held and self.held.merit_id == self.merit_id else self.subject


class XpLine(models.Model):
    """A line of a character's XP ledger. The balance is the sum of the lines, and is not stored."""

    class Kind(models.TextChoices):
        OPENING = "opening", _("Opening balance")
        # Translators: a noun: a kind of line in the XP ledger.
        AWARD = "award", _("Award")
        PURCHASE = "purchase", _("Purchase")
        # Translators: a noun: a kind of line in the XP ledger.
        REFUND = "refund", _("Refund")
        FLAW = "flaw", _("Flaw")
        DROPPED = "dropped", _("Flaw dropped")

    character = models.ForeignKey(Character, models.CASCADE, related_name="xp_lines")
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.IntegerField(label_lazy("xp"))
    reason = models.CharField(_("reason"), max_length=200, blank=True)
    occasion = models.CharField(max_length=80, blank=True)
    purchase = models.ForeignKey(Purchase, models.CASCADE, null=True, blank=True, related_name="lines")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["character", "occasion"], condition=~models.Q(occasion=""), name="awarded_once"
            ),
            models.UniqueConstraint(fields=["purchase", "kind"], name="paid_and_refunded_once"),
        ]

    def __str__(self) -> str:
        return f"{self.amount:+} {self.reason}"
