"""Frame clauses: a call leaves its arguments and its module's globals as they were, but for those named."""

from collections.abc import Callable

from _prim import type_of

from .._harness.snapshots import fields_of, is_record, snapshot
from .clauses import Names, malformed
from .core import Contract
from .errors import FrameError


def restrict(contract: Contract, allowed: tuple[str, ...]) -> None:
    """Allow changes only to some parameters, globals and attributes, such as `items` or `self.size`."""
    for location in allowed:
        if type_of(location) is not str or not all(part.isidentifier() for part in location.split(".")):
            malformed(f"{location!r} in the frame of {contract.name}() is not a name or an attribute")
    if contract.assigns is None:
        contract.guards.append(lambda names: _watch(contract, names))
    contract.assigns = (*(contract.assigns or ()), *allowed)


def _watch(contract: Contract, names: Names) -> Callable[[BaseException | None], None]:
    before = _observe(contract, names)

    def leave(error: BaseException | None) -> None:
        after = _observe(contract, names)
        for location in before | after:
            if before.get(location) != after.get(location):
                raise FrameError(f"{contract.name}() changes `{location}`, which its contract does not allow")

    return leave


def _observe(contract: Contract, names: Names) -> Names:
    observed: Names = {}
    for name, value in contract.scope.items():
        if not name.startswith("__") and name not in names:
            _add(observed, name, value, contract.assigns or ())
    for name in contract.parameters:
        _add(observed, name, names[name], contract.assigns or ())
    return observed


def _add(observed: Names, location: str, value: object, allowed: tuple[str, ...]) -> None:
    if location in allowed:
        return
    if is_record(value) and ("." not in location or any(other.startswith(location + ".") for other in allowed)):
        for name, item in fields_of(value).items():
            _add(observed, f"{location}.{name}", item, allowed)
    else:
        observed[location] = snapshot(value, True)
