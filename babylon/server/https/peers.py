from ipaddress import IPv6Address, ip_address


def is_loopback(address: str) -> bool:
    """False for anything that isn't an IP address."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return False
    # A socket that listens on "::" reports an IPv4 peer as ::ffff:127.0.0.1.
    mapped = parsed.ipv4_mapped if isinstance(parsed, IPv6Address) else None
    return (mapped or parsed).is_loopback
