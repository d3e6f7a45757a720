"""The `types` module."""

from typing import Any

from _prim import MISSING, function_info, get_attribute, is_instance, set_slot, unsupported

from ._builtins import aliases, async_generators, code_objects, functions, generators, modules, proxies, singletons
from ._builtins import unions as union_types
from ._builtins.classes import most_derived_metaclass
from ._builtins.display import show

NoneType = singletons.NoneType
NotImplementedType = singletons.NotImplementedType
EllipsisType = singletons.ellipsis
FunctionType = LambdaType = functions.function
BuiltinFunctionType = BuiltinMethodType = functions.builtin_function_or_method
MethodType = functions.method
CellType = functions.cell
CodeType = code_objects.code
TracebackType = code_objects.traceback
GeneratorType = generators.generator
CoroutineType = generators.coroutine
AsyncGeneratorType = async_generators.async_generator
ModuleType = modules.module
MappingProxyType = proxies.mappingproxy
GenericAlias = aliases.GenericAlias
UnionType = union_types.UnionType


class frame:
    """No program gets hold of a frame, so nothing is an instance."""


FrameType = frame


class SimpleNamespace:
    __hash__: Any = None

    def __init__(self, source: Any = (), /, **attributes: Any) -> None:
        for name, value in dict(source, **attributes).items():
            if not is_instance(name, str):
                raise TypeError("keywords must be strings")
            self.__dict__[name] = value

    def __eq__(self, other: Any, /) -> Any:
        return self.__dict__ == other.__dict__ if is_instance(other, SimpleNamespace) else NotImplemented

    def __repr__(self) -> str:
        name = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        return show(self, _describe_attributes, name + "(", ")", name + "(...)")

    def __reduce__(self) -> Any:
        return type(self), (), self.__dict__

    def __replace__(self, /, **changes: Any) -> Any:
        made = type(self)()
        made.__dict__.update(self.__dict__, **changes)
        return made


def _describe_attributes(namespace: Any) -> list[str]:
    return [f"{name}={value!r}" for name, value in namespace.__dict__.items()]


class DynamicClassAttribute(property):
    """A property that hides itself on the class, so that the metaclass's `__getattr__` answers there."""

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        if instance is None and not self.__isabstractmethod__:
            raise AttributeError
        return property.__get__(self, instance, owner)


def resolve_bases(bases: Any) -> Any:
    resolved: list[Any] = []
    changed = False
    for base in bases:
        expand = MISSING if is_instance(base, type) else get_attribute(base, "__mro_entries__", MISSING)
        entries = (base,) if expand is MISSING else expand(bases)
        if not is_instance(entries, tuple):
            raise TypeError("__mro_entries__ must return a tuple")
        resolved.extend(entries)
        changed = changed or expand is not MISSING
    return tuple(resolved) if changed else bases


def prepare_class(name: str, bases: Any = (), kwds: Any = None) -> tuple[Any, Any, dict[str, Any]]:
    keywords = dict(kwds or {})
    metaclass = keywords.pop("metaclass", type(bases[0]) if bases else type)
    if is_instance(metaclass, type):
        metaclass = most_derived_metaclass(metaclass, bases)
    prepare = get_attribute(metaclass, "__prepare__", MISSING)
    return metaclass, {} if prepare is MISSING else prepare(name, bases, **keywords), keywords


def new_class(name: str, bases: Any = (), kwds: Any = None, exec_body: Any = None) -> Any:
    resolved = resolve_bases(bases)
    metaclass, namespace, keywords = prepare_class(name, resolved, kwds)
    if exec_body is not None:
        exec_body(namespace)
    if resolved is not bases:
        namespace["__orig_bases__"] = bases
    namespace.setdefault("__module__", "types")
    return metaclass(name, resolved, namespace, **keywords)


def get_original_bases(cls: Any, /) -> Any:
    if not is_instance(cls, type):
        raise TypeError(f"Expected an instance of type, not {type(cls).__name__!r}")
    return cls.__dict__.get("__orig_bases__", cls.__bases__)


def coroutine(func: Any) -> Any:
    if not callable(func):
        raise TypeError("types.coroutine() expects a callable")
    kind = function_info(func)["kind"] if type(func) is FunctionType else None
    if kind == "generator":
        set_slot(func, "is awaitable", True)
        generators.marked_awaitable.append(func)
    elif kind != "coroutine":
        unsupported("types.coroutine of what is neither a generator function nor a coroutine function")
    return func
