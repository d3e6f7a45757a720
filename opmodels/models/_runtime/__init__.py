"""The helpers that syntax is lowered to. Each topic is a module of its own, so a program loads only what it uses."""

from collections.abc import Callable
from typing import Any

from _prim import MISSING, each, exact, get_attribute, get_slot, is_concrete, is_instance, load_model, lookup, type_of

from .._builtins.classes import most_derived_metaclass
from .._builtins.support import type_name


def build_class(body: Callable[[Any], None], name: str, /, *written: Any, **keywords: Any) -> Any:
    """Run a `class` statement that has keywords, a metaclass, or a base that is not a class."""
    for index, base in enumerate(written):
        if is_instance(base, type) and not is_concrete(base):
            before, after = written[:index], written[index + 1 :]
            return each(_builder(body, name, before, after, keywords), base)
    resolved = _resolve_bases(written)
    bases = written if resolved is None else resolved
    metaclass = keywords.pop("metaclass", type_of(bases[0]) if bases else type)
    if is_instance(metaclass, type):
        metaclass = most_derived_metaclass(metaclass, bases)
    prepare = get_attribute(metaclass, "__prepare__", MISSING)
    namespace = {} if prepare is MISSING else prepare(name, bases, **keywords)
    if lookup(type_of(namespace), "__getitem__") is MISSING:
        owner = metaclass.__name__ if is_instance(metaclass, type) else "<metaclass>"
        raise TypeError(f"{owner}.__prepare__() must return a mapping, not {type_name(namespace)}")
    has_annotations = is_instance(namespace, dict) and "__annotations__" in exact(namespace)
    body(load_model("_runtime.names").AnnotatedNamespace(namespace) if has_annotations else namespace)
    if resolved is not None:
        namespace["__orig_bases__"] = written
    cell = dict.get(namespace, "__classcell__") if is_instance(namespace, dict) else None
    cls = metaclass(name, bases, namespace, **keywords)
    if cell is not None and is_instance(cls, type):
        _check_class_cell(get_slot(cell, "contents"), name, cls)
    return cls


def _builder(body: Any, name: str, before: Any, after: Any, keywords: dict[str, Any]) -> Callable[[Any], Any]:
    """A class has fixed bases, so one is made for each base that the input may choose."""
    return lambda base: build_class(body, name, *before, base, *after, **keywords)


def _resolve_bases(written: tuple[Any, ...]) -> tuple[Any, ...] | None:
    """Apply `__mro_entries__`. Give `None` where no base has it."""
    bases: tuple[Any, ...] = ()
    is_changed = False
    for base in written:
        entries = MISSING if is_instance(base, type) else get_attribute(base, "__mro_entries__", MISSING)
        resolved = (base,) if entries is MISSING else entries(written)
        if not is_instance(resolved, tuple):
            raise TypeError("__mro_entries__ must return a tuple")
        bases += resolved
        is_changed = is_changed or entries is not MISSING
    return bases if is_changed else None


def _check_class_cell(contents: Any, name: str, cls: Any) -> None:
    if contents is MISSING:
        raise RuntimeError(
            f"__class__ not set defining {name!r} as {cls!r}. Was __classcell__ propagated to type.__new__?"
        )
    if contents is not cls:
        raise TypeError(f"__class__ set to {contents!r} defining {name!r} as {cls!r}")
