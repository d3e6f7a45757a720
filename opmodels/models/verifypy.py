"""What the `verifypy` package offers to a harness."""

from _prim import loop_entry, loop_index

from ..product._contracts.errors import ContractError, FrameError, InvariantError, PostconditionError, PreconditionError
from ..product._contracts.own import assigns, ensures, invariant, pure, raises, requires
from .esbmc import (
    assume,
    loop_invariant,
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
    "ContractError",
    "FrameError",
    "InvariantError",
    "PostconditionError",
    "PreconditionError",
    "assigns",
    "assume",
    "ensures",
    "invariant",
    "loop_entry",
    "loop_index",
    "loop_invariant",
    "nondet_bool",
    "nondet_bytes",
    "nondet_char",
    "nondet_complex",
    "nondet_dict",
    "nondet_float",
    "nondet_int",
    "nondet_list",
    "nondet_str",
    "pure",
    "raises",
    "requires",
]
