"""The job of `--function`, `scan` and `contracts`: call one function on every input that its contract allows."""

from typing import Any

from _prim import MISSING, get_slot, host, instance_dict, is_instance, is_symbolic_run, load_model, lookup, note

from .._contracts.base import Contract, contracts_around, run_as_entry, state
from .._contracts.invariants import check, has_invariant, is_checked
from .._contracts.shapes import is_function
from .callbacks import is_passed_on, may_have_callbacks
from .calls import Call
from .failures import judges
from .sharing import note_state
from .signatures import unwrap
from .spelling import is_spelled
from .targets import LOCALS, Target, load_target, module_of


def run() -> None:
    if LOCALS in host.function():
        module_of(host.file())
        state.is_importing, state.builds_inputs = False, True
        load_model("_harness.closures").with_each(host.function(), _verify)
    else:
        _verify(load_target(host.file(), host.function()))


def _verify(target: Target) -> None:
    plan = host.test_plan()
    if host.needs_contract() and not _has_contract(target):
        host.tell_no_contract()
        return
    if is_symbolic_run():
        note_state(target)
    if plan is not None or (target.function is not None and _is_property(target)):
        if not host.is_planning() and not host.only_draws():
            load_model("_tests.running").run_test(target, plan or load_model("_tests.plans").default_plan())
        return
    state.is_importing, state.builds_inputs = False, True
    call = target.any_call()
    state.builds_inputs = False
    if host.only_draws():
        return
    call.announce()
    if host.is_planning():
        load_model("_harness.handling").watch_type_errors()
    if is_spelled() and host.excuses_exceptions():
        judges["exposure"] = lambda error: load_model("_harness.exposure").judge(call, error)
    if not may_have_callbacks():
        perform(call)
        return
    try:
        perform(call)
    except BaseException as error:
        if not is_passed_on(error):
            raise


def _is_property(target: Target) -> bool:
    """Tell a test that Hypothesis calls. Its strategies, not its annotations, say what its inputs are."""
    return is_function(target.callee) and instance_dict(target.callee).get("is_hypothesis_test") is True


def perform(call: Call) -> Any:
    contracts = contracts_of(call.target)
    return run_as_entry(contracts, lambda: _run(call)) if contracts else _run(call)


def _run(call: Call) -> Any:
    target = call.target
    if call.receiver is MISSING or not has_invariant(target.owner) or not is_checked(target.attribute):
        return call.run()
    for base in target.owner.__mro__:
        why = get_slot(base, ".library invariants", lambda member: None)(_member(target))
        if why is not None:
            note("warning", f"the invariant is not checked after {target.name}(): {why}")
    result = call.run()
    # A decorator may have made something of the method that no invariant is checked around.
    check(call.receiver, f"after {target.attribute}()")
    return result


def contracts_of(target: Target) -> tuple[Contract, ...]:
    if target.function is not None:
        return contracts_around(_member(target), target.function)
    members = [(lookup(target.callee, name), name) for name in ("__new__", "__init__")]
    return tuple([found for member, name in members for found in contracts_around(member, unwrap(member, name))])


def _member(target: Target) -> Any:
    member = target.callee if target.owner is None else lookup(target.owner, target.attribute)
    if not is_instance(member, property):
        return member
    parts = [part for part in (member.fget, member.fset, member.fdel) if part is not None]
    return next((part for part in parts if unwrap(part, target.attribute) is target.function), member)


def _has_contract(target: Target) -> bool:
    if contracts_of(target):
        return True
    if target.function is None:
        return has_invariant(target.callee)
    is_public = not target.attribute.startswith("_") or target.attribute.endswith("__")
    return target.needs_receiver and is_public and has_invariant(target.owner)
