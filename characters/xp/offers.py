"""What a character can buy, the prices, and what prevents a purchase. Nothing here writes to the database."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.campaigns.club_words import with_words
from characters.catalogue.skill_groups import UnderGroup, under_groups
from characters.common.search import by_name
from characters.common.text import fold_name
from characters.models import Character, HeldMerit, Merit, MeritTier, Purchase, Skill
from characters.sheets.deaths import is_dead
from characters.xp import ledger

REPEATS_AT_CREATION = 3


@dataclass(frozen=True)
class Obstacle:
    code: str
    text: str
    waivable: bool = False


@dataclass(frozen=True)
class Offer:
    purchase: Purchase
    price: int | None
    obstacles: tuple[Obstacle, ...]
    upgrades: HeldMerit | None = None
    is_capped: bool = False
    """A flaw gives less than its price, because of the campaign's limit."""

    @property
    def is_flaw(self) -> bool:
        return bool(self.purchase.merit and self.purchase.merit.flaw)

    @property
    def gain(self) -> int:
        """The XP that a flaw gives. Its `price` is that much below 0."""
        return max(0, -(self.price or 0))

    @property
    def blocked(self) -> bool:
        """Whether there is an obstacle that a GM can't waive."""
        return not all(obstacle.waivable for obstacle in self.obstacles)

    @property
    def asks_subject(self) -> bool:
        merit = self.purchase.merit
        return merit is not None and merit.repeatable and not self.upgrades

    @property
    def why_not(self) -> str:
        return " ".join(obstacle.text for obstacle in self.obstacles)


class Buyer:
    """A character's current skills, merits and XP. If `by_player`, XP in open requests counts as spent."""

    def __init__(self, character: Character, *, by_player: bool = False) -> None:
        self.character = character
        self.levels = dict(character.levels.values_list("skill", "level"))
        self.held = list(character.held_merits.select_related("merit__needs_skill", "tier"))
        self.balance = ledger.balance(character)
        self.by_player = self.is_read_by_player = by_player

    @cached_property
    def requests(self) -> list[Purchase]:
        waiting = self.character.purchases.filter(state=Purchase.State.REQUESTED)
        return list(waiting.select_related("skill", "merit", "tier", "held"))

    @property
    def to_spend(self) -> int:
        """A flaw's XP can't be spent until a GM has approved it."""
        return self.balance - sum(max(0, request.price) for request in self._own_requests)

    @cached_property
    def flaws_taken(self) -> list[Purchase]:
        """Those that gave XP and have not been dropped, even if a GM has taken them off the sheet."""
        return list(self.character.purchases.filter(state=Purchase.State.BOUGHT, price__lt=0))

    @property
    def flaw_xp_left(self) -> int:
        gained = sum(flaw.gain for flaw in (*self.flaws_taken, *self._own_requests))
        return max(0, self.character.campaign.flaw_limit - gained)

    @property
    def _own_requests(self) -> list[Purchase]:
        return self.requests if self.by_player else []

    def skill_offers(self) -> list[Offer]:
        return [
            self.offer(Purchase(character=self.character, skill=skill, level=self._level(skill) + 1))
            for skill in by_name(self.character.campaign.skills.filter(archived=False))
        ]

    def skill_offers_by_group(self) -> list[UnderGroup[Offer]]:
        return under_groups(self.skill_offers(), lambda offer: cast(Skill, offer.purchase.skill))

    def merit_offers(self) -> list[Offer]:
        return self._merit_offers(flaw=False)

    def flaw_offers(self) -> list[Offer]:
        return self._merit_offers(flaw=True) if self.character.in_creation else []

    def _merit_offers(self, *, flaw: bool) -> list[Offer]:
        merits = self.character.campaign.merits.filter(archived=False, flaw=flaw)
        merits = merits.select_related("needs_skill", "only_faction").prefetch_related(
            "tiers", "effects__skill"
        )
        return [
            self.offer(purchase) for merit in by_name(merits) for purchase in self._unsaved_purchases(merit)
        ]

    def offer(self, purchase: Purchase) -> Offer:
        held, is_capped = None, False
        if purchase.merit:
            held = self._holding(purchase.merit, purchase.subject_now)
            listed = _merit_price(purchase.merit, purchase.tier, held)
            price: int | None = listed
            if purchase.merit.flaw:
                price, is_capped = -min(listed, self.flaw_xp_left), listed > self.flaw_xp_left
            obstacles = list(self._merit_obstacles(purchase.merit, purchase.tier, held))
        else:
            assert purchase.skill
            prices = self.character.campaign.level_prices_in(purchase.skill.group)
            price = prices.get(purchase.level)
            obstacles = list(self._skill_obstacles(purchase.skill, purchase.level, highest=len(prices)))
        if self.by_player and any(fold_name(str(each)) == fold_name(str(purchase)) for each in self.requests):
            obstacles = [Obstacle("asked", _("You have already asked for this."))]
        elif is_dead(self.character) or self.character.retired:
            obstacles = [Obstacle("out_of_play", _("The dead and the retired buy nothing."))]
        elif price and price > max(0, self.to_spend) and all(obstacle.waivable for obstacle in obstacles):
            short = with_words(_("Needs %(more)d more %(xp_word)s."), more=price - self.to_spend)
            obstacles.append(Obstacle("too_dear", short))
        return Offer(purchase, price, tuple(obstacles), held, is_capped)

    def merits_needing(self, skill: Skill, level: int) -> list[HeldMerit]:
        return [h for h in self.held if h.merit.needs_skill == skill and h.merit.needs_level == level]

    def _level(self, skill: Skill) -> int:
        return self.levels.get(skill.pk, 0)

    def _unsaved_purchases(self, merit: Merit) -> Iterator[Purchase]:
        tiers = _tiers(merit)
        mine = [held for held in self.held if held.merit == merit]
        for held in mine:
            for tier in tiers:
                if _is_higher(merit, tier, held):
                    yield Purchase(character=self.character, merit=merit, tier=tier, subject=held.subject)
        if merit.repeatable or not mine:
            for tier in tiers:
                yield Purchase(character=self.character, merit=merit, tier=tier)

    def _holding(self, merit: Merit, subject: str) -> HeldMerit | None:
        for held in self.held:
            same_subject = subject and fold_name(held.subject) == fold_name(subject)
            if held.merit == merit and (same_subject or not merit.repeatable):
                return held
        return None

    def _skill_obstacles(self, skill: Skill, level: int, highest: int) -> Iterator[Obstacle]:
        now = self._level(skill)
        if skill.archived:
            yield Obstacle("archived", _("It is no longer offered."))
        elif level <= now:
            yield Obstacle("has_it", _("Already has %(what)s.") % {"what": f"{skill} {now}"})
        elif level > now + 1:
            # Translators: `what` is a skill and its level, as in "Piloting 2".
            yield Obstacle("level_skipped", _("Needs %(what)s first.") % {"what": f"{skill} {level - 1}"})
        elif level > highest and skill.group:
            params = {"group": skill.group, "level": highest}
            yield Obstacle("no_price", _("The highest level in %(group)s is %(level)d.") % params)
        elif level > highest:
            yield Obstacle(
                "no_price", _("This campaign sells no level above %(level)d.") % {"level": highest}
            )

    def _merit_obstacles(
        self, merit: Merit, tier: MeritTier | None, held: HeldMerit | None
    ) -> Iterator[Obstacle]:
        if merit.archived:
            yield Obstacle("archived", _("It is no longer offered."))
        elif tier not in _tiers(merit):
            yield Obstacle("bad_tier", _("Choose one of its tiers."))
        elif held and not _is_higher(merit, tier, held):
            yield Obstacle("has_it", _("Already has %(what)s.") % {"what": held})
        elif merit.flaw and not self.character.in_creation:
            yield Obstacle("flaw_too_late", _("A flaw is taken only at character creation."))
        elif merit.flaw and self._was_removed_by_hand(merit):
            yield Obstacle("flaw_paid", _("It was taken once already, and then removed from the sheet."))
        else:
            for code, text in self._restrictions(merit, another=held is None):
                yield Obstacle(code, text, waivable=True)

    def _was_removed_by_hand(self, flaw: Merit) -> bool:
        """If they have it again, a GM gave it back."""
        has_it = any(held.merit == flaw for held in self.held)
        return not has_it and any(taken.merit_id == flaw.pk for taken in self.flaws_taken)

    def _restrictions(self, merit: Merit, *, another: bool) -> Iterator[tuple[str, str]]:
        character = self.character
        if merit.needs_skill and self._level(merit.needs_skill) < merit.needs_level:
            yield "needs_skill", _("Needs %(what)s.") % {"what": f"{merit.needs_skill} {merit.needs_level}"}
        if merit.only_species and fold_name(merit.only_species) != fold_name(character.species):
            yield "species", _("Only for the species %(name)s.") % {"name": merit.only_species}
        if merit.only_faction and merit.only_faction_id != character.faction_id:
            if self.is_read_by_player and merit.only_faction.has_only_npcs:
                yield "faction", _("Only for another faction.")
            else:
                yield "faction", _("Only for the faction %(name)s.") % {"name": merit.only_faction}
        if merit.creation_only and not character.in_creation:
            yield "creation_only", _("Only at character creation.")
        times = sum(held.merit == merit for held in self.held)
        if another and character.in_creation and times >= REPEATS_AT_CREATION:
            most = ngettext(
                "At most %(most)d time at creation.",
                "At most %(most)d times at creation.",
                REPEATS_AT_CREATION,
            )
            yield "too_many", most % {"most": REPEATS_AT_CREATION}


