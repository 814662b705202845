"""A first evening takes no more taps, and shows no more words, than it did on the release 68ea449."""

import pytest

from tests.browser.devices import DESK, PHONE
from tests.browser.first_evening import Evening
from tests.support.server import Server

pytestmark = pytest.mark.slow

# Taps and words, counted by `Evening` along the release's own shortest route.
RELEASED = {
    (DESK, "pasted"): (28, 3249),
    (DESK, "typed"): (31, 3339),
    (PHONE, "pasted"): (32, 3336),
    (PHONE, "typed"): (35, 3297),
}


@pytest.fixture
def server(chromium, tmp_path):
    """One of its own, since the journey starts from the first run."""
    with Server(tmp_path) as server:
        yield server


@pytest.mark.parametrize(("size", "characters"), RELEASED)
def test_a_first_evening_is_no_longer_than_the_releases(devices, size, characters):
    evening = Evening(devices, size)
    evening.run(characters)
    taps, words = RELEASED[size, characters]
    assert evening.taps <= taps, evening.table()
    assert evening.words <= words, evening.table()
