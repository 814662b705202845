"""The listening socket, and the server's addresses for the desk and for phones."""

import errno
import socket
import sys
from dataclasses import dataclass
from ipaddress import ip_address

from babylon import environment
from babylon.problems import Problem

# Each phone holds a connection open, and the default limit on macOS is only 256 open files.
OPEN_FILES = 10_240


@dataclass(frozen=True)
class Listener:
    socket: socket.socket

    @property
    def everywhere(self) -> bool:
        return ip_address(self.socket.getsockname()[0]).is_unspecified

    def desk_address(self) -> str:
        host = "127.0.0.1" if self.everywhere else self.socket.getsockname()[0]
        return environment.public_address() if environment.behind_proxy() else self._address(host)

    def phone_addresses(self) -> list[str]:
        from characters.links import network_addresses

        host = self.socket.getsockname()[0]
        if public := environment.public_address():
            return [public]
        if self.everywhere:
            return [self._address(host) for host in network_addresses()]
        return [] if ip_address(host).is_loopback else [self._address(host)]

    def _address(self, host: str) -> str:
        port = self.socket.getsockname()[1]
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listen(host: str, port: int) -> Listener:
    _allow_many_connections()
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listening = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        reason = getattr(error, "errno", None)
        if reason == errno.EADDRINUSE:
            raise Problem(
                f"Port {port} is busy: close what is using it, or choose another with --port."
            ) from None
        if reason == errno.EACCES:
            raise Problem(f"This account may not use port {port}: choose another with --port.") from None
        raise Problem(f"{host} is not an address of this computer: check --host, or leave it out.") from None
    # Accepted connections inherit this option. Without it, each body is sent 40 ms after its headers.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return Listener(listening)


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
