"""A process with Django set up on one data folder, kept between calls because starting it takes a second."""

import io
import json
import subprocess
import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path


class DataProcess:
    def __init__(self, data_dir, env):
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(data_dir)],
            env=env,
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def run(self, code):
        """Returns what the code prints."""
        print(json.dumps(code), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        assert answer, f"The process ended while running: {code}"
        printed, error = json.loads(answer)
        assert not error, error
        return printed

    def close(self):
        self.process.kill()
        self.process.communicate()


def execute(code, data_dir):
    """As a new process would: the data is opened and migrated, and nothing read from it is kept."""
    from babylon.cli.data import open_data

    open_data(data_dir, create=True)

    from django.contrib.contenttypes.models import ContentType
    from django.db import connection

    from resolution.journal import journal

    try:
        exec(code, {"__name__": "__main__"})
    finally:
        journal.clear_cache()
        ContentType.objects.clear_cache()
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()


def main(data_dir):
    for line in sys.stdin:
        printed, error = io.StringIO(), None
        try:
            with redirect_stdout(printed):
                execute(json.loads(line), data_dir)
        except Exception:
            error = traceback.format_exc()
        print(json.dumps([printed.getvalue(), error]), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
