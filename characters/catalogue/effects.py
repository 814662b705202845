"""What a condition or an item does, in a few words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.campaigns.club_words import dice_or_none
from characters.sheets.frozen.catalogue import FrozenCondition, FrozenItem


def describe_condition(condition: FrozenCondition) -> list[str]:
    if condition.over:
        # Translators: said of a condition whose time has run out.
        return [_("over")]
    phrases = []
    if condition.modifier:
        phrases.append(
            dice_or_none(_("%(modifier)s to rolls"), _("%(modifier)s to tests"))
            % {"modifier": f"{condition.modifier:+}".replace("-", "−")}
        )
    if condition.deals_damage:
        pattern = ngettext(
            # Translators: the plural follows the minutes, so the damage’s word must suit any number.
            "%(damage)d damage every %(every)d minute",
            "%(damage)d damage every %(every)d minutes",
            condition.every,
        )
        phrases.append(pattern % {"damage": condition.damage, "every": condition.every})
    if minutes := condition.minutes:
        phrases.append(
            ngettext("lasts %(count)d minute", "lasts %(count)d minutes", minutes) % {"count": minutes}
        )
    # Forms refuse this, but a file can hold it.
    if condition.deals_damage and 0 < condition.minutes < condition.every:
        phrases.append(_("runs out before it deals any damage"))
    return phrases


def describe_item(item: FrozenItem) -> list[str]:
    """For GMs, since it may name a hidden condition."""
    phrases = [
        # Translators: what using an item does. The amount is points of Health.
        item.heals and _("heals %(amount)d") % {"amount": item.heals},
        # Translators: what using an item does. The name is a condition’s.
        item.causes and _("causes %(name)s") % {"name": item.causes.name},
        item.cures and _("cures %(name)s") % {"name": item.cures},
        item.usable and item.kept and _("not used up"),
    ]
    return [each for each in phrases if isinstance(each, str) and each]