class DraftBuyer(Buyer):
    """A character who isn't saved, spending the starting XP."""

    def __init__(self, character: Character) -> None:
        self.character, self.balance, self.by_player = character, character.campaign.starting_xp, False
        self.levels, self.held, self.is_read_by_player = {}, [], True
        self.flaws_taken, self.reached_flaw_limit = [], False

    def add(self, purchase: Purchase) -> list[Obstacle]:
        """Count it as bought, even if it can't be, so that every obstacle is found at once."""
        offer = self.offer(purchase)
        purchase.price = offer.price or 0
        self.balance -= purchase.price
        if purchase.merit:
            self.held.append(HeldMerit(merit=purchase.merit, tier=purchase.tier, subject=purchase.subject))
            self.flaws_taken += [purchase] if purchase.gain else []
            self.reached_flaw_limit |= offer.is_capped
        elif purchase.skill:
            self.levels[purchase.skill.pk] = purchase.level
        return [obstacle for obstacle in offer.obstacles if obstacle.code != "too_dear"]


def _tiers(merit: Merit) -> list[MeritTier | None]:
    return [*merit.tiers.all()] or [None]


def _held_price(merit: Merit, held: HeldMerit) -> int:
    """The price of the tier that is held. A merit held without a tier counts as its cheapest tier."""
    return held.tier.price if held.tier else min((tier.price for tier in merit.tiers.all()), default=0)


def _is_higher(merit: Merit, tier: MeritTier | None, held: HeldMerit) -> bool:
    return tier is not None and tier.price > _held_price(merit, held)


def _merit_price(merit: Merit, tier: MeritTier | None, held: HeldMerit | None) -> int:
    if tier is None:
        return merit.price
    return max(0, tier.price - (_held_price(merit, held) if held else 0))
