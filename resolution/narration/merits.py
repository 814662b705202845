from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.sheets.frozen.catalogue import EffectKind, FrozenMerit
from resolution.rules.state import Figure

BONUSES = {
    EffectKind.DEFENCE: gettext_lazy("+%(amount)d Defence"),
    EffectKind.HEALTH: gettext_lazy("+%(amount)d Health"),
    EffectKind.SKILL: gettext_lazy("+%(amount)d to the roll"),
    EffectKind.DAMAGE: gettext_lazy("+%(amount)d damage"),
}


def at_a_glance(holder: Figure, merit: FrozenMerit) -> str:
    parts = [str(BONUSES[e.kind]) % {"amount": e.amount} for e in merit.effects if e.kind in BONUSES]
    if merit.uses is not None:
        parts.append(_("%(left)d of %(uses)d left") % {"left": holder.uses_left(merit), "uses": merit.uses})
    return " · ".join(filter(None, [merit.tier, *parts]))
