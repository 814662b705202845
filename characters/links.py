"""Addresses for other people's devices, and their QR codes."""

from ipaddress import IPv4Address

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")
# Adapters of containers, virtual machines and VPNs, which a phone in the hall can't reach.
VIRTUAL = ("docker", "br-", "veth", "vmnet", "vmware", "vbox", "virtual", "virbr", "tun", "tailscale", "wg")


def network_addresses() -> list[str]:
    """This machine's own addresses. Those that phones are most likely to reach come first."""
    found = [
        (any(word in adapter.nice_name.lower() for word in VIRTUAL), IPv4Address(address.ip))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private, -int(pair[1])))
    return [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]


def for_phones(request: HttpRequest, path: str) -> str:
    """An absolute URL that phones can reach, even when the desk is open at localhost.

    The address is looked up each time, since the laptop may join the hall's Wi-Fi after the server starts.
    """
    if settings.PHONE_ADDRESS:
        return settings.PHONE_ADDRESS + path
    host, _ = split_domain_port(request.get_host())
    if settings.ON_NETWORK and host in THIS_MACHINE and (addresses := network_addresses()):
        return f"http://{addresses[0]}:{request.get_port()}{path}"
    return request.build_absolute_uri(path)


def qr_code(url: str, title: str) -> SafeString:
    return mark_safe(segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", title=title))
