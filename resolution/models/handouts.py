from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.models import Campaign, Item, Merit, Skill
from characters.sheets.frozen.sheet import Sheet
from resolution.models.picks import Pick, StoredPick
from resolution.models.plots import Plot
from resolution.models.sessions import GameSession


class Handout(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handouts")
    title = models.CharField(_("title"), max_length=80)
    text = models.TextField(_("text"), max_length=20_000, blank=True)
    warning = models.BooleanField(_("it warns its readers that they could die"), default=False)
    plot = models.ForeignKey(
        Plot, models.SET_NULL, null=True, blank=True, related_name="handouts", verbose_name=_("plot")
    )
    recap_of = models.ForeignKey(
        GameSession, models.SET_NULL, null=True, editable=False, related_name="recaps"
    )
    picture_version = models.CharField(max_length=12, blank=True, editable=False)  # empty without a picture
    tag_code = models.CharField(max_length=16, blank=True, editable=False)  # empty until it has a tag
    tag_is_on = models.BooleanField(default=False, editable=False)
    version = models.PositiveIntegerField(default=0, help_text="Raised by each edit.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def picks(self) -> list[Pick]:
        """Each once, although two factions that it named may have been merged."""
        return list(dict.fromkeys(addressee.pick for addressee in self.addressees.all()))

    @property
    def has_only_parts(self) -> bool:
        """If so, a reader who qualifies for no part doesn't receive it, or learn its title."""
        return not (self.text or self.picture_version) and self.parts.exists()

    @property
    def typed_code(self) -> str:
        return f"{self.tag_code[:4]}-{self.tag_code[4:]}"


class Addressee(StoredPick):
    handout = models.ForeignKey(Handout, models.CASCADE, related_name="addressees")


class HandoutPart(models.Model):
    """More text, for a reader who has one thing: a skill level, a merit or an item."""

    handout = models.ForeignKey(Handout, models.CASCADE, related_name="parts")
    text = models.TextField(_("text"), max_length=2000)
    skill = models.ForeignKey(Skill, models.RESTRICT, null=True, related_name="handout_parts")
    level = models.PositiveSmallIntegerField(default=0)
    merit = models.ForeignKey(Merit, models.RESTRICT, null=True, related_name="handout_parts")
    item = models.ForeignKey(Item, models.RESTRICT, null=True, related_name="handout_parts")

    class Meta:
        ordering = ["pk"]
        verbose_name = _("part of a handout")
        verbose_name_plural = _("parts of handouts")

    def __str__(self) -> str:
        """What it needs."""
        if self.skill:
            return f"{self.skill.name} {self.level}"
        return str(self.merit or self.item)

    @property
    def terms(self) -> tuple[object, ...]:
        """What it needs and says. If an edit changes this, its readers are judged again."""
        return self.skill_id, self.skill_id and self.level, self.merit_id, self.item_id, self.text.strip()

    def is_for(self, sheet: Sheet) -> bool:
        if self.skill_id:
            level = sheet.level(self.skill_id)
            return level is not None and level >= self.level
        return any(merit.id == self.merit_id for merit in sheet.merits) or sheet.count(self.item_id) > 0


class HandoutPicture(models.Model):
    """In the database, because a backup holds nothing else."""

    handout = models.OneToOneField(Handout, models.CASCADE, primary_key=True, related_name="picture")
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return str(self.handout)
