"""Lets one uvicorn process, or each of its workers, serve a plain port and an https port."""

import ssl
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from babylon.installation import environment

# asyncio's own loop fills a 256 kB buffer for each TLS connection. On Windows it also stops listening for
# good when one connection is reset (CPython issue 93821).
if sys.platform == "win32":
    from winloop import Loop
else:
    from uvloop import Loop


class EventLoop(Loop):
    """uvicorn gives all its sockets the same TLS setting, so the choice is made here."""

    async def create_server(self, *args: Any, **kwargs: Any) -> Any:
        if kwargs["sock"].getsockname()[1] == environment.port(environment.HTTPS_PORT):
            kwargs["ssl"] = reloading_context(environment.data_folder().certificate_file)
        return await super().create_server(*args, **kwargs)


def reloading_context(file: Path) -> ssl.SSLContext:
    """Follows the file, so that a restored certificate is used at once, by every worker."""
    loaded, current = file.read_bytes(), _context(file)

    def use_current(connection: ssl.SSLObject | ssl.SSLSocket, name: str | None, context: object) -> None:
        nonlocal loaded, current
        # If the file is lost or damaged during a game, play goes on with the one in memory.
        with suppress(OSError):
            if (stored := file.read_bytes()) != loaded:
                loaded, current = stored, _context(file)
        connection.context = current

    listening = _context(file)
    # This is called for every handshake, also when the client names no server.
    listening.sni_callback = use_current
    return listening


def _context(file: Path) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(file)
    return context
