import pytest

from characters.sheets.frozen.sheet import Fate
from resolution.engine.commands import Die
from resolution.engine.outcomes import Event, EventKind
from resolution.engine.refusals import Code
from resolution.play.death.rules import ConfirmKill, InterruptKill, NarrativeDeath, SetFate
from tests.resolution.support.games import ANA, BO, DEE, GUARD, declare, first_aid, happened, hurt, station


def test_an_npcs_fate_can_be_switched_before_it_falls():
    game = station()
    game.do(SetFate(target=GUARD, fate=Fate.DEAD), hurt(GUARD, 1))
    assert game[GUARD].conscious
    game.do(hurt(GUARD, 1))
    assert game[GUARD].status == "dead"


@pytest.mark.parametrize(
    ("then", "status", "lapses"),
    [
        (InterruptKill(target=BO), "unconscious", False),
        (ConfirmKill(target=BO), "dead", False),
        (NarrativeDeath(target=BO), "dead", False),
        (first_aid(DEE, BO), "conscious", True),
        (hurt(ANA), "unconscious", True),
        (NarrativeDeath(target=ANA), "unconscious", True),
    ],
)
def test_how_a_declaration_ends(then, status, lapses):
    game = station()
    game.do(hurt(BO), declare(ANA, BO), hurt(ANA, 1))
    assert game.state.declarations[BO].killer == ANA
    outcome = game.do(then)
    assert (game[BO].status, game.state.declarations) == (status, {})
    assert (Event(EventKind.LAPSED, BO, by=ANA) in outcome.events) == lapses


@pytest.mark.parametrize(("face", "status"), [(3, "unconscious"), (4, "dead")])
def test_a_killing_blow_can_take_a_roll(face, status):
    game = station(killing_blow_roll=True)
    game.do(hurt(BO), declare(ANA, BO))
    assert game.refusal(ConfirmKill(target=BO)) is Code.BAD_ROLL
    game.do(ConfirmKill(target=BO, die=Die(face)))
    assert (game[BO].status, game.state.declarations) == (status, {})


def test_a_narrative_death_takes_any_health_to_0():
    game = station()
    assert happened(game.do(NarrativeDeath(target=BO))) == [(EventKind.DIED, BO)]
    assert game[BO].health == 0
