from resolution.play.calls.rules import CallGm, TakeCall
from tests.resolution.support.games import ANA, BO, START, station


def test_a_player_calls_again_once_a_gm_has_taken_the_last():
    game = station()
    mine, theirs = game.number(CallGm(by=ANA, player=1)), game.number(CallGm(by=BO, player=2))
    game.do(TakeCall(call=mine))
    assert game.state.calls[mine].taken_at == START
    again = game.number(CallGm(by=ANA, player=1))
    assert list(game.state.calls) == [theirs, again]
