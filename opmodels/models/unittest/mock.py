"""`unittest.mock`. Failure messages do not list the calls."""

from typing import Any

from _prim import get_attribute, load_model

from .._lazy import left_out

_PARTS = {
    "unittest._calls": ("ANY", "DEFAULT", "call", "sentinel"),
    "unittest._mocks": ("Mock", "NonCallableMock", "seal"),
    "unittest._magic": (
        "AsyncMock",
        "MagicMock",
        "NonCallableMagicMock",
        "PropertyMock",
        "create_autospec",
        "mock_open",
    ),
    "unittest._patching": ("patch",),
}


def __getattr__(name: str) -> Any:
    for part, names in _PARTS.items():
        if name in names:
            return get_attribute(load_model(part), name)
    if name == "__all__":
        return [name for names in _PARTS.values() for name in names]
    return left_out("unittest.mock", name)
