"""The catalogues of items, pools and conditions. A campaign need have none."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.campaigns.club_words import dice_or_none
from characters.models.campaign import MAX_HEALTH, Campaign
from characters.models.catalogue import MAX_BONUS, CatalogueRow
from characters.sheets.frozen.catalogue import FrozenCondition, FrozenItem, FrozenPool, FrozenSavedCondition

MAX_MINUTES = 9999
MAX_POOL = 9999
CONDITION_EFFECTS = ("modifier", "minutes", "damage", "every")


def check_damage(damage: int | None, every: int | None) -> None:
    if bool(damage) != bool(every):
        raise ValidationError(_("Give both the damage and how often it is dealt, or neither."))


def check_timing(minutes: int | None, every: int | None) -> None:
    """For forms. The model accepts it, so that a rules file or spreadsheet that holds one opens."""
    if minutes and every and minutes < every:
        raise ValidationError(
            _("It would run out before it dealt any damage. Make it last longer, or deal its damage sooner.")
        )


class ConditionTerms(models.Model):
    note = models.CharField(_("note"), max_length=300, blank=True)
    resists_treatment = models.BooleanField(_("resists treatment"), default=False)
    visible = models.BooleanField(_("the player can see it"), default=True)
    modifier = models.SmallIntegerField(
        dice_or_none(_("modifier to every roll"), _("modifier to every test")),
        null=True,
        blank=True,
        validators=[MinValueValidator(-MAX_BONUS), MaxValueValidator(MAX_BONUS)],
    )
    minutes = models.PositiveSmallIntegerField(
        _("minutes that it lasts"), null=True, blank=True, validators=[MaxValueValidator(MAX_MINUTES)]
    )
    damage = models.PositiveSmallIntegerField(
        _("damage that it deals"), null=True, blank=True, validators=[MaxValueValidator(MAX_HEALTH)]
    )
    every = models.PositiveSmallIntegerField(
        # Translators: how often a condition deals its damage.
        _("every so many minutes"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(MAX_MINUTES)],
    )

    class Meta:
        abstract = True

    def clean(self) -> None:
        check_damage(self.damage, self.every)

    def as_frozen(
        self, name: str, *, lasting: bool, saved: int | None, seconds_run: int = 0
    ) -> FrozenCondition:
        terms: dict[str, Any] = {each: getattr(self, each) or 0 for each in CONDITION_EFFECTS}
        terms |= {"lasting": lasting, "saved": saved, "seconds_run": seconds_run}
        return FrozenCondition(name, self.note, self.resists_treatment, visible=self.visible, **terms)


class SavedCondition(CatalogueRow, ConditionTerms):  # noqa: DJ008
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="conditions", verbose_name=_("campaign")
    )
    lasting = models.BooleanField(_("lasts into the next session"), default=False)

    class Meta(CatalogueRow.Meta):
        verbose_name = _("condition")
        verbose_name_plural = _("conditions")

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Also links and renames characters' lasting conditions, as `Catalogue.linked` does in play."""
        super().save(*args, **kwargs)
        on_records = self.cases.model.objects.filter(character__campaign=self.campaign_id)
        made_up = on_records.filter(saved=None).exclude(character__conditions__saved=self)
        same = [row.pk for row in made_up if row.name.casefold() == self.name.casefold()]
        on_records.filter(pk__in=same).update(saved=self)
        (self.cases.all() if self.visible else self.cases.filter(visible=False)).update(name=self.name)

    def freeze(self) -> FrozenSavedCondition:
        condition = self.as_frozen(self.name, lasting=self.lasting, saved=self.pk)
        return FrozenSavedCondition(self.pk, condition, self.archived)


class Item(CatalogueRow):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="items", verbose_name=_("campaign"))
    description = models.TextField(
        _("description"),
        max_length=500,
        blank=True,
        help_text=_("Those who have it see this, and not its effects."),
    )
    usable = models.BooleanField(
        _("can be used"), default=False, help_text=_("With no effect below, using it is words only.")
    )
    heals = models.PositiveSmallIntegerField(
        # Translators: followed by how much Health an item heals.
        _("heals"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(MAX_HEALTH)],
    )
    causes = models.ForeignKey(
        SavedCondition,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="caused_by",
        # Translators: followed by the condition that an item causes.
        verbose_name=_("causes"),
    )
    cures = models.ForeignKey(
        SavedCondition,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="cured_by",
        # Translators: followed by the condition that an item cures.
        verbose_name=_("cures"),
    )
    kept = models.BooleanField(_("is not used up"), default=False)

    class Meta(CatalogueRow.Meta):
        verbose_name = _("item")
        verbose_name_plural = _("items")

    @property
    def is_usable(self) -> bool:
        return bool(self.usable or self.heals or self.causes_id or self.cures_id or self.kept)

    def freeze(self) -> FrozenItem:
        return FrozenItem(
            id=self.pk,
            name=self.name,
            description=self.description,
            usable=self.is_usable,
            heals=self.heals or 0,
            causes=self.causes.freeze().condition if self.causes else None,
            cures=self.cures.name if self.cures else "",
            cures_saved=self.cures_id,
            kept=self.kept,
            archived=self.archived,
        )


class Pool(CatalogueRow):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pools", verbose_name=_("campaign"))
    description = models.TextField(
        _("description"), max_length=500, blank=True, help_text=_("Players see this.")
    )
    lasting = models.BooleanField(
        _("lasts into the next session"),
        default=False,
        help_text=_("As Humanity or sanity does. It starts a session where it stood, instead of full."),
    )
    starting_maximum = models.PositiveSmallIntegerField(
        _("a new PC’s maximum"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_POOL)],
        help_text=_(
            "For those who are added or who apply from now on. Leave it empty if not everyone has it."
        ),
    )

    class Meta(CatalogueRow.Meta):
        verbose_name = _("pool")
        verbose_name_plural = _("pools")

    def freeze(self) -> FrozenPool:
        return FrozenPool(self.pk, self.name, self.description, self.archived, self.lasting)
