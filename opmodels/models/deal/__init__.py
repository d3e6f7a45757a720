"""The run-time contracts of deal 4.24. Like deal, `has` and `pure` watch output and the network but not mutation."""

from typing import Any

from _prim import get_attribute, load_model

from .._lazy import left_out

_PARTS = {
    "deal._classes": ("inherit", "inv"),
    "deal._errors": (
        *("ContractError", "ExampleContractError", "InvContractError", "MarkerError", "NoMatchError"),
        *("OfflineContractError", "PostContractError", "PreContractError", "RaisesContractError"),
        *("ReasonContractError", "SilentContractError"),
    ),
    "deal._functions": (
        *("chain", "disable", "dispatch", "enable", "ensure", "example", "has", "post", "pre", "pure", "raises"),
        *("reason", "reset", "safe"),
    ),
}


def __getattr__(name: str) -> Any:
    for part, names in _PARTS.items():
        if name in names:
            return get_attribute(load_model(part), name)
    return left_out("deal", name)


def implies(test: object, then: Any) -> Any:
    return not test or then


def catch(func: Any, *args: Any, **kwargs: Any) -> type[Exception] | None:
    try:
        func(*args, **kwargs)
    except Exception as error:
        return type(error)
    return None
