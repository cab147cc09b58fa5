"""IP addresses: one spelling for each, the patterns of a key list's `from=`, and a socket for both IPv4 and IPv6."""

import re
import socket
from contextlib import suppress
from fnmatch import fnmatchcase
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

#: A network, or an address with `*` and `?` in it.
Pattern = IPv4Network | IPv6Network | str

_MAPPED = IPv6Network("::ffff:0:0/96")
#: Letters with dots and no colon, as in `*.de`, are a host's name.
_WILDCARD = re.compile(r"(?=.*[*?])(?:[0-9.*?]+|[0-9a-f:*?]+)")


def normalize(host: str) -> str:
    """An IPv6 socket shows an IPv4 client as ::ffff:a.b.c.d. What is no address is left as it is."""
    with suppress(ValueError):
        address = ip_address(host)
        return str(address.ipv4_mapped or address) if isinstance(address, IPv6Address) else str(address)
    return host


def is_loopback(host: str) -> bool:
    """By the look of it alone: what any other name resolves to could change."""
    try:
        return host == "localhost" or ip_address(normalize(host)).is_loopback
    except ValueError:
        return False


def parse_pattern(text: str) -> Pattern | None:
    """None for a host's name. Raises `ValueError` for what is neither that nor a pattern of addresses."""
    text = text.lower()
    if _WILDCARD.fullmatch(wildcard := re.sub(r"^::ffff:(?=[0-9*?]+\.)", "", text)):
        return wildcard
    if re.fullmatch(r"(?=.*[a-z])[a-z0-9_.*?-]+", text):
        return None
    if not re.fullmatch(r"[0-9a-f:.]+(/[0-9]+)?", text):
        raise ValueError(text)
    network = ip_network(text)
    if isinstance(network, IPv6Network) and network.subnet_of(_MAPPED):
        return IPv4Network((network.network_address.ipv4_mapped, network.prefixlen - _MAPPED.prefixlen))
    return network


def matches(pattern: Pattern, address: str) -> bool:
    address = normalize(address.partition("%")[0])
    try:
        parsed = ip_address(address)
    except ValueError:
        return False
    return fnmatchcase(address, pattern) if isinstance(pattern, str) else parsed in pattern


def dual_stack_socket(host: str, port: int) -> socket.socket | None:
    """A listening socket if `host` is `::`, for which asyncio would make one that turns IPv4 away."""
    if normalize(host) != "::":
        return None
    if not socket.has_dualstack_ipv6():
        raise OSError("this system has no socket for IPv6 and IPv4 at once. For IPv4, give --host 0.0.0.0")
    return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
