"""`babylon`, with streams that pulse ten times a second, for tests that wait for the next pulse."""

from unittest.mock import patch

import uvicorn

from babylon import cli


def configure(*arguments, config=uvicorn.Config, **options):
    # The relay can be imported only now that Django is set up.
    patch("resolution.live.relay.PULSE_SECONDS", 0.1).start()
    return config(*arguments, **options)


if __name__ == "__main__":
    with patch("uvicorn.Config", configure):
        cli.main()
