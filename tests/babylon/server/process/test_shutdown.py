"""Open streams on the real server, with two workers under DATABASE_URL."""

import re
from itertools import islice

import pytest

from tests.support.server import PASSWORD, POSTGRES, Server, submit

# A stream pulses every two seconds, in three lines. One that is still open after these has not been ended.
LINES = 45


def ends(lines):
    return len(list(islice(lines, LINES))) < LINES


@pytest.mark.slow
def test_removing_a_gm_ends_their_stream_and_ctrl_c_ends_the_rest(tmp_path):
    with Server(tmp_path, "serve", "--workers", 2 if POSTGRES else 1) as server:
        organiser, gm = server.first_account(), server.client()
        made = server.python("from characters.models import *; print(Campaign.objects.create().public_id)")
        desk = f"/c/{made.strip()}/"
        link = re.search(r"/join/[\w-]+/", submit(organiser, f"{desk}gms/", {"role": "gm"}).text)[0]
        submit(gm, link, {"username": "gm", "password1": PASSWORD, "password2": PASSWORD})
        removal = re.search(r'action="([^"]+/remove/)"', organiser.get(f"{desk}gms/").text)[1]

        with gm.stream("GET", f"{desk}live/") as stream:
            assert next(lines := stream.iter_lines()).startswith("event:")
            submit(organiser, removal, page=f"{desk}gms/")
            assert ends(lines)
        assert gm.get(f"{desk}live/").status_code == 404

        with organiser.stream("GET", f"{desk}live/") as stream:
            assert next(lines := stream.iter_lines()).startswith("event:")
            assert server.stop() == 0
            assert ends(lines)
        assert server.output.endswith("Press Ctrl-C to stop.\nBabylon Desk has stopped.\n")
