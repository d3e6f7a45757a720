"""Type hints as run-time objects. Subscripting makes a new alias each time, where CPython keeps a cache."""

from typing import Any

from ._lazy import find, names

TYPE_CHECKING = False
Text = str

# fmt: off
_PARTS: dict[str, tuple[str, ...]] = {
    "_typing.aliases": (
        "List", "Optional", "Dict", "Tuple", "Union", "Set", "FrozenSet", "Type", "Callable",
    ),
    "_typing.anything": ("Any",),
    "_typing.forms": (
        "Literal", "ClassVar", "Final", "Annotated", "Concatenate", "LiteralString", "Never", "NoReturn",
        "NotRequired", "ReadOnly", "Required", "Self", "TypeAlias", "TypeGuard", "TypeIs", "Unpack",
    ),
    "_typing.library": (
        "Sequence", "Iterable", "Iterator", "Mapping", "AbstractSet", "AsyncContextManager", "AsyncGenerator",
        "AsyncIterable", "AsyncIterator", "Awaitable", "ByteString", "ChainMap", "Collection", "Container",
        "ContextManager", "Coroutine", "Counter", "DefaultDict", "Deque", "Generator", "Hashable", "ItemsView",
        "KeysView", "MappingView", "Match", "MutableMapping", "MutableSequence", "MutableSet", "OrderedDict",
        "Pattern", "Reversible", "Sized", "ValuesView",
    ),
    "_typing.markers": (
        "cast", "overload", "final", "override", "NewType", "assert_never", "assert_type", "clear_overloads",
        "dataclass_transform", "get_overloads", "no_type_check", "no_type_check_decorator", "reveal_type",
    ),
    "_typing.parameters": (
        "TypeVar", "AnyStr", "NoDefault", "ParamSpec", "ParamSpecArgs", "ParamSpecKwargs", "TypeAliasType",
        "TypeVarTuple",
    ),
    "_typing.generic": ("Generic",),
    "_typing.named_tuple": ("NamedTuple",),
    "_typing.typed_dict": ("TypedDict", "is_typeddict"),
    "_typing.protocols": ("Protocol", "runtime_checkable", "is_protocol", "get_protocol_members"),
    "_typing.supports": (
        "SupportsAbs", "SupportsBytes", "SupportsComplex", "SupportsFloat", "SupportsIndex", "SupportsInt",
        "SupportsRound",
    ),
    "_typing.streams": ("IO", "BinaryIO", "TextIO"),
    "_typing.hints": ("ForwardRef", "get_args", "get_origin", "get_type_hints"),
}
# fmt: on


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return ["TYPE_CHECKING", "Text"] + names(_PARTS)
    if name == "_GenericAlias":  # Libraries test for it, though it is private.
        return find("typing", {"_typing.aliases": (name,)}, name)
    return find("typing", _PARTS, name)
