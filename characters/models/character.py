from collections.abc import Collection, Iterator
from itertools import chain
from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from characters.campaigns.club_words import label_lazy, with_words_lazy, word_lazy
from characters.models.campaign import MAX_HEALTH, Campaign
from characters.models.catalogue import MAX_LEVEL, Armour, Merit, MeritTier, Skill, Weapon
from characters.models.factions import Faction
from characters.models.players import Player
from characters.models.supplies import CONDITION_EFFECTS, MAX_POOL, ConditionTerms, Item, Pool, SavedCondition
from characters.sheets import upp
from characters.sheets.frozen import sheet
from characters.sheets.frozen.catalogue import FrozenCondition, FrozenMerit
from characters.sheets.frozen.sheet import MAX_COUNT, Fate, FrozenSkillLevel, Sheet

MAX_BADGE = 32_767


def free_badges(taken: Collection[int]) -> Iterator[int]:
    """Unused badge numbers: those after the highest, and then the gaps."""
    last = min(max(taken, default=0), MAX_BADGE)
    return (n for n in chain(range(last + 1, MAX_BADGE + 1), range(1, last + 1)) if n not in taken)


class CharacterQuerySet(models.QuerySet["Character"]):
    def with_sheets(self) -> Self:
        """Fetch what `sheet()` reads, in the same few queries for any number of characters."""
        return self.select_related("armour", "faction").prefetch_related(
            models.Prefetch("levels", SkillLevel.objects.select_related("skill__group")),
            models.Prefetch("held_merits", HeldMerit.objects.select_related("merit", "tier")),
            "held_merits__merit__effects",
            "weapons",
            "spare_armour",
            "conditions",
            "held_items",
            "held_pools",
        )

    def among(self, ids: Collection[int] | None) -> Self:
        """Those with these ids, or everyone."""
        return self.all() if ids is None else self.filter(pk__in=ids)

    def active(self) -> Self:
        return self.filter(dead=False, retired=False)

    def mark_played(self) -> None:
        """Call for everyone in a session, even if unchanged. It ends creation and prevents deletion."""
        self.update(has_played=True, in_creation=False)


