"""Buying with XP, players' requests to buy, and refunds.

Each step locks the campaign and reads the data again. A purchase names its exact level or subject, so a
repeat of it, from a double submit or a second GM, is refused.
"""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters import play
from characters.campaigns.club_words import with_words
from characters.campaigns.edits import after_edit
from characters.common.refusals import RefusedError
from characters.models import Purchase, XpLine
from characters.xp.offers import Buyer, Offer

MAX_OPEN_REQUESTS = 10
State, Kind = Purchase.State, XpLine.Kind


@transaction.atomic
def buy(purchase: Purchase, price: int, by: User, waiver: str = "") -> None:
    """`price` is the price that the GM was shown. The purchase is refused if the price has changed."""
    _lock(purchase)
    _complete(_check_offer(Buyer(purchase.character).offer(purchase), price, waiver), by, waiver)


@transaction.atomic
def buy_together(chosen: Sequence[Purchase], by: User) -> None:
    """Each at its own `price`. A flaw's XP counts from the start, as it may need a skill that it pays for."""
    for done, purchase in enumerate(chosen):
        _lock(purchase)
        buyer = Buyer(purchase.character)
        buyer.balance += sum(later.gain for later in chosen[done:])
        _complete(_check_offer(buyer.offer(purchase), purchase.price), by, waiver="")


@transaction.atomic
def ask(purchase: Purchase, price: int) -> None:
    _lock(purchase)
    buyer = Buyer(purchase.character, by_player=True)
    purchase.held = _check_offer(buyer.offer(purchase), price).upgrades
    if len(buyer.requests) >= MAX_OPEN_REQUESTS:
        full = ngettext(
            "You have %(most)d request waiting already.",
            "You have %(most)d requests waiting already.",
            MAX_OPEN_REQUESTS,
        )
        raise RefusedError(full % {"most": MAX_OPEN_REQUESTS})
    purchase.state, purchase.requested_at = State.REQUESTED, timezone.now()
    purchase.save()
    play.live_pages.notify(purchase.character.campaign)


@transaction.atomic
def withdraw(request: Purchase) -> None:
    _reload_in_state(request, State.REQUESTED).delete()
    play.live_pages.notify(request.character.campaign)


@transaction.atomic
def approve(request: Purchase, price: int, by: User, waiver: str = "") -> None:
    request = _reload_in_state(request, State.REQUESTED)
    _complete(_check_offer(Buyer(request.character).offer(request), price, waiver), by, waiver)


@transaction.atomic
def decline(request: Purchase, by: User, answer: str = "") -> None:
    request = _reload_in_state(request, State.REQUESTED)
    request.answer = answer
    _decide(request, State.DECLINED, by)
    play.live_pages.notify(request.character.campaign)


@transaction.atomic
def refund(purchase: Purchase, by: User) -> None:
    purchase = _reload_in_state(purchase, State.BOUGHT)
    character = purchase.character
    still_bought = list(character.purchases.filter(state=State.BOUGHT))
    buyer = Buyer(character)
    if later := must_refund_first(purchase, still_bought, buyer):
        # Translators: `later` is a skill level or a merit that depends on the one to be refunded.
        raise RefusedError(_("%(later)s was bought on top of it. Refund that first.") % {"later": later})
    if why_not := why_not_dropped(purchase, buyer):
        raise RefusedError(why_not)
    _decide(purchase, State.REFUNDED, by)
    _take_back(purchase)
    _write_line(purchase, Kind.DROPPED if purchase.is_flaw else Kind.REFUND, purchase.price, by)
    with translation.override(character.campaign.language):
        reason = _("Flaw dropped") if purchase.is_flaw else _("Refunded")
    after_edit(character.campaign, by, reason, only=[character.pk])


def why_not_dropped(purchase: Purchase, buyer: Buyer) -> str:
    """Dropping a flaw takes back the XP that it gave, which they must still have."""
    if purchase.gain > max(0, buyer.balance):
        message = _("Dropping it takes back %(gain)d %(xp_word)s, and they have only %(left)d.")
        return with_words(message, gain=purchase.gain, left=buyer.balance)
    return ""


