"""What a campaign's characters can have. Rows in use are archived, not deleted."""

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from characters.campaigns.club_words import label_lazy, with_words, with_words_lazy, word_lazy
from characters.models.campaign import PRICE_LIST, Campaign
from characters.models.factions import Faction
from characters.sheets.frozen.catalogue import (
    Attribute,
    EffectKind,
    FrozenArmour,
    FrozenEffect,
    FrozenSkill,
    FrozenWeapon,
    SkillRole,
)

MAX_LEVEL = 20
MAX_BONUS = 20
MAX_ORDER = 9999
MAX_SKILL_TEXT = 4000

WEAPON_ROLES = {SkillRole.MELEE.value: _("Melee"), SkillRole.RANGED.value: _("Ranged")}
SKILL_ROLES = {**WEAPON_ROLES, SkillRole.MEDICINE.value: label_lazy("medicine")}


class CatalogueRow(models.Model):
    name = models.CharField(_("name"), max_length=60)
    archived = models.BooleanField(
        _("archived"), default=False, help_text=_("Those who have it keep it, but it is no longer offered.")
    )

    class Meta:
        abstract = True
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                "campaign",
                Lower("name"),
                name="%(class)s_named_once",
                violation_error_message=_("This campaign already has one of that name."),
            )
        ]

    def __str__(self) -> str:
        return self.name


