"""Pictures as `data:` addresses. Each is a stored JPEG, which the desk made itself."""

import re
from base64 import b64encode
from io import BytesIO

from django.db.models.functions import Length
from PIL import Image

from characters.models import Campaign, Portrait
from resolution.models import HandoutPicture

# Past this much in one file, pictures are made smaller, so that the file can still be sent by chat.
FULL_SIZE_BYTES = 3 * 2**20
SMALLER_SIDE = 700
_PLACEHOLDER = re.compile(rb'(?<= src=")handout-(\d+)')


def portrait(character: int) -> str:
    jpeg = Portrait.objects.filter(character=character).values_list("jpeg", flat=True).first()
    return _address(bytes(jpeg)).decode() if jpeg else ""


class HandoutPictures:
    """Reads each picture once, however many players have it. A campaign's limit on pictures bounds this."""

    def __init__(self, campaign: Campaign) -> None:
        self._stored = HandoutPicture.objects.filter(handout__campaign=campaign)
        self._sizes: dict[int, int] = dict(self._stored.values_list("pk", Length("jpeg")))
        self._addresses: dict[tuple[int, bool], bytes] = {}

    def for_one_file(self, handouts: list[int]) -> dict[int, bytes]:
        """By handout. The first keep their full size."""
        found, total = {}, 0
        for handout in filter(self._sizes.__contains__, handouts):
            total += self._sizes[handout]
            key = (handout, total > FULL_SIZE_BYTES)
            if key not in self._addresses:
                self._addresses[key] = self._read(*key)
            found[handout] = self._addresses[key]
        return found

    def _read(self, handout: int, smaller: bool) -> bytes:
        if not (jpeg := self._stored.filter(pk=handout).values_list("jpeg", flat=True).first()):
            return b""
        return _address(_shrunk(bytes(jpeg)) if smaller else bytes(jpeg))


def put_in(html: bytes, addresses: dict[int, bytes]) -> bytes:
    """In place of each src="handout-ID". Templates would copy the pictures once for each nested tag."""
    return _PLACEHOLDER.sub(lambda match: addresses[int(match[1])], html)


def _shrunk(jpeg: bytes) -> bytes:
    with Image.open(BytesIO(jpeg)) as picture:
        picture.thumbnail((SMALLER_SIDE, SMALLER_SIDE))
        picture.save(out := BytesIO(), "JPEG")
    return out.getvalue()


def _address(jpeg: bytes) -> bytes:
    return b"data:image/jpeg;base64," + b64encode(jpeg)
