"""The abstract base classes of containers."""

from typing import Any

from .._lazy import find, names

# fmt: off
_PARTS: dict[str, tuple[str, ...]] = {
    "_abstract.basics": ("Iterable", "Iterator", "Callable", "Hashable"),
    "_abstract.containers": ("Collection", "Container", "Reversible", "Sized"),
    "_abstract.sequences": ("Sequence", "MutableSequence", "ByteString", "Buffer"),
    "_abstract.mappings": ("Mapping", "MutableMapping"),
    "_abstract.sets": ("Set", "MutableSet"),
    "_abstract.views": ("MappingView", "KeysView", "ItemsView", "ValuesView"),
    "_abstract.resumable": ("Generator", "Awaitable", "Coroutine", "AsyncIterable", "AsyncIterator", "AsyncGenerator"),
}
# fmt: on


def __getattr__(name: str) -> Any:
    return names(_PARTS) if name == "__all__" else find("collections.abc", _PARTS, name)