class SkillGroup(models.Model):
    """No character holds one, so it is deleted, not archived. Its skills then have no group."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="skill_groups", verbose_name=_("campaign")
    )
    name = models.CharField(_("name"), max_length=60)
    description = models.TextField(
        _("description"), max_length=500, blank=True, help_text=_("Players see this.")
    )
    order = models.PositiveSmallIntegerField(
        # Translators: its place in a list, as a number.
        _("order"),
        default=1,
        validators=[MaxValueValidator(MAX_ORDER)],
        help_text=_("The lowest comes first."),
    )
    prices = models.CharField(
        _("prices"),
        max_length=120,
        blank=True,
        validators=[PRICE_LIST],
        help_text=_(
            "The price of level 1, of the step to level 2, and so on. The last is repeated up to the "
            "highest level. Leave it empty for the campaign’s prices."
        ),
    )
    highest_level = models.PositiveSmallIntegerField(
        _("highest level"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_LEVEL)],
        help_text=_("Players can’t choose a higher one. Whoever is above it keeps their level."),
    )

    class Meta:
        ordering = ["order", "name"]
        verbose_name = _("skill group")
        verbose_name_plural = _("skill groups")
        constraints = CatalogueRow.Meta.constraints

    def __str__(self) -> str:
        return self.name


class SkillManager(models.Manager["Skill"]):
    def get_queryset(self) -> models.QuerySet["Skill"]:
        """Nearly every use of a skill reads its group."""
        return super().get_queryset().select_related("group")


class Skill(CatalogueRow):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="skills", verbose_name=_("campaign"))
    group = models.ForeignKey(
        SkillGroup, models.SET_NULL, null=True, blank=True, related_name="skills", verbose_name=_("group")
    )
    description = models.TextField(
        _("description"),
        max_length=MAX_SKILL_TEXT,
        blank=True,
        help_text=_("Players see this. For a power, give each level a line."),
    )
    role = models.CharField(
        # Translators: followed by a choice of Melee, Ranged or Medicine.
        _("the rules use it as"),
        max_length=10,
        choices=SKILL_ROLES,
        blank=True,
        help_text=_("Attacks and healing find their skills by this, whatever you call them."),
    )
    attribute = models.CharField(
        _("attribute"), max_length=3, choices={name.value: name.value for name in Attribute}, blank=True
    )
    untrained = models.BooleanField(_("usable untrained"), default=False)
    jack_of_all_trades = models.BooleanField(
        _("Jack-of-all-Trades"),
        default=False,
        help_text=_("A level in it gives Skill-0 in every skill that the character lacks."),
    )

    objects = SkillManager()

    class Meta(CatalogueRow.Meta):
        verbose_name = _("skill")
        verbose_name_plural = _("skills")
        constraints = [
            *CatalogueRow.Meta.constraints,
            models.UniqueConstraint(
                fields=["campaign", "role"],
                condition=~models.Q(role=""),
                name="one_skill_to_a_role",
                violation_error_message=_("Another skill already has that use."),
            ),
            models.UniqueConstraint(
                fields=["campaign"],
                condition=models.Q(jack_of_all_trades=True),
                name="one_jack_of_all_trades",
                violation_error_message=_("Another skill is already Jack-of-all-Trades."),
            ),
        ]

    def freeze(self) -> FrozenSkill:
        role = SkillRole(self.role) if self.role else None
        attribute = Attribute(self.attribute) if self.attribute else None
        return FrozenSkill(
            self.pk,
            self.name,
            role,
            attribute,
            self.untrained,
            self.archived,
            self.jack_of_all_trades,
            group=self.group.name if self.group else "",
            group_order=self.group.order if self.group else 0,
            has_description=bool(self.description),
        )


class Weapon(CatalogueRow):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="weapons", verbose_name=_("campaign"))
    role = models.CharField(_("skill"), max_length=10, choices=WEAPON_ROLES, default=SkillRole.MELEE.value)
    damage = models.PositiveSmallIntegerField(_("damage"), default=1, validators=[MaxValueValidator(99)])
    ammo = models.ForeignKey(
        "Item",
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="weapons",
        verbose_name=_("ammunition"),
        help_text=_("Each attack spends one."),
    )

    class Meta(CatalogueRow.Meta):
        verbose_name = _("weapon")
        verbose_name_plural = _("weapons")

    def freeze(self) -> FrozenWeapon:
        return FrozenWeapon(
            self.pk, self.name, SkillRole(self.role), self.damage, self.archived, self.ammo_id
        )


class Armour(CatalogueRow):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="armour", verbose_name=_("campaign"))
    defence = models.PositiveSmallIntegerField(
        _("bonus"),
        default=1,
        help_text=_("It makes its wearer harder to hit, or soaks damage, as the settings say."),
        validators=[MaxValueValidator(MAX_BONUS)],
    )

    class Meta(CatalogueRow.Meta):
        verbose_name = _("armour")
        verbose_name_plural = pgettext_lazy("plural", "armour")

    def freeze(self) -> FrozenArmour:
        return FrozenArmour(self.pk, self.name, self.defence, self.archived)


class Merit(CatalogueRow):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="merits", verbose_name=_("campaign"))
    description = models.TextField(
        _("description"), max_length=500, blank=True, help_text=_("Players see this.")
    )
    price = models.PositiveSmallIntegerField(with_words_lazy(_("price in %(xp_word)s")), default=0)
    flaw = models.BooleanField(
        _("a flaw"),
        default=False,
        help_text=_(
            "A new character who takes it gains its price. "
            "Once you have a flaw, set the limit under Campaign and rules."
        ),
    )
    uses = models.PositiveSmallIntegerField(
        # Translators: how many times it can be used in each session.
        _("uses a session"),
        null=True,
        blank=True,
        help_text=_("For one that turns a failure or is words only. Leave it empty for no limit."),
    )
    repeatable = models.BooleanField(
        _("can be bought again for another subject"),
        default=False,
        help_text=_("Another contact or language, say. A bonus is never doubled."),
    )
    needs_skill = models.ForeignKey(
        Skill,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="needed_for",
        verbose_name=_("needs the skill"),
    )
    needs_level = models.PositiveSmallIntegerField(
        # Translators: follows the field “needs the skill”.
        _("at level"),
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_LEVEL)],
    )
    only_species = models.CharField(_("only for the species"), max_length=60, blank=True)
    only_faction = models.ForeignKey(
        Faction,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="merits",
        verbose_name=_("only for the faction"),
    )
    creation_only = models.BooleanField(_("only at character creation"), default=False)

    class Meta(CatalogueRow.Meta):
        verbose_name = word_lazy("merit")
        verbose_name_plural = word_lazy("merits")

    def title(self, subject: str = "", tier: "MeritTier | None" = None) -> str:
        title = f"{self.name}: {subject}" if subject else self.name
        return f"{title} ({tier})" if tier else title

    def summary(self) -> str:
        """The merit's effects and uses, as one line of text. Callers should prefetch `effects__skill`."""
        parts = [effect.summary() for effect in self.effects.all()]
        if self.uses is not None:
            uses = ngettext("%(count)d use a session", "%(count)d uses a session", self.uses)
            parts.append(uses % {"count": self.uses})
        return ", ".join(parts)


