"""Programs for developers, each run with `python -m`."""
