"""A forecast as a page shows it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from resolution import clock
from resolution.engine.clocks import state_at
from resolution.engine.state import Fight, State
from resolution.narration.formatting import and_list
from resolution.play.fights import forecast
from resolution.play.fights.sides import side_name


class FighterRisk(NamedTuple):
    name: str
    falls: Fraction


class SideChances(NamedTuple):
    name: str
    wins: Fraction
    fighters: list[FighterRisk]


@dataclass(frozen=True)
class ForecastCard:
    result: forecast.Forecast | None = None
    sides: tuple[SideChances, ...] = ()
    remark: str = ""

    @classmethod
    def for_fight(cls, state: State, fight: Fight) -> Self:
        figures = state.figures
        standing = {who: each.side for who, each in fight.fighters.items() if figures[who].conscious}
        sides = {who: side for who, side in standing.items() if side}
        if len(set(sides.values())) < 2:
            return cls(remark=_("A forecast needs someone standing on each of two sides."))
        state = state_at(state, clock.now())
        try:
            result = forecast.simulate(forecast.with_shots_unspent(state, fight), sides)
        except forecast.TooLargeError:
            remark = ngettext(
                "A forecast takes up to %(limit)d fighter.",
                "A forecast takes up to %(limit)d fighters.",
                forecast.MAX_FIGHTERS,
            )
            return cls(remark=remark % {"limit": forecast.MAX_FIGHTERS})
        risks = [(side, FighterRisk(figures[who].name, result.falls[who])) for who, side in sides.items()]
        chances = (
            SideChances(side_name(name), wins, [risk for side, risk in risks if side == name])
            for name, wins in result.wins.items()
        )
        sideless = and_list(figures[who].name for who in standing if who not in sides)
        remark = _("Left out, with no side: %(names)s.") % {"names": sideless} if sideless else ""
        return cls(result, tuple(chances), remark)
