"""The aliases of classes in other modules, such as `typing.Sequence`. None of them loads its class."""

from typing import Any

from .aliases import _SpecialGenericAlias


def _abstract(name: str, count: int, defaults: tuple[Any, ...] = ()) -> Any:
    return _SpecialGenericAlias(name, ("collections.abc", name), count, defaults)


AsyncGenerator = _abstract("AsyncGenerator", 2, (None,))
AsyncIterable = _abstract("AsyncIterable", 1)
AsyncIterator = _abstract("AsyncIterator", 1)
Awaitable = _abstract("Awaitable", 1)
ByteString = _abstract("ByteString", 0)
Collection = _abstract("Collection", 1)
Container = _abstract("Container", 1)
Coroutine = _abstract("Coroutine", 3)
Generator = _abstract("Generator", 3, (None, None))
Hashable = _abstract("Hashable", 0)
ItemsView = _abstract("ItemsView", 2)
Iterable = _abstract("Iterable", 1)
Iterator = _abstract("Iterator", 1)
KeysView = _abstract("KeysView", 1)
Mapping = _abstract("Mapping", 2)
MappingView = _abstract("MappingView", 1)
MutableMapping = _abstract("MutableMapping", 2)
MutableSequence = _abstract("MutableSequence", 1)
MutableSet = _abstract("MutableSet", 1)
Reversible = _abstract("Reversible", 1)
Sequence = _abstract("Sequence", 1)
Sized = _abstract("Sized", 0)
ValuesView = _abstract("ValuesView", 1)

AbstractSet = _SpecialGenericAlias("AbstractSet", ("collections.abc", "Set"), 1)
ChainMap = _SpecialGenericAlias("ChainMap", ("collections", "ChainMap"), 2)
Counter = _SpecialGenericAlias("Counter", ("collections", "Counter"), 1)
DefaultDict = _SpecialGenericAlias("DefaultDict", ("collections", "defaultdict"), 2)
Deque = _SpecialGenericAlias("Deque", ("collections", "deque"), 1)
OrderedDict = _SpecialGenericAlias("OrderedDict", ("collections", "OrderedDict"), 2)
Match = _SpecialGenericAlias("Match", ("re", "Match"), 1)
Pattern = _SpecialGenericAlias("Pattern", ("re", "Pattern"), 1)


def __getattr__(name: str) -> Any:
    """Make the two aliases whose default, `bool | None`, would slow every import of this part."""
    if name != "ContextManager" and name != "AsyncContextManager":
        raise AttributeError(name)
    if name not in _CONTEXTS:
        _CONTEXTS[name] = _SpecialGenericAlias(name, ("contextlib", "Abstract" + name), 2, (bool | None,))
    return _CONTEXTS[name]


_CONTEXTS: dict[str, Any] = {}
