"""The network, which is `blocked`. Only the exceptions and the conversions of addresses can be used."""

from typing import Any

from ._lazy import find
from ._unmodelled import block, blocked_class

error = OSError
timeout = TimeoutError
has_ipv6 = True

_CONVERSIONS = ("htonl", "htons", "inet_aton", "inet_ntoa", "inet_ntop", "inet_pton", "ntohl", "ntohs")


def __getattr__(name: str) -> Any:
    return find("socket", {"_socket": _CONVERSIONS}, name)


class gaierror(OSError):
    pass


class herror(OSError):
    pass


# Plain ints with Linux's values, so that a call that names them gets as far as being blocked.
AF_UNSPEC, AF_UNIX, AF_INET, AF_INET6 = 0, 1, 2, 10
SOCK_STREAM, SOCK_DGRAM = 1, 2

socket = blocked_class("socket.socket")
block(
    "socket",
    "create_connection create_server fromfd getaddrinfo getfqdn gethostbyaddr gethostbyname gethostbyname_ex "
    "gethostname getnameinfo getprotobyname getservbyname getservbyport if_nameindex socketpair",
)
