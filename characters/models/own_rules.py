"""The settings by which a club departs from Babylon 4. Each default is Babylon 4's own."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from characters.campaigns.club_words import with_words_lazy
from characters.sheets.frozen.dice import DICE, Dice
from characters.sheets.frozen.sheet import BASE_DEFENCE

MAX_TARGET = 40


def _number(
    name: StrOrPromise, default: int, most: int, help_text: StrOrPromise = "", least: int = 0
) -> "models.PositiveSmallIntegerField[Any, int]":
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    return models.PositiveSmallIntegerField(name, default=default, validators=limits, help_text=help_text)


class OwnRules(models.Model):
    dice = models.CharField(
        _("dice"),
        max_length=5,
        choices={
            **{name: str(dice) for name, dice in DICE.items()},
            "hands": _("Hands: rock, paper, scissors"),
            "none": _("No dice"),
        },
        default="d10",
        help_text=_("With none, an attack always hits, and a test compares the level with the target."),
    )
    standard_target = _number(
        _("the usual target"),
        6,
        MAX_TARGET,
        _("For tests and healing. Any one test can be given another."),
        least=1,
    )
    unskilled_target = _number(
        _("the least target with no level"), 10, MAX_TARGET, _("With 0, the unskilled have no penalty.")
    )
    naturals = models.BooleanField(
        _("the lowest roll always fails, and the highest always succeeds"), default=True
    )
    critical_margin = _number(
        # Translators: followed by a number.
        _("a critical beats the target by"),
        6,
        MAX_TARGET,
        _("With 0, there are no criticals."),
    )
    two_skills = models.BooleanField(
        _("a test can add a second skill"),
        default=False,
        help_text=_("Both levels count, as with an attribute and an ability."),
    )
    contests = models.CharField(
        _("contests"),
        max_length=10,
        choices={
            "off": pgettext_lazy("contests", "none"),
            "gms": _("entered at the desk"),
            "players": _("at the desk, and between players’ phones"),
        },
        default="off",
        help_text=_("One character is tested against another."),
    )
    base_defence = _number(
        with_words_lazy(_("everyone’s %(defence_word)s starts at")), BASE_DEFENCE, MAX_TARGET
    )
    # Translators: followed by an amount of damage.
    unarmed_damage = _number(_("bare hands deal"), 1, 99)
    critical_damage = _number(_("a critical hit deals this much more"), 1, 99)
    armour_rule = models.CharField(
        # Translators: followed by a choice of “adds to Defence” or “soaks damage from each attack”.
        _("worn armour"),
        max_length=10,
        choices={
            "defence": with_words_lazy(_("adds to %(defence_word)s")),
            "soak": _("soaks damage from each attack"),
        },
        default="defence",
    )
    # Translators: followed by an amount of Health.
    first_aid_heals = _number(_("first aid heals"), 1, 99)
    medlab_heals = _number(with_words_lazy(_("%(medlab_word)s heals")), 2, 99)
    medlab_critical_heals = _number(with_words_lazy(_("a critical in %(medlab_word)s heals")), 3, 99)
    bleed_minutes = _number(
        _("minutes that the fallen bleed"),
        0,
        600,
        _("With 0, nobody bleeds. When the time is up, the death can be confirmed. No timer kills."),
    )
    players_mark_health = models.BooleanField(
        with_words_lazy(_("players mark their own %(health_word)s on their phones")), default=False
    )
    fights = models.BooleanField(
        _("fights, in rounds"),
        default=True,
        help_text=_("Without them, each attack takes effect at once."),
    )
    treatment = models.BooleanField(
        with_words_lazy(_("%(medlab_word)s and first aid")),
        default=True,
        help_text=_("Without them, wounds are healed by hand, by an item, or by the next session."),
    )

    class Meta:
        abstract = True

    @property
    def rolls(self) -> Dice:
        """The campaign's dice, which are falsy if it has none."""
        return DICE[self.dice]

    @property
    def departures(self) -> list[str]:
        """The settings that are not Babylon 4's."""
        return [each.name for each in OwnRules._meta.fields if getattr(self, each.name) != each.default]
