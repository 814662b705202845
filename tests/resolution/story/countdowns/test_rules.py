from datetime import timedelta

from resolution.engine.state import Countdown
from resolution.story.countdowns.rules import StartCountdown, StopCountdown
from tests.resolution.support.games import START, station


def test_a_countdown_runs_until_it_is_cleared():
    game = station()
    number = game.number(StartCountdown(name="Breach", seconds=90, public=True))
    assert game.state.countdowns == {number: Countdown(number, "Breach", START + timedelta(seconds=90), True)}
    game.do(StopCountdown(countdown=number))
    assert game.state.countdowns == {}
