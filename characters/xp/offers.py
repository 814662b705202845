"""What a character can buy, the prices, and what prevents a purchase. Nothing here writes to the database."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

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
        return self.balance - (sum(request.price for request in self.requests) if self.by_player else 0)

    def skill_offers(self) -> list[Offer]:
        return [
            self.offer(Purchase(character=self.character, skill=skill, level=self._level(skill) + 1))
            for skill in self.character.campaign.skills.filter(archived=False)
        ]

    def merit_offers(self) -> list[Offer]:
        merits = self.character.campaign.merits.filter(archived=False)
        merits = merits.select_related("needs_skill", "only_faction").prefetch_related(
            "tiers", "effects__skill"
        )
        return [self.offer(purchase) for merit in merits for purchase in self._unsaved_purchases(merit)]

    def offer(self, purchase: Purchase) -> Offer:
        held = None
        if purchase.merit:
            held = self._holding(purchase.merit, purchase.subject_now)
            price: int | None = _merit_price(purchase.merit, purchase.tier, held)
            obstacles = list(self._merit_obstacles(purchase.merit, purchase.tier, held))
        else:
            assert purchase.skill
            price = self.character.campaign.level_prices.get(purchase.level)
            obstacles = list(self._skill_obstacles(purchase.skill, purchase.level, price))
        if self.by_player and any(fold_name(str(each)) == fold_name(str(purchase)) for each in self.requests):
            obstacles = [Obstacle("asked", _("You have already asked for this."))]
        elif is_dead(self.character) or self.character.retired:
            obstacles = [Obstacle("out_of_play", _("The dead and the retired buy nothing."))]
        elif price and price > self.to_spend and all(obstacle.waivable for obstacle in obstacles):
            short = _("Needs %(more)d more XP.") % {"more": price - self.to_spend}
            obstacles.append(Obstacle("too_dear", short))
        return Offer(purchase, price, tuple(obstacles), held)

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

    def _skill_obstacles(self, skill: Skill, level: int, price: int | None) -> Iterator[Obstacle]:
        now = self._level(skill)
        if skill.archived:
            yield Obstacle("archived", _("It is no longer offered."))
        elif level <= now:
            yield Obstacle("has_it", _("Already has %(what)s.") % {"what": f"{skill} {now}"})
        elif level > now + 1:
            yield Obstacle("level_skipped", _("Needs %(what)s first.") % {"what": f"{skill} {level - 1}"})
        elif price is None:
            yield Obstacle("no_price", _("This campaign sells no level above %(level)d.") % {"level": now})

    def _merit_obstacles(
        self, merit: Merit, tier: MeritTier | None, held: HeldMerit | None
    ) -> Iterator[Obstacle]:
        if merit.archived:
            yield Obstacle("archived", _("It is no longer offered."))
        elif tier not in _tiers(merit):
            yield Obstacle("bad_tier", _("Choose one of this merit’s tiers."))
        elif held and not _is_higher(merit, tier, held):
            yield Obstacle("has_it", _("Already has %(what)s.") % {"what": held})
        else:
            for code, text in self._restrictions(merit, another=held is None):
                yield Obstacle(code, text, waivable=True)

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
            yield "too_many", _("At most %(most)d times at creation.") % {"most": REPEATS_AT_CREATION}


class DraftBuyer(Buyer):
    """A character who isn't saved, spending the starting XP."""

    def __init__(self, character: Character) -> None:
        self.character, self.balance, self.by_player = character, character.campaign.starting_xp, False
        self.levels, self.held, self.is_read_by_player = {}, [], True

    def add(self, purchase: Purchase) -> list[Obstacle]:
        """Count it as bought, even if it can't be, so that every obstacle is found at once."""
        offer = self.offer(purchase)
        purchase.price = offer.price or 0
        self.balance -= purchase.price
        if purchase.merit:
            self.held.append(HeldMerit(merit=purchase.merit, tier=purchase.tier, subject=purchase.subject))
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
