from collections.abc import Mapping
from functools import cached_property
from importlib import resources
from typing import TYPE_CHECKING
from zlib import crc32
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from characters.accounts.roles import CrewRole
from characters.campaigns.club_words import ClubWords, with_words_lazy
from characters.campaigns.systems import BABYLON, SYSTEMS, SystemSetUp
from characters.common import tokens
from characters.common.search import by_name
from characters.models.own_rules import OwnRules
from characters.models.trips import Trip
from characters.models.word_settings import WordSettings
from characters.sheets.frozen.catalogue import Catalogue

if TYPE_CHECKING:
    from characters.models.catalogue import Merit, SkillGroup

MAX_HEALTH = 99
MAX_XP = 9999
PRICE_LIST = RegexValidator(
    r"^[0-9]{1,4}( *, *[0-9]{1,4}| +[0-9]{1,4}){0,19}\Z", _("Write up to 20 whole numbers, as in 2, 4, 6, 8.")
)


class ReadOnlyError(PermissionDenied):
    """The campaign has been handed over, and can be changed only where it is now."""

    def __init__(self, trip: Trip) -> None:
        super().__init__(f"{trip.read_only_notice} {gettext('Nothing was changed.')}")


def rule_systems() -> list[tuple[str, str]]:
    return [(key, str(system.name)) for key, system in SYSTEMS.items()]


def languages() -> list[tuple[str, str]]:
    return list(settings.LANGUAGES)


def time_zones() -> list[tuple[str, str]]:
    """From the tzdata package. A system's own list has names, such as "localtime", that others lack."""
    names = set(resources.files("tzdata").joinpath("zones").read_text("ascii").split()) - {"Factory"}
    return [(name, name.replace("_", " ")) for name in sorted(names)]


