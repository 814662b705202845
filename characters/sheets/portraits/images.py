"""Making a portrait from a photograph. The upload itself is never stored or served."""

import io
import warnings
from contextlib import suppress
from hashlib import sha256
from threading import Lock
from typing import IO

from django.db import transaction
from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps

from characters import play
from characters.common.refusals import RefusedError
from characters.models import Character, Portrait

MAX_BYTES = 15 * 2**20
# A camera sold as 50 megapixels makes slightly more than 50 million.
MAX_PIXELS = 50 * 2**20
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF")
SIDE = 512
WAIT_SECONDS = 20

# One at a time, because the largest takes hundreds of megabytes to decode.
_decoding = Lock()


def shrink(upload: IO[bytes], side: int = SIDE) -> bytes:
    """An upright JPEG with no metadata."""
    from pillow_heif import register_heif_opener

    register_heif_opener()
    if not _decoding.acquire(timeout=WAIT_SECONDS):
        raise RefusedError(_("The desk is busy with other pictures. Try again in a minute."))
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(upload, formats=FORMATS) as photo:
            if photo.width * photo.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            small = _in_a_mode_that_blends(photo)
            small.thumbnail((side, side))
            upright = _in_srgb(ImageOps.exif_transpose(small))
    except Image.DecompressionBombError:
        raise RefusedError(_("That picture has more than 50 megapixels. Choose a smaller one.")) from None
    except Exception as error:  # a decoder may raise any kind of exception for a damaged file
        raise RefusedError(
            _("That is not a JPEG, PNG, HEIC, AVIF or WebP picture, or it is damaged.")
        ) from error
    finally:
        _decoding.release()
    # Only the pixels are copied, so the place and the camera are left behind.
    clean = Image.new("RGB", upright.size, "white")
    clean.paste(upright, mask=upright)
    clean.save(out := io.BytesIO(), "JPEG", quality=82, optimize=True)
    return out.getvalue()


def _in_a_mode_that_blends(photo: Image.Image) -> Image.Image:
    """With a palette, Pillow shrinks by dropping pixels. It clips 16-bit grey to white."""
    if photo.mode.startswith("I"):
        return photo.point(lambda value: value / 257).convert("L")
    if "transparency" in photo.info or photo.mode in ("P", "PA"):
        return photo.convert("RGBA")
    return photo.convert("L") if photo.mode == "1" else photo


def _in_srgb(picture: Image.Image) -> Image.Image:
    """As RGBA. The colour profile is not stored, and a browser takes a picture without one for sRGB."""
    if profile := picture.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            mode, srgb = "RGBA" if picture.mode == "RGBA" else "RGB", ImageCms.createProfile("sRGB")
            picture = (
                ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode=mode) or picture
            )
    return picture.convert("RGBA")


def version_of(jpeg: bytes) -> str:
    """For the picture's address, so that browsers can cache it."""
    return sha256(jpeg).hexdigest()[:12]


@transaction.atomic
def store(character: Character, jpeg: bytes) -> None:
    _set_version(character, version_of(jpeg))
    Portrait.objects.update_or_create(character=character, defaults={"jpeg": jpeg})


@transaction.atomic
def remove(character: Character) -> None:
    _set_version(character, "")
    Portrait.objects.filter(character=character).delete()


def _set_version(character: Character, version: str) -> None:
    character.campaign.lock()
    Character.objects.filter(pk=character.pk).update(portrait_version=version)
    play.live_pages.notify(character.campaign, [character.pk])
