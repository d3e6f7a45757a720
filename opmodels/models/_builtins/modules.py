"""Module objects."""

from typing import Any

from _prim import MISSING, get_slot, instance_dict, is_instance, load_model, new_object, set_own_attribute, unknown_text

from .support import attribute, check_new, type_name


class module:
    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        check_new(module, cls)
        return new_object(cls)

    def __init__(self, name: Any, doc: Any = None) -> None:
        if not is_instance(name, str):
            raise TypeError(f"module() argument 'name' must be str, not {type_name(name)}")
        attributes = instance_dict(self)
        attributes["__name__"] = name
        attributes["__doc__"] = doc
        attributes["__package__"] = attributes["__loader__"] = attributes["__spec__"] = None

    __annotations__: Any = attribute(
        lambda self: instance_dict(self).setdefault("__annotations__", {}),
        lambda self, annotations: set_own_attribute(self, "__annotations__", annotations),
        lambda self: set_own_attribute(self, "__annotations__", MISSING),
    )

    __dict__: Any = attribute(lambda self: _namespace(self))

    def __repr__(self) -> str:
        attributes = instance_dict(self)
        if get_slot(self, ".model", False) and "__file__" not in attributes:
            return f"<module {attributes['__name__']!r} {unknown_text('where a modelled module comes from')}>"
        origin = f" from {attributes['__file__']!r}" if "__file__" in attributes else ""
        return f"<module {attributes.get('__name__', '?')!r}{origin}>"

    def __dir__(self) -> Any:
        is_model = get_slot(self, ".model", False)
        attributes = instance_dict(self) if is_model else self.__dict__
        if not is_instance(attributes, dict):
            raise TypeError("<module>.__dict__ is not a dictionary")
        if "__dir__" in attributes:
            return attributes["__dir__"]()
        # A model has names of its own, and loads others only when they are asked for.
        return load_model("_lazy").every_name(attributes["__name__"]) if is_model else list(attributes)


def _namespace(owner: Any) -> Any:
    if get_slot(owner, ".model", False):
        return load_model("_module_namespaces").namespace_of(owner)
    return instance_dict(owner)
