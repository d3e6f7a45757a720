"""The job of `--function`, `scan` and `contracts`: call one function on every input that its contract allows."""

from typing import Any

from _prim import get_slot, host, lookup

from .._contracts.core import run_as_entry
from .signatures import unwrap
from .targets import Call, Target, load_target


def run() -> None:
    target = load_target(host.file(), host.function())
    if host.needs_contract() and not _has_contract(target):
        host.tell_no_contract()
        return
    call = target.any_call()
    if host.only_draws():
        return
    call.announce()
    perform(call)


def perform(call: Call) -> Any:
    contracts = contracts_of(call.target)
    return run_as_entry(contracts, call.run) if contracts else call.run()


def contracts_of(target: Target) -> Any:
    written = target.function or unwrap(lookup(target.callee, "__init__"), "__init__")
    return get_slot(written, ".contracts", ())


def _has_contract(target: Target) -> bool:
    cls = target.callee if target.function is None else target.owner
    is_public = target.function is None or not target.attribute.startswith("_") or target.attribute.endswith("__")
    has_invariant = cls is not None and any(get_slot(base, ".invariants", ()) for base in cls.__mro__)
    return bool(contracts_of(target)) or (
        has_invariant and is_public and (target.needs_receiver or target.function is None)
    )