class Character(models.Model):
    class Kind(models.TextChoices):
        PC = "pc", _("PC")
        NPC = "npc", _("NPC")

    SEARCHED = ("name", "player__name", "faction__name", "number", "details", "player__details")

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="characters", verbose_name=_("campaign")
    )
    name = models.CharField(_("name"), max_length=60)
    number = models.PositiveSmallIntegerField(
        _("badge number"),
        blank=True,
        validators=[MaxValueValidator(MAX_BADGE)],
        help_text=_("Leave it empty for the next free number."),
    )
    kind = models.CharField(_("type"), max_length=3, choices=Kind, default=Kind.PC)
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="characters", verbose_name=_("player")
    )
    species = models.CharField(_("species"), max_length=60, blank=True)
    faction = models.ForeignKey(
        Faction, models.RESTRICT, null=True, blank=True, related_name="characters", verbose_name=_("faction")
    )
    gm_notes = models.TextField(
        with_words_lazy(_("%(GM_word)s notes")),
        max_length=10_000,
        blank=True,
        help_text=_("Players and crew never see these."),
    )
    details = models.JSONField(default=dict, editable=False)
    portrait_version = models.CharField(max_length=12, blank=True, editable=False)  # empty without a portrait
    dead = models.BooleanField(_("dead"), default=False)
    retired = models.BooleanField(_("retired"), default=False)
    has_played = models.BooleanField(default=False, editable=False)
    in_creation = models.BooleanField(default=False, editable=False)

    health = models.PositiveSmallIntegerField(
        label_lazy("health"),
        default=4,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_HEALTH)],
        help_text=_("Before any bonuses."),
    )
    at_zero = models.CharField(
        # Translators: followed by a choice of “unconscious” or “dead”.
        with_words_lazy(_("an NPC at 0 %(health_word)s is")),
        max_length=12,
        choices={Fate.UNCONSCIOUS.value: _("unconscious"), Fate.DEAD.value: _("dead")},
        default=Fate.UNCONSCIOUS.value,
    )
    weapons = models.ManyToManyField(Weapon, blank=True, related_name="carriers", verbose_name=_("weapons"))
    armour = models.ForeignKey(
        Armour, models.RESTRICT, null=True, blank=True, related_name="wearers", verbose_name=_("armour worn")
    )
    spare_armour = models.ManyToManyField(
        Armour, blank=True, related_name="carriers", verbose_name=_("armour carried, not worn")
    )

    upp = models.CharField(
        _("UPP"),
        max_length=6,
        default=upp.AVERAGE,
        help_text=_("STR DEX END INT EDU SOC: 777B77, or six numbers."),
    )
    # Translators: STR, DEX, END, INT, EDU and SOC are shown like this in every language.
    str_lost = models.PositiveSmallIntegerField(_("STR lost to wounds"), default=0)
    dex_lost = models.PositiveSmallIntegerField(_("DEX lost to wounds"), default=0)
    end_lost = models.PositiveSmallIntegerField(_("END lost to wounds"), default=0)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        verbose_name = _("character")
        verbose_name_plural = _("characters")
        constraints = [
            models.UniqueConstraint(
                "campaign",
                Lower("name"),
                name="character_named_once",
                violation_error_message=_("This campaign already has a character of that name."),
            ),
            models.UniqueConstraint(
                "campaign",
                "number",
                name="one_character_to_a_badge",
                violation_error_message=_("Another character has that badge number."),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.number:
            self.number = next(free_badges(set(self.campaign.characters.values_list("number", flat=True))))
        super().save(*args, **kwargs)

    @property
    def is_living_pc(self) -> bool:
        """By the record, which learns of a death in play when the session ends."""
        return self.kind == self.Kind.PC and not (self.dead or self.retired)

    def sheet(self) -> Sheet:
        armour = {*self.spare_armour.all(), *([self.armour] if self.armour else [])}
        return Sheet(
            character=self.pk,
            name=self.name,
            npc=self.kind == self.Kind.NPC,
            number=self.number,
            species=self.species,
            faction=self.faction.name if self.faction else "",
            dead=self.dead,
            levels=tuple(FrozenSkillLevel(held.skill.freeze(), held.level) for held in self.levels.all()),
            conditions=tuple(condition.freeze() for condition in self.conditions.all()),
            base_health=self.health,
            at_zero=Fate(self.at_zero),
            weapons=tuple(weapon.freeze() for weapon in self.weapons.all()),
            armour=tuple(piece.freeze() for piece in sorted(armour, key=str)),
            worn=self.armour_id,
            merits=tuple(held.freeze() for held in self.held_merits.all()),
            upp=self.upp,
            wounds=(self.str_lost, self.dex_lost, self.end_lost),
            items=sheet.sorted_counts({held.item_id: held.count for held in self.held_items.all()}),
            pools=sheet.sorted_counts({held.pool_id: held.maximum for held in self.held_pools.all()}),
            pools_spent=sheet.sorted_counts({held.pool_id: held.spent for held in self.held_pools.all()}),
        )

    def save_after_session(self, played: Sheet) -> None:
        """Save what remains after a session: death, wounds, gear, items, and lasting pools and conditions."""
        self.has_played, self.in_creation = True, False
        self.dead = played.dead
        self.str_lost, self.dex_lost, self.end_lost = played.wounds
        # Gear gained in play may have been deleted from the catalogue since.
        armour = self.campaign.armour.filter(pk__in=[piece.id for piece in played.armour])
        self.armour = armour.filter(pk=played.worn).first() if played.worn else None
        self.save()
        self.spare_armour.set(piece for piece in armour if piece != self.armour)
        self.weapons.set(self.campaign.weapons.filter(pk__in=[weapon.id for weapon in played.weapons]))
        self.conditions.all().delete()
        for condition in played.conditions:
            if condition.lasting:
                saved = self.campaign.conditions.filter(pk=condition.saved or 0).values_list("pk", flat=True)
                self.conditions.create(**LastingCondition.fields_of(condition) | {"saved_id": saved.first()})
        self.held_items.all().delete()
        HeldItem.objects.bulk_create(
            HeldItem(character=self, item=item, count=played.count(item.pk))
            for item in self.campaign.items.filter(pk__in=dict(played.items))
        )
        for held in self.held_pools.all():
            if (spent := played.spent_from(held.pool_id)) != held.spent:
                held.left = held.maximum - spent if spent else None
                held.save(update_fields=["left"])


class SkillLevel(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="levels")
    skill = models.ForeignKey(Skill, models.RESTRICT, related_name="levels", verbose_name=_("skill"))
    level = models.PositiveSmallIntegerField(_("level"), validators=[MaxValueValidator(MAX_LEVEL)])

    class Meta:
        ordering = ["-level", "skill__name"]
        verbose_name = _("skill")
        verbose_name_plural = _("skills")
        constraints = [models.UniqueConstraint(fields=["character", "skill"], name="one_level_to_a_skill")]

    def __str__(self) -> str:
        return self.skill.name


class HeldMerit(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="held_merits")
    merit = models.ForeignKey(
        Merit, models.RESTRICT, related_name="holdings", verbose_name=word_lazy("merit")
    )
    tier = models.ForeignKey(MeritTier, models.RESTRICT, null=True, blank=True, verbose_name=_("tier"))
    # Translators: whom or what a merit is about, such as which language.
    subject = models.CharField(_("subject"), max_length=60, blank=True)

    class Meta:
        ordering = ["merit__name", "subject"]
        verbose_name = word_lazy("merit")
        verbose_name_plural = word_lazy("merits")

    def __str__(self) -> str:
        return self.merit.title(self.subject, self.tier)

    def freeze(self) -> FrozenMerit:
        merit = self.merit
        return FrozenMerit(
            id=merit.pk,
            name=merit.name,
            effects=tuple(effect.freeze() for effect in merit.effects.all()),
            uses=merit.uses,
            description=merit.description,
            subject=self.subject,
            tier=self.tier.name if self.tier else "",
            holding=self.pk,
            flaw=merit.flaw,
        )


class HeldItem(models.Model):
    """While a session runs, this is what they began it with. Play is saved here when it ends."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="held_items")
    item = models.ForeignKey(Item, models.RESTRICT, related_name="holdings")
    count = models.PositiveIntegerField(validators=[MaxValueValidator(MAX_COUNT)])

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "item"], name="one_count_to_an_item")]

    def __str__(self) -> str:
        return self.item.name


class HeldPool(models.Model):
    """While a session runs, `left` is what they began it with. Play is saved here when it ends."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="held_pools")
    pool = models.ForeignKey(Pool, models.RESTRICT, related_name="holdings")
    maximum = models.PositiveSmallIntegerField(validators=[MaxValueValidator(MAX_POOL)])
    # None is full, so a full pool stays full when its maximum is raised. Only a lasting pool reads it.
    left = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MaxValueValidator(MAX_POOL)])

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "pool"], name="one_maximum_to_a_pool")]

    def __str__(self) -> str:
        return self.pool.name

    @property
    def spent(self) -> int:
        return 0 if self.left is None else max(0, self.maximum - self.left)

    @property
    def starts_with(self) -> int:
        return self.maximum - self.spent if self.pool.lasting else self.maximum


class LastingCondition(ConditionTerms):
    character = models.ForeignKey(Character, models.CASCADE, related_name="conditions")
    name = models.CharField(_("name"), max_length=60)
    saved = models.ForeignKey(
        SavedCondition, models.RESTRICT, null=True, editable=False, related_name="cases"
    )
    seconds_run = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        ordering = ["name"]
        verbose_name = _("lasting condition")
        verbose_name_plural = _("lasting conditions")

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def fields_of(condition: FrozenCondition) -> dict[str, Any]:
        same = ("name", "note", "resists_treatment", "visible", "seconds_run")
        return {
            **{name: getattr(condition, name) for name in same},
            **{name: getattr(condition, name) or None for name in CONDITION_EFFECTS},
            "saved_id": condition.saved,
        }

    def freeze(self) -> FrozenCondition:
        return self.as_frozen(self.name, lasting=True, saved=self.saved_id, seconds_run=self.seconds_run)


class Portrait(models.Model):
    """In the database, because a backup holds nothing else."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return str(self.character)