class Campaign(OwnRules, WordSettings):
    public_id = models.CharField(max_length=10, unique=True, default=tokens.public_id, editable=False)
    name = models.CharField(_("name"), max_length=80)
    rules = models.CharField(_("rules"), max_length=20, choices=rule_systems, default=BABYLON.key)
    started_from = models.CharField(max_length=20, blank=True, editable=False)  # see starting_points
    time_zone = models.CharField(_("time zone"), max_length=64, choices=time_zones, default="UTC")
    language = models.CharField(
        _("language"),
        max_length=10,
        choices=languages,
        default="en-gb",
        help_text=_("For print, the wall, and handouts made from recaps. Each person chooses their own."),
    )
    wall_token = models.CharField(max_length=32, unique=True, default=tokens.secret, editable=False)
    join_token = models.CharField(max_length=32, blank=True, editable=False)  # empty while nobody may apply
    import_answers = models.JSONField(default=dict, editable=False)  # see spreadsheets.guessing

    default_health = models.PositiveSmallIntegerField(
        with_words_lazy(_("starting %(health_word)s")),
        default=4,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_HEALTH)],
    )
    starting_xp = models.PositiveSmallIntegerField(
        with_words_lazy(_("starting %(xp_word)s")),
        default=20,
        validators=[MaxValueValidator(MAX_XP)],
        help_text=_("What a new character has to spend."),
    )
    skill_prices = models.CharField(
        with_words_lazy(_("skill prices in %(xp_word)s")),
        max_length=120,
        default="2, 4, 6, 8",
        validators=[PRICE_LIST],
        help_text=_(
            "The price of level 1, of the step to level 2, and so on. No higher level is for sale. "
            "The game publishes no prices, so ours are a sample."
        ),
    )
    flaw_limit = models.PositiveSmallIntegerField(
        _("most that flaws can give"),
        default=7,
        validators=[MaxValueValidator(MAX_XP)],
        help_text=_("What a new character can gain to spend, from all their flaws together."),
    )
    self_service = models.BooleanField(
        _("players can use, spend and give from their phones"),
        default=False,
        help_text=_(
            "A conscious player can use an item on themselves, spend from a pool, or give to a badge number."
        ),
    )

    unskilled_attack = models.CharField(
        # Translators: each of its two choices ends this sentence.
        _("an unskilled attacker needs"),
        max_length=10,
        choices={
            "ten": with_words_lazy(
                _("the least target with no level, or the %(defence_word)s if that is higher")
            ),
            "defence": with_words_lazy(_("the %(defence_word)s alone")),
        },
        default="ten",
    )
    killing_blow_roll = models.BooleanField(_("a killing blow takes an attack roll"), default=False)
    failed_first_aid_counts = models.BooleanField(
        _("failed first aid uses the patient’s one treatment"), default=True
    )
    medlab_minutes = models.PositiveSmallIntegerField(
        with_words_lazy(_("minutes in %(medlab_word)s")), default=10, validators=[MaxValueValidator(600)]
    )

    roll_under = models.CharField(
        # Translators: each of its two choices ends this sentence.
        _("an attempt succeeds"),
        max_length=10,
        choices={"or_equal": _("at or under the target"), "strict": _("only under the target")},
        default="or_equal",
    )
    push_failure = models.CharField(
        # Translators: each of its three choices ends this sentence.
        _("a failed push"),
        max_length=10,
        choices={
            "lose_one": _("loses one success and ends the task"),
            "lose_all": _("loses every success and ends the task"),
            "nothing": _("only costs the attempt"),
        },
        default="lose_one",
    )
    wounds = models.CharField(
        # Translators: each of its two choices ends this sentence.
        _("a character is unconscious"),
        max_length=10,
        choices={
            "classic": _("with one of STR, DEX and END at 0 (Classic)"),
            "cepheus": _("with two of STR, DEX and END at 0 (Cepheus)"),
        },
        default="classic",
    )

    # Not stored. `access.campaign` sets it to the role of whoever is asking.
    viewer_role = CrewRole.GM
    # Not stored. `characters.sheets.deaths` reads it from the running session, once for all the characters.
    session_deaths: Mapping[int, bool] | None = None

    class Meta:
        ordering = ["name"]
        verbose_name = _("campaign")
        verbose_name_plural = _("campaigns")

    def __str__(self) -> str:
        return self.name

    @property
    def system(self) -> SystemSetUp:
        return SYSTEMS[self.rules]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def club_words(self) -> ClubWords:
        return ClubWords(**self.typed_words, has_dice=self.rolls.are_dice)

    @property
    def page_version(self) -> str:
        """It changes with the words and the switches, so that an open desk knows to reload."""
        return f"{crc32(repr((self.typed_words, self.fights, self.treatment)).encode()):x}"

    @property
    def rules_name(self) -> StrOrPromise:
        return _("Our own rules") if self.departures else self.system.name

    @property
    def roles(self) -> list[CrewRole]:
        """The crew roles that its rules need."""
        return [role for role in CrewRole if self.has_treatment or role is not CrewRole.MEDIC]

    @property
    def has_fights(self) -> bool:
        return self.fights and "fights" in self.system.rulings

    @property
    def has_treatment(self) -> bool:
        """Whether it has medlab and first aid."""
        return self.treatment and "treatment" in self.system.rulings

    @property
    def can_resist(self) -> bool:
        """Whether there is any healing that a condition could resist."""
        return self.has_treatment or (self.system.has_defence and self.items.filter(heals__gt=0).exists())

    @property
    def sample_set(self) -> str:
        return self.started_from or self.rules

    @property
    def level_prices(self) -> dict[int, int]:
        """For a skill with no group."""
        return self.level_prices_in(None)

    def level_prices_in(self, group: "SkillGroup | None") -> dict[int, int]:
        """The price of each level that is for sale. The last is repeated up to a group's highest level."""
        prices = ((group and group.prices) or self.skill_prices).replace(",", " ").split()
        highest = (group and group.highest_level) or len(prices)
        return {level: int(prices[:level][-1]) for level in range(1, highest + 1)}

    @property
    def has_flaws(self) -> bool:
        return self.merits.filter(flaw=True).exists()

    @property
    def offered_flaws(self) -> "list[Merit]":
        return by_name(self.merits.filter(flaw=True, archived=False).prefetch_related("tiers"))

    @cached_property
    def has_supplies(self) -> bool:
        return self.items.exists() or self.pools.exists() or self.conditions.exists()

    @property
    def has_hidden_conditions(self) -> bool:
        return self.conditions.filter(visible=False).exists()

    @property
    def last_trip(self) -> Trip | None:
        return getattr(self, "trip", None)

    @property
    def is_read_only(self) -> bool:
        return bool(self.last_trip and self.last_trip.is_read_only)

    def require_writable(self) -> None:
        if self.is_read_only:
            raise ReadOnlyError(self.trip)

    def lock(self, *, even_if_read_only: bool = False) -> None:
        """Make other edits, and a hand-over, wait for this transaction. What it checks then stays true."""
        self.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))
        self.session_deaths = None
        if not even_if_read_only:
            self.require_writable()

    def catalogue(self) -> Catalogue:
        return Catalogue(
            skills={skill.pk: skill.freeze() for skill in by_name(self.skills.all())},
            weapons={weapon.pk: weapon.freeze() for weapon in by_name(self.weapons.all())},
            armour={armour.pk: armour.freeze() for armour in by_name(self.armour.all())},
            items={item.pk: item.freeze() for item in by_name(self.items.select_related("causes", "cures"))},
            pools={pool.pk: pool.freeze() for pool in by_name(self.pools.all())},
            conditions={condition.pk: condition.freeze() for condition in by_name(self.conditions.all())},
        )