def must_refund_first(purchase: Purchase, still_bought: list[Purchase], buyer: Buyer) -> Purchase | None:
    """What must be refunded first: a later purchase of the same skill or merit, or a merit that needs it."""
    above = [
        other
        for other in still_bought
        if (other.decided_at, other.pk) > (purchase.decided_at, purchase.pk)
        and (purchase.skill_id or purchase.held_id)
        and (other.skill_id, other.held_id) == (purchase.skill_id, purchase.held_id)
    ]
    if purchase.skill and not above and (level := buyer.levels.get(purchase.skill.pk, 0)) >= purchase.level:
        needing = {held.pk for held in buyer.merits_needing(purchase.skill, level)}
        above = [other for other in still_bought if other.held_id in needing]
        # The flaws may have paid for this level. Then neither could be taken back before the other.
        if sum(other.gain for other in above) > max(0, buyer.balance):
            above = [other for other in above if not other.is_flaw]
    return max(above, key=lambda other: (other.decided_at, other.pk), default=None)


def _lock(purchase: Purchase) -> None:
    campaign = purchase.character.campaign
    campaign.lock()
    purchase.character = campaign.characters.get(pk=purchase.character_id)


def _reload_in_state(purchase: Purchase, state: Purchase.State) -> Purchase:
    purchase.character.campaign.lock()
    now = Purchase.objects.filter(pk=purchase.pk).first()
    if now is None:
        raise RefusedError(_("That request has been withdrawn."))
    if now.state != state:
        sentences: dict[str, str] = {
            State.REQUESTED: _("That is still waiting for an answer."),
            State.DECLINED: _("That has been declined already."),
            State.BOUGHT: _("That has been bought already."),
            State.REFUNDED: _("That has been refunded already."),
        }
        raise RefusedError(sentences[now.state])
    return now


def _check_offer(offer: Offer, price: int, waiver: str = "") -> Offer:
    if offer.blocked or (offer.obstacles and not waiver):
        raise RefusedError(offer.why_not)
    if offer.asks_subject and not offer.purchase.subject:
        raise RefusedError(_("Say who or what it is for."))
    if offer.price != price and offer.is_flaw:
        raise RefusedError(with_words(_("It now gives %(gain)d %(xp_word)s."), gain=offer.gain))
    if offer.price != price:
        raise RefusedError(with_words(_("The price is now %(price)d %(xp_word)s."), price=offer.price))
    offer.purchase.price = price
    return offer


def _complete(offer: Offer, by: User, waiver: str) -> None:
    purchase, character = offer.purchase, offer.purchase.character
    if purchase.skill:
        character.levels.update_or_create(skill=purchase.skill, defaults={"level": purchase.level})
    elif held := offer.upgrades:
        purchase.held, purchase.is_upgrade, purchase.earlier_tier = held, True, held.tier
        purchase.subject, held.tier = held.subject, purchase.tier
        held.save()
    elif purchase.merit:
        purchase.held = character.held_merits.create(
            merit=purchase.merit, tier=purchase.tier, subject=purchase.subject
        )
    purchase.waiver = waiver if offer.obstacles else ""
    _decide(purchase, State.BOUGHT, by)
    _write_line(purchase, Kind.FLAW if purchase.is_flaw else Kind.PURCHASE, -purchase.price, by)
    with translation.override(character.campaign.language):
        reason = with_words(_("Bought for %(price)d %(xp_word)s"), price=purchase.price)
        if purchase.is_flaw:
            reason = with_words(_("A flaw, which gave %(gain)d %(xp_word)s"), gain=purchase.gain)
    after_edit(character.campaign, by, reason, only=[character.pk])


def _take_back(purchase: Purchase) -> None:
    """Remove what was bought. Keep what a GM has added by hand since, and skip what a GM already removed."""
    held = purchase.held
    if purchase.skill:
        level = purchase.character.levels.filter(skill=purchase.skill, level__gte=purchase.level).first()
        if level and level.level > 1:
            level.level -= 1
            level.save()
        elif level:
            level.delete()
    elif held and held.merit_id == purchase.merit_id:
        if not purchase.is_upgrade:
            held.delete()
        elif held.tier_id == purchase.tier_id:
            held.tier = purchase.earlier_tier
            held.save()


def _decide(purchase: Purchase, state: Purchase.State, by: User) -> None:
    purchase.state, purchase.decided_by, purchase.decided_at = state, by, timezone.now()
    purchase.save()


def _write_line(purchase: Purchase, kind: XpLine.Kind, amount: int, by: User) -> None:
    purchase.lines.create(character=purchase.character, kind=kind, amount=amount, reason=str(purchase), by=by)
