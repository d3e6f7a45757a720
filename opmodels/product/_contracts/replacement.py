"""`--replace-call-with-contract`: a call gives any outcome that its postcondition allows."""

from collections.abc import Callable
from typing import Any

from _prim import MISSING, assume, note, type_of, unsupported

from .._harness.draws import shown
from .._harness.inputs import Place, any_value
from .._harness.signatures import Scope
from .base import Contract, Names

_SCALARS = (bool, int, float, complex, str, bytes)


def stand_in(contract: Contract, names: Names, accepts: Callable[[Any], object]) -> Any:
    name = contract.name
    note("assumption", f"{name}() meets its contract, which stands in for its calls")
    scope = Scope(contract.scope)
    if contract.assigns is None:
        changed = [key for key, value in contract.scope.items() if not key.startswith("__") and _is_data(value)]
        changed += [key for key, value in names.items() if not _is_immutable(value)]
    else:
        changed = list(contract.assigns)
    for key in changed:
        cls = type_of(contract.scope.get(key))
        if key in names or cls not in _SCALARS:
            unsupported(f"replacing a call of {name}(), which may change the object `{key}`")
        contract.scope[key] = shown(f"{key} after {name}()", any_value(cls, Place(key, scope)))
    annotation = contract.info["annotations"].get("return", MISSING)
    if annotation is MISSING:
        unsupported(f"replacing a call of {name}(), which has no return annotation")
    result = shown(f"{name}()", any_value(annotation, Place("return", scope)))
    assume(accepts(result))  # The report lists the contract as an assumption.
    return result


def _is_data(value: object) -> bool:
    return not callable(value) and type_of(value).__name__ != "module"


def _is_immutable(value: object) -> bool:
    return value is None or type_of(value) in _SCALARS
