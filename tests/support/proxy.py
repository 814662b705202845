"""An https reverse proxy on loopback, like a hosting platform's.

with Proxy() as proxy, Server(folder, env={"BABYLON_PUBLIC_ADDRESS": proxy.url}) as server:
    proxy.server = server
"""

import asyncio
import socket
import ssl
import tempfile
import threading
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

import httpx

from babylon.installation import certificate
from tests.support.server import HTTPX_OPTIONS, TIMEOUT_SECONDS

END_OF_HEAD = b"\r\n\r\n"
BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close" + END_OF_HEAD


class Proxy:
    """Passes each request to `target` at `server.port`, from the address `source`.

    Its certificate is self-signed. It goes by the name localhost, so that a browser keeps its cookies apart
    from those of a server at 127.0.0.1. A connection carries one request, so bodies pass through unparsed.
    """

    def __init__(self, source="127.0.0.1", target="127.0.0.1"):
        self.source, self.target = source, target
        self.server = None
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.port = self._socket.getsockname()[1]
        self.url = f"https://localhost:{self.port}"

    def __enter__(self):
        self._stopping = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *exception):
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(TIMEOUT_SECONDS)

    def client(self, source="127.0.0.1"):
        """It sends Origin, as a browser does with a form."""
        return httpx.Client(
            base_url=self.url,
            headers={"Origin": self.url},
            follow_redirects=True,
            timeout=TIMEOUT_SECONDS,
            transport=httpx.HTTPTransport(local_address=source, **HTTPX_OPTIONS),
            **HTTPX_OPTIONS,
        )

    def _run(self):
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self):
        with closing(await asyncio.start_server(self._relay, sock=self._socket, ssl=_tls_context())):
            await self._stopping.wait()

    async def _relay(self, from_client, to_client):
        with suppress(OSError, EOFError, asyncio.CancelledError), closing(to_client):
            head = await from_client.readuntil(END_OF_HEAD)
            try:
                from_server, to_server = await asyncio.open_connection(
                    self.target, self.server.port, local_addr=(self.source, 0)
                )
            except ConnectionError:
                to_client.write(BAD_GATEWAY)
                return
            with closing(to_server):
                to_server.write(_forwarded(head, to_client.get_extra_info("peername")[0]))
                await asyncio.gather(_copy(from_client, to_server), _copy(from_server, to_client))


def _forwarded(head, client):
    """As most proxies do, it adds to the client's own X-Forwarded-For."""
    first, *lines = head.removesuffix(END_OF_HEAD).decode("latin-1").split("\r\n")
    headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    headers |= {
        "connection": "close",
        "x-forwarded-for": ", ".join(filter(None, [headers.get("x-forwarded-for"), client])),
        "x-forwarded-host": headers["host"],
        "x-forwarded-proto": "https",
    }
    lines = [f"{name}: {value}" for name, value in headers.items()]
    return "\r\n".join([first, *lines]).encode("latin-1") + END_OF_HEAD


async def _copy(reader, writer):
    with suppress(OSError), closing(writer):
        while data := await reader.read(2**16):
            writer.write(data)
            await writer.drain()


def _tls_context():
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "certificate.pem"
        file.write_text(certificate.generate(datetime.now(UTC)), "ascii")
        context.load_cert_chain(file)
    return context
