"""Which addresses are proxies, and which is the client's."""

import os
from collections.abc import Mapping
from ipaddress import IPv4Network, ip_address, ip_network

from django.conf import settings

from babylon.installation import environment

LOOPBACK = [ip_network("127.0.0.0/8"), ip_network("::1")]
# No request from the internet comes from these. Platforms use all of them for their own networks.
PRIVATE = [
    *map(ip_network, ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "169.254.0.0/16"]),
    ip_network("fc00::/7"),
]
LOCALHOST = [ip_network("127.0.0.1"), ip_network("::1")]


def trusted_proxies() -> str:
    """Whose X-Forwarded headers uvicorn believes."""
    if named := _named_proxies():
        return named
    if environment.platform_header():
        # These platforms pass on nothing from the internet except through their proxy.
        return "*"
    networks = LOOPBACK + PRIVATE if environment.is_set(environment.ON_PLATFORM) else LOOPBACK
    # A socket that listens on "::" reports an IPv4 peer as ::ffff:10.0.0.1.
    mapped = [
        f"::ffff:{each.network_address}/{96 + each.prefixlen}"
        for each in networks
        if isinstance(each, IPv4Network)
    ]
    return ",".join([*map(str, networks), *mapped])


def client_address(headers: Mapping[str, str]) -> str:
    """For a request from a trusted proxy. Empty if uvicorn's reading of X-Forwarded-For is to stand."""
    header = settings.CLIENT_ADDRESS_HEADER
    if header and (address := _address(headers.get(header, "").rpartition(",")[2])):
        return address
    on_platform = environment.is_set(environment.ON_PLATFORM)
    if (named := _named_proxies()) and not (on_platform and named == "*"):
        return ""
    # Each proxy adds its peer at the end. Whatever stands before the client, the client may have written.
    inner_proxies = PRIVATE if on_platform else LOCALHOST
    for entry in reversed(headers.get("X-Forwarded-For", "").split(",")):
        address = _address(entry)
        if not (address and any(ip_address(address) in network for network in inner_proxies)):
            break
    return address


def _named_proxies() -> str:
    return os.environ.get(environment.PROXY_ADDRESSES, "").strip()


def _address(entry: str) -> str:
    """Without the port that some proxies add. Empty if it is no address."""
    entry = entry.strip()
    if entry.startswith("["):
        entry = entry[1:].partition("]")[0]
    elif entry.count(":") == 1:
        entry = entry.partition(":")[0]
    try:
        address = ip_address(entry)
    except ValueError:
        return ""
    return str(getattr(address, "ipv4_mapped", None) or address)
