"""The listening sockets, and the server's addresses for the desk and for phones."""

import errno
import os
import socket
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from ipaddress import ip_address

from babylon.installation import environment
from babylon.installation.errors import UserError

# Each phone holds a connection open, and the default limit on macOS is only 256 open files.
OPEN_FILES = 10_240


@dataclass(frozen=True)
class ServerSockets:
    plain: socket.socket
    # None behind a proxy.
    https: socket.socket | None = None
    # For the laptop's own browser, when `plain` listens on one network address.
    loopback: socket.socket | None = None

    @property
    def as_list(self) -> list[socket.socket]:
        return [each for each in (self.plain, self.https, self.loopback) if each]

    @property
    def host(self) -> str:
        return str(self.plain.getsockname()[0])

    @property
    def on_every_address(self) -> bool:
        return ip_address(self.host).is_unspecified

    @property
    def listening_address(self) -> str:
        return f"{_in_url(self.host)}:{_port(self.plain)}"

    def set_environment(self) -> None:
        """Pass the ports and addresses to the settings, in this process and in its workers."""
        os.environ[environment.ON_NETWORK] = "1" if self.on_every_address else ""
        os.environ[environment.ONLY_ADDRESS] = _in_url(self.host) if self.loopback else ""
        os.environ[environment.HTTP_PORT] = str(_port(self.plain))
        os.environ[environment.HTTPS_PORT] = str(_port(self.https)) if self.https else ""

    def desk_address(self) -> str:
        if environment.behind_proxy():
            return environment.public_address()
        host = "127.0.0.1" if self.on_every_address or self.loopback else _in_url(self.host)
        return f"http://{host}:{_port(self.loopback or self.plain)}"

    def phone_addresses(self) -> list[str]:
        from characters.common.links import network_addresses

        if public := environment.public_address():
            return [public]
        if self.on_every_address:
            return [f"http://{host}:{_port(self.plain)}" for host in network_addresses()]
        return [f"http://{_in_url(self.host)}:{_port(self.plain)}"] if self.loopback else []


def listen(host: str, port: int, https_port: int | None) -> ServerSockets:
    raise_open_file_limit()
    with ExitStack() as opened:
        plain = opened.enter_context(_bind(host, port, "--port"))
        https = loopback = None
        if https_port is not None:
            https = opened.enter_context(_bind(host, https_port, "--https-port"))
            address = ip_address(plain.getsockname()[0])
            if not (address.is_unspecified or address.is_loopback):
                loopback = _bind("127.0.0.1", _port(plain), "--port")
        opened.pop_all()
    return ServerSockets(plain, https, loopback)


def _port(listening: socket.socket) -> int:
    return int(listening.getsockname()[1])


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _bind(host: str, port: int, option: str) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listening = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        reason = getattr(error, "errno", None)
        if reason == errno.EADDRINUSE:
            raise UserError(
                f"Port {port} is busy: close what is using it, or choose another with {option}."
            ) from None
        if reason == errno.EACCES:
            raise UserError(f"This account may not use port {port}: choose another with {option}.") from None
        raise UserError(
            f"{host} is not an address of this computer: check --host, or leave it out."
        ) from None
    # Accepted connections inherit this option. Without it, each body is sent 40 ms after its headers.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
