"""A fighter's action in words."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.common.text import bidi_isolated
from resolution.engine.rolls.checks import Verdict
from resolution.engine.state import Deed, DeedKind


def deed_pattern(deed: Deed) -> str:
    match deed.kind:
        case DeedKind.ATTACK:
            return attack_pattern(deed.verdict, deed.damage)
        case DeedKind.FIRST_AID:
            return first_aid_pattern(deed.verdict)
        case DeedKind.DECLARE_KILL:
            return _("%(by)s declares a kill on %(target)s.")
        case DeedKind.OTHER:
            return _("%(by)s: %(text)s")
        case DeedKind.USE_ITEM:
            return use_pattern(deed.by == deed.target)


def attack_pattern(verdict: Verdict | None, damage: int, weapon: str = "") -> str:
    if verdict is Verdict.FAILURE:
        return _("%(by)s misses %(target)s with %(thing)s.") if weapon else _("%(by)s misses %(target)s.")
    if verdict is Verdict.CRITICAL:
        if weapon:
            return ngettext(
                # Translators: amount is the damage.
                "%(by)s critically hits %(target)s with %(thing)s for %(amount)d.",
                "%(by)s critically hits %(target)s with %(thing)s for %(amount)d.",
                damage,
            )
        return ngettext(
            # Translators: amount is the damage.
            "%(by)s critically hits %(target)s for %(amount)d.",
            "%(by)s critically hits %(target)s for %(amount)d.",
            damage,
        )
    if weapon:
        return ngettext(
            # Translators: amount is the damage.
            "%(by)s hits %(target)s with %(thing)s for %(amount)d.",
            "%(by)s hits %(target)s with %(thing)s for %(amount)d.",
            damage,
        )
    return ngettext(
        # Translators: amount is the damage.
        "%(by)s hits %(target)s for %(amount)d.",
        "%(by)s hits %(target)s for %(amount)d.",
        damage,
    )


def first_aid_pattern(verdict: Verdict | None) -> str:
    if verdict is Verdict.FAILURE:
        return _("%(by)s tries first aid on %(target)s, and fails.")
    return _("%(by)s gives %(target)s first aid.")


def use_pattern(on_themselves: bool) -> str:
    # Translators: text is the name of an item.
    return _("%(by)s uses %(text)s.") if on_themselves else _("%(by)s uses %(text)s on %(target)s.")


def deed_words(deed: Deed, names: Mapping[str, str]) -> str:
    by, target = (bidi_isolated(names.get(who or "", "")) for who in (deed.by, deed.target))
    facts = {"by": by, "target": target, "amount": deed.damage, "text": bidi_isolated(deed.text)}
    words = deed_pattern(deed) % facts
    return (
        " ".join([words, _("The numbers entered from paper already include that.")]) if deed.landed else words
    )
