"""Module objects."""

from typing import Any

from _prim import instance_dict, is_instance, new_object

from .support import check_new, type_name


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

    def __repr__(self) -> str:
        attributes = instance_dict(self)
        origin = f" from {attributes['__file__']!r}" if "__file__" in attributes else ""
        return f"<module {attributes.get('__name__', '?')!r}{origin}>"

    def __dir__(self) -> Any:
        attributes = instance_dict(self)
        return attributes["__dir__"]() if "__dir__" in attributes else list(attributes)
