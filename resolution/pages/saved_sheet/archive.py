"""A zip that is sent as it is made, so that only one player's file is in memory at a time."""

from collections.abc import AsyncIterator, Iterable, Iterator
from io import BytesIO, UnsupportedOperation
from itertools import count
from zipfile import ZIP_DEFLATED, ZipFile

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse

from characters.common.text import fold_name
from resolution.pages.saved_sheet.files import SheetFile

# Most of a large file is pictures, which a higher level hardly shrinks.
COMPRESSION_LEVEL = 1


class UnbufferedResponse(StreamingHttpResponse):
    """Under ASGI, Django's own reads a synchronous iterator to its end before it sends anything."""

    async def __aiter__(self) -> AsyncIterator[bytes]:
        parts = iter(self)
        while (part := await sync_to_async(lambda: next(parts, None))()) is not None:
            yield part


class _Unsent(BytesIO):
    def tell(self) -> int:
        """Refused, so that zipfile counts the bytes itself and never goes back to those that are sent."""
        raise UnsupportedOperation

    def take(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written


def zipped(files: Iterable[SheetFile]) -> Iterator[bytes]:
    unsent = _Unsent()
    taken: set[str] = set()
    with ZipFile(unsent, "w", ZIP_DEFLATED, compresslevel=COMPRESSION_LEVEL) as archive:
        for file in files:
            archive.writestr(f"{_distinct(file.name, taken)}.html", file.content)
            yield unsent.take()
    yield unsent.take()


def _distinct(name: str, taken: set[str]) -> str:
    """Also where a file system ignores case. Adds the result to `taken`."""
    numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
    free = next(each for each in numbered if fold_name(each) not in taken)
    taken.add(fold_name(free))
    return free
