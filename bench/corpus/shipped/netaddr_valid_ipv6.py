# expect: FAILED AddrFormatError
# args: --function check
# witness: check("")
# needs: netaddr==0.10.1
# fixed: 1.0.0
"""Asking whether a text is an address never raises."""

from netaddr import valid_ipv6


def check(text: str) -> None:
    valid_ipv6(text)
