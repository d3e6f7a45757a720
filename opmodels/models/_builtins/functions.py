"""Functions, bound methods and cells."""

from typing import Any, NoReturn

from _prim import (
    MISSING,
    bind,
    function_info,
    get_slot,
    is_instance,
    same,
    set_slot,
    type_of,
    unknown_text,
    unsupported,
)

from .accidents import with_address
from .code_objects import code_of
from .evaluation import builtins_namespace
from .hashing import hash_address
from .support import attribute, read_only, refuse_instance, type_name, unmodelled


def _defined(key: str, expected: Any = object) -> Any:
    """Make a function's attribute that starts as it was defined, and whose change does not affect calls."""
    slot = "__" + key + "__"

    def read(owner: Any) -> Any:
        value = get_slot(owner, slot)
        if value is MISSING:
            value = function_info(owner)[key]
            # A dict is read once, so that changes to it last.
            if expected is dict:
                set_slot(owner, slot, value)
        return value

    def write(owner: Any, value: Any = None) -> None:
        if expected is dict and value is None:
            value = {}
        if not is_instance(value, expected):
            raise TypeError(f"{slot} must be set to a {'string' if expected is str else 'dict'} object")
        set_slot(owner, slot, value)

    return attribute(read, write, write)


def _refuse_code_change(owner: Any, value: Any) -> NoReturn:
    unsupported("changing the code of a function")


def _keyword_defaults(owner: Any) -> Any:
    if get_slot(owner, "__kwdefaults__") is MISSING:
        # Calls read the slot from now on, and so see changes to the dict.
        set_slot(owner, "__kwdefaults__", function_info(owner)["keyword_defaults"] or None)
    return get_slot(owner, "__kwdefaults__")


def _set_keyword_defaults(owner: Any, defaults: Any = None) -> None:
    if defaults is not None and not is_instance(defaults, dict):
        raise TypeError("__kwdefaults__ must be set to a dict object")
    set_slot(owner, "__kwdefaults__", defaults)


def _defaults(owner: Any) -> Any:
    return get_slot(owner, "__defaults__", function_info(owner)["defaults"] or None)


def _set_defaults(owner: Any, defaults: Any = None) -> None:
    if defaults is not None and not is_instance(defaults, tuple):
        raise TypeError("__defaults__ must be set to a tuple object")
    set_slot(owner, "__defaults__", defaults)


class function:
    __name__ = _defined("name", str)
    __qualname__ = _defined("qualname", str)
    __module__ = _defined("module")
    __doc__ = _defined("doc")
    __annotations__ = _defined("annotations", dict)
    __defaults__ = attribute(_defaults, _set_defaults, _set_defaults)
    __kwdefaults__ = attribute(_keyword_defaults, _set_keyword_defaults, _set_keyword_defaults)
    __code__ = attribute(lambda self: code_of(self), _refuse_code_change)
    __globals__ = attribute(lambda self: function_info(self)["globals"])
    __closure__ = attribute(lambda self: function_info(self)["closure"] or None)
    __builtins__ = attribute(
        lambda self: (
            self.__globals__.get("__builtins__") if "__builtins__" in self.__globals__ else builtins_namespace()
        )
    )

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        unsupported("making a function from a code object")

    @property
    def __type_params__(self) -> Any:
        return get_slot(self, "__type_params__", ())

    @__type_params__.setter
    def __type_params__(self, parameters: Any) -> None:
        set_slot(self, "__type_params__", parameters)

    def __call__(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        return self(*arguments, **keywords)

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        return self if instance is None else bind(self, instance)

    def __repr__(self) -> str:
        return with_address(f"<function {self.__qualname__}", self)


# The primitives that are bound directly as builtins, by their own names.
_BUILTIN_NAMES = {
    "advance": "next",
    "delete_attribute": "delattr",
    "get_attribute": "getattr",
    "hash_of": "hash",
    "isinstance_": "isinstance",
    "length": "len",
    "set_attribute": "setattr",
}


def _module_of_builtin(builtin: Any) -> Any:
    module = function_info(builtin).get("module", "builtins").partition(".")[0].lstrip("_")
    return "_" + module if module in ("bisect", "csv", "functools", "heapq", "operator", "struct") else module


class builtin_function_or_method:
    __slots__ = ()
    __new__: Any = refuse_instance
    __module__: Any = attribute(lambda self: _module_of_builtin(self))
    __doc__: Any = attribute(lambda self: unknown_text("the docstring of a builtin"))
    __self__ = __text_signature__ = __objclass__ = unmodelled("the internals of a builtin function")

    @property
    def __name__(self) -> str:
        name: str = function_info(self)["name"]
        return _BUILTIN_NAMES.get(name, name)

    @property
    def __qualname__(self) -> Any:
        return function_info(self).get("qualname", self.__name__)

    def __call__(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        return self(*arguments, **keywords)

    def __getattr__(self, name: str, /) -> Any:
        if name != "__get__" or not function_info(self)["binds"]:
            raise AttributeError(f"'builtin_function_or_method' object has no attribute '{name}'")
        return lambda instance, owner=None, /: self if instance is None else bind(self, instance)

    def __reduce__(self) -> Any:
        if "." in self.__qualname__:
            unsupported("pickling a method of a builtin class")
        return self.__name__

    def __repr__(self) -> str:
        owner, _, name = self.__qualname__.rpartition(".")
        if not owner:
            return f"<built-in function {name}>"
        return f"<{'slot wrapper' if name[0] == '_' else 'method'} '{name}' of '{owner}' objects>"


class method:
    __slots__ = ()
    __func__ = read_only("__func__")
    __self__ = read_only("__self__")
    __doc__: Any = attribute(lambda self: self.__func__.__doc__)

    def __new__(cls, target: Any, instance: Any, /) -> Any:
        if not callable(target):
            raise TypeError("first argument must be callable")
        if instance is None:
            raise TypeError("instance must not be None")
        if type_of(target) is builtin_function_or_method and function_info(target)["binds"]:
            unsupported("making a bound method from a method of a builtin class")
        return bind(target, instance)

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        return self

    def __reduce__(self) -> Any:
        return getattr, (self.__self__, self.__func__.__name__)

    def __getattr__(self, name: str, /) -> Any:
        return getattr(self.__func__, name)

    def __call__(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        return self(*arguments, **keywords)

    def __eq__(self, other: Any, /) -> Any:
        if type_of(other) is not method:
            return NotImplemented
        return same(self.__func__, other.__func__) and self.__self__ is other.__self__

    def __hash__(self) -> int:
        return hash((hash_address(self.__self__), self.__func__))

    def __repr__(self) -> str:
        if type_of(self.__func__) is builtin_function_or_method:
            described = f"<built-in method {self.__func__.__name__} of {type_name(self.__self__)} object"
            return with_address(described, self.__self__)
        name = getattr(self.__func__, "__qualname__", None) or getattr(self.__func__, "__name__", None)
        return f"<bound method {name if is_instance(name, str) else '?'} of {self.__self__!r}>"


class cell:
    __slots__ = ()
    __hash__: Any = None
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __repr__ = unmodelled("comparing or printing cells")

    def __new__(cls, contents: Any = MISSING, /) -> Any:
        unsupported("making a cell")

    @property
    def cell_contents(self) -> Any:
        contents = get_slot(self, "contents")
        if contents is MISSING:
            raise ValueError("Cell is empty")
        return contents

    @cell_contents.setter
    def cell_contents(self, contents: Any) -> None:
        set_slot(self, "contents", contents)
