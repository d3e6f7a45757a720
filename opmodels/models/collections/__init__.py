"""Container types. Each is loaded when a program first names it."""

from typing import Any

import _prim

from .._lazy import find, names

_PARTS: dict[str, tuple[str, ...]] = {
    "collections._default_dict": ("defaultdict",),
    "collections._deque": ("deque",),
    "collections._counter": ("Counter",),
    "collections._named_tuple": ("namedtuple",),
    "collections._ordered_dict": ("OrderedDict",),
    "collections._chain_map": ("ChainMap",),
    "collections._user_dict": ("UserDict",),
    "collections._user_sequences": ("UserList", "UserString"),
}


def __getattr__(name: str) -> Any:
    if name == "abc":
        return _prim.load_model("collections.abc")
    return names(_PARTS) if name == "__all__" else find("collections", _PARTS, name)
