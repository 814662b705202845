"""How far a hand-over has got."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.utils.translation import ngettext

from babylon.installation import environment

T = TypeVar("T")

STEPS = 10

Report = Callable[[str, float | None], None]
"""Takes a sentence, and the fraction that is done if that is known."""


@contextmanager
def stored_for(user: User | None) -> Iterator[Report]:
    """For a page to `read`. It is in a file, since another worker may answer, and a transaction is open."""

    def report(text: str, fraction: float | None) -> None:
        _file(user).write_text(json.dumps({"text": text, "fraction": fraction}), "ascii")

    try:
        yield report
    finally:
        # Windows can't delete a file that is being read.
        with suppress(OSError):
            _file(user).unlink()


def read(user: User | None) -> dict[str, Any]:
    """Empty if nothing is under way."""
    try:
        return dict(json.loads(_file(user).read_text("ascii")))
    except (OSError, ValueError):
        return {}


def _file(user: User | None) -> Path:
    return environment.data_folder().path / f"progress-{user.pk if user else 0}.json"


@dataclass
class RowCounter:
    total: int
    report: Report
    done: int = 0

    def counting(self, rows: Iterable[T]) -> Iterator[T]:
        for row in rows:
            if self.done % max(1000, self.total // STEPS) == 0:
                text = ngettext(
                    "Copied %(done)d of %(total)d record…",
                    "Copied %(done)d of %(total)d records…",
                    self.total,
                ) % {"done": self.done, "total": self.total}
                self.report(text, self.done / max(1, self.total))
            self.done += 1
            yield row