class MeritTier(models.Model):
    merit = models.ForeignKey(Merit, models.CASCADE, related_name="tiers")
    # Translators: a grade of a merit, such as Limited or Fluent for a language.
    name = models.CharField(_("tier"), max_length=40)
    price = models.PositiveSmallIntegerField(with_words_lazy(_("price in %(xp_word)s")))

    class Meta:
        ordering = ["price", "name"]
        verbose_name = _("tier")
        verbose_name_plural = _("tiers")

    def __str__(self) -> str:
        return self.name


class MeritEffect(models.Model):
    KINDS = {
        EffectKind.DEFENCE.value: with_words_lazy(_("More %(defence_word)s")),
        EffectKind.HEALTH.value: with_words_lazy(_("More maximum %(health_word)s")),
        EffectKind.SKILL.value: _("A bonus to one skill"),
        EffectKind.DAMAGE.value: _("More damage with one skill"),
        EffectKind.TURNS_FAILURE.value: _("Turns a failure in one skill into a success"),
    }
    SUMMARIES = {
        EffectKind.DEFENCE.value: _("+%(amount)d %(defence_word)s"),
        EffectKind.HEALTH.value: _("+%(amount)d maximum %(health_word)s"),
        EffectKind.SKILL.value: _("+%(amount)d to %(skill)s"),
        EffectKind.TURNS_FAILURE.value: _("Turns a failure in %(skill)s"),
    }

    merit = models.ForeignKey(Merit, models.CASCADE, related_name="effects")
    kind = models.CharField(_("effect"), max_length=20, choices=KINDS)
    skill = models.ForeignKey(Skill, models.RESTRICT, null=True, blank=True, verbose_name=_("skill"))
    amount = models.PositiveSmallIntegerField(
        _("amount"), default=1, validators=[MaxValueValidator(MAX_BONUS)]
    )

    class Meta:
        ordering = ["pk"]
        verbose_name = _("effect")
        verbose_name_plural = _("effects")

    def __str__(self) -> str:
        return self.get_kind_display()

    def clean(self) -> None:
        self.check_has_skill_if_needed()
        if self.kind == EffectKind.DAMAGE and self.skill and self.skill.role not in WEAPON_ROLES:
            raise ValidationError({"skill": _("Only a skill that attacks can deal more damage.")})

    def check_has_skill_if_needed(self) -> None:
        if self.kind in (EffectKind.DEFENCE, EffectKind.HEALTH):
            if self.skill:
                raise ValidationError({"skill": _("This effect has nothing to do with a skill.")})
        elif self.kind and not self.skill:
            raise ValidationError({"skill": _("Choose the skill that it works on.")})

    def summary(self) -> str:
        if self.kind == EffectKind.DAMAGE:
            pattern = ngettext(
                "+%(amount)d damage with %(skill)s", "+%(amount)d damage with %(skill)s", self.amount
            )
            return pattern % {"amount": self.amount, "skill": self.skill}
        return with_words(self.SUMMARIES[self.kind], amount=self.amount, skill=self.skill)

    def freeze(self) -> FrozenEffect:
        return FrozenEffect(EffectKind(self.kind), self.amount, self.skill_id)
