"""Marks, which are kept in `pytestmark` as pytest keeps them."""

from typing import Any

from _prim import get_attribute, instance_dict, is_instance


class Mark:
    def __init__(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.name = name
        self.args = args
        self.kwargs = kwargs
        self.mark = self

    def with_args(self, *args: Any, **kwargs: Any) -> "Mark":
        return Mark(self.name, self.args + args, self.kwargs | kwargs)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Mark a lone function or class. Any other arguments are the mark's own."""
        target = get_attribute(args[0], "__func__", args[0]) if len(args) == 1 and not kwargs else None
        if not callable(target) or getattr(target, "__name__", "<lambda>") == "<lambda>":
            return self.with_args(*args, **kwargs)
        target.pytestmark = [*_own_marks(target), self]
        return args[0]


def _own_marks(holder: Any) -> list[Mark]:
    marks = (instance_dict(holder) or {}).get("pytestmark", [])
    return list(marks) if is_instance(marks, (list, tuple)) else [marks]


def marks_of(holder: Any) -> list[Mark]:
    holders = holder.__mro__ if is_instance(holder, type) else [get_attribute(holder, "__func__", holder)]
    return [mark for each in holders for mark in _own_marks(each)]


class MarkGenerator:
    def __getattr__(self, name: str) -> Mark:
        if name[:1] == "_":
            raise AttributeError("Marker name must NOT start with underscore")
        return Mark(name, (), {})


mark = MarkGenerator()


class ParameterSet:
    def __init__(self, *values: Any, marks: Any = (), id: str | None = None) -> None:
        self.values = values
        self.marks = marks
        self.id = id
