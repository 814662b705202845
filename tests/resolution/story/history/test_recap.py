import pytest

from resolution.story.history.recap import Recap
from tests.resolution.support.random_sessions import SEEDS, session


def told(recap):
    return recap.story, recap.attended, recap.dead, recap.gains


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_a_recap_that_keeps_up_tells_what_a_new_one_would(seed):
    first, *later = session(seed)
    recap, times_kept = Recap(first, for_players=True), 0
    for timeline in later:
        before, recap = recap, recap.updated_with(timeline)
        times_kept += recap is before
        assert told(recap) == told(Recap(timeline, for_players=True))
    assert times_kept > len(later) / 2


def test_it_starts_again_for_another_session_or_an_earlier_copy():
    recap = Recap(session(0)[-1], for_players=True)
    for timeline in (session(0)[40], session(1)[-1]):
        assert told(recap.updated_with(timeline)) == told(Recap(timeline, for_players=True))
