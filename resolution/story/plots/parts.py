"""Which characters have a part in which plots."""

from collections.abc import Iterable

from django.db.models import Count, QuerySet

from characters.models import Campaign, Character
from resolution.models import Plot, PlotPart


def listed_plots(campaign: Campaign) -> QuerySet[Plot]:
    plots = campaign.plots.defer("text").select_related("owner")
    return plots.annotate(character_count=Count("parts")).order_by("-pk")


def parts_of(character: int) -> list[PlotPart]:
    """Those in open plots come first, and those in finished ones last."""
    parts = PlotPart.objects.filter(character=character).select_related("plot").defer("plot__text")
    order = [Plot.State.OPEN, Plot.State.IDEA, Plot.State.FINISHED]
    return sorted(parts, key=lambda part: order.index(Plot.State(part.plot.state)))


def without_open_plot(campaign: Campaign, characters: Iterable[Character]) -> list[Character]:
    parts = PlotPart.objects.filter(plot__campaign=campaign, plot__state=Plot.State.OPEN)
    # By player, because one with two characters needs a plot for only one of them.
    busy = set(
        parts.filter(character__dead=False, character__retired=False).values_list(
            "character__player", flat=True
        )
    )
    return [character for character in characters if character.player_id not in busy]
