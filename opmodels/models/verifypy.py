"""What the `verifypy` package offers to a harness."""

from .esbmc import (
    assume,
    nondet_bool,
    nondet_bytes,
    nondet_char,
    nondet_complex,
    nondet_dict,
    nondet_float,
    nondet_int,
    nondet_list,
    nondet_str,
)

__all__ = [
    "assume",
    "nondet_bool",
    "nondet_bytes",
    "nondet_char",
    "nondet_complex",
    "nondet_dict",
    "nondet_float",
    "nondet_int",
    "nondet_list",
    "nondet_str",
]
