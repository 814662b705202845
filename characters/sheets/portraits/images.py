"""Making a portrait from a photograph. The upload itself is never stored or served."""

import logging
import subprocess
import sys
from hashlib import sha256
from threading import Lock
from typing import IO

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters import play
from characters.common.refusals import RefusedError
from characters.models import Character, Portrait
from characters.sheets.portraits import decoding

MAX_BYTES = 15 * 2**20
SIDE = 512
WAIT_SECONDS = 20
DECODE_SECONDS = 60

logger = logging.getLogger(__name__)
# One at a time, because the largest takes hundreds of megabytes to decode.
_decoding = Lock()


def shrink(upload: IO[bytes], side: int = SIDE) -> bytes:
    """An upright JPEG with no metadata."""
    if not _decoding.acquire(timeout=WAIT_SECONDS):
        raise RefusedError(_("The desk is busy with other pictures. Try again in a minute."))
    try:
        upload.seek(0)
        # A process of its own gives all its memory back, and a decoder that crashes doesn't stop the game.
        program = [sys.executable, "-P", decoding.__file__, str(side)]
        done = subprocess.run(program, input=upload.read(), capture_output=True, timeout=DECODE_SECONDS)
    except subprocess.TimeoutExpired:
        raise RefusedError(_("That picture takes too long to read. Choose a smaller one.")) from None
    except OSError as error:
        raise RefusedError(_failed(error)) from None
    finally:
        _decoding.release()
    if done.returncode:
        raise RefusedError(_why_refused(done))
    return done.stdout


def _failed(cause: object) -> str:
    logger.error("A picture could not be decoded: %s", cause)
    return _("The desk could not read that picture just now. Try again, or choose another.")


def _why_refused(done: subprocess.CompletedProcess[bytes]) -> str:
    if done.returncode == decoding.TOO_LONG:
        return _("That picture is more than 65,535 pixels long. Choose a smaller one.")
    if done.returncode == decoding.UNREADABLE:
        return _("That is not a JPEG, PNG, HEIC, AVIF or WebP picture, or it is damaged.")
    if done.returncode != decoding.TOO_MANY_PIXELS:
        return _failed(f"exit code {done.returncode}\n{done.stderr.decode(errors='replace')}")
    if (limit := int(done.stdout)) == decoding.MAX_MEGAPIXELS:
        return _("That picture has more than 50 megapixels. Choose a smaller one.")
    return ngettext(
        "A picture of that kind can have up to %(limit)d megapixel. "
        "Make it smaller, or save it as a PNG or an ordinary JPEG.",
        "A picture of that kind can have up to %(limit)d megapixels. "
        "Make it smaller, or save it as a PNG or an ordinary JPEG.",
        limit,
    ) % {"limit": limit}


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
