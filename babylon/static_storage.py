from functools import cache
from typing import Any

from servestatic.storage import CompressedStaticFilesStorage


class Storage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Cached, because every page asks for the same few URLs.
        self.url = cache(super().url)
