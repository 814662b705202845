"""Start an installed copy, away from the checkout: `python -m tests.tools.check_install PATH_OF_BABYLON`."""

import re
import sys
import tempfile
from contextlib import chdir

from tests.support.server import Server


def check(client, link, words):
    page = client.get(link).raise_for_status()
    assert words in page.text, page.text
    files = re.findall(r'"(/static/[^"]+)"', page.text)
    assert files
    for file in files:
        client.get(file).raise_for_status()


def main(program):
    with tempfile.TemporaryDirectory() as elsewhere, chdir(elsewhere):
        for rules in ("babylon", "traveller"):
            with Server("demo", "demo", "--rules", rules, program=[program]) as demo:
                check(demo.client(), demo.links["Desk"], "/log/")
                check(demo.client(), demo.links["Player"], "/phone/")
                assert demo.stop() == 0
        with Server("real", program=[program], from_nothing=True) as server:
            check(server.first_account(), "/", "New campaign")
            assert server.stop() == 0
    print(f"The demo and serve both work from {program}")


if __name__ == "__main__":
    main(sys.argv[1])
