"""`namedtuple`."""

from typing import Any

import _prim

from .._signatures import Parameters

__name__ = "collections"

# fmt: off
_KEYWORDS = (
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del",
    "elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal",
    "not", "or", "pass", "raise", "return", "try", "while", "with", "yield",
)
# fmt: on


def is_keyword(name: str) -> bool:
    return name in _KEYWORDS


def _complaint(name: str, earlier: Any, is_field: bool) -> str | None:
    if not name.isidentifier():
        return "Type names and field names must be valid identifiers"
    if is_keyword(name):
        return "Type names and field names cannot be a keyword"
    if is_field and name[0] == "_":
        return "Field names cannot start with an underscore"
    return "Encountered duplicate field name" if name in earlier else None


def _checked(name: str, earlier: Any, is_field: bool) -> None:
    complaint = _complaint(name, earlier, is_field)
    if complaint is not None:
        raise ValueError(f"{complaint}: {name!r}")


def namedtuple(
    typename: str, field_names: Any, *, rename: bool = False, defaults: Any = None, module: str | None = None
) -> Any:
    if _prim.is_instance(field_names, str):
        field_names = field_names.replace(",", " ").split()
    names = [str(name) for name in field_names]
    if rename:
        names = [f"_{at}" if _complaint(name, names[:at], True) else name for at, name in enumerate(names)]
    if module is None:
        module = _prim.globals_of_caller().get("__name__", "__main__")
    values = () if defaults is None else _prim.to_tuple(defaults)
    return make_class(str(typename), _prim.to_tuple(names), values, module, (tuple,), not rename)


def _getter(index: int) -> Any:
    def refuse_set(self: object, value: object) -> None:
        raise AttributeError("can't set attribute")

    getter = property(lambda self: _prim.exact(self)[index], refuse_set)
    getter.__doc__ = f"Alias for field number {index}"
    return getter


def make_class(
    name: str, fields: tuple[str, ...], defaults: tuple[Any, ...], module: Any, bases: Any, check: bool = True
) -> Any:
    count = len(fields)
    _checked(name, (), False)
    for index in range(count if check else 0):
        _checked(fields[index], fields[:index], True)
    if len(defaults) > count:
        raise TypeError("Got more default values than field names")
    by_name = {fields[index]: defaults[index - count] for index in range(count - len(defaults), count)}
    parameters = Parameters(name + ".__new__", fields, count, by_name)

    items = "".join([field + ", " for field in fields])
    listed = ", ".join([f"{field}=_preset['{field}']" if field in by_name else field for field in fields])
    scope: dict[str, Any] = {"__name__": __name__, "_box": _prim.box, "_preset": by_name}
    _prim.compile_text(f"def __new__(_cls, {listed}): return _box(_cls, ({items}))", "model", scope)(scope)
    __new__, scope["__builtins__"] = scope["__new__"], {}

    def _make(cls: Any, iterable: Any) -> Any:
        items = _prim.to_tuple(iterable)
        if len(items) != count:
            raise TypeError(f"Expected {count} arguments, got {len(items)}")
        result = _prim.box(cls, _prim.to_tuple([items[index] for index in range(count)]))
        # A subclass's own `__len__` sees this call.
        if _prim.lookup(cls, "__len__") is not _prim.lookup(tuple, "__len__") and len(result) != count:
            raise TypeError(f"Expected {count} arguments, got {len(result)}")
        return result

    def _replace(self: Any, /, **changes: Any) -> Any:
        result = self._make([changes.pop(field, value) for field, value in zip(fields, self)])
        if changes:
            raise TypeError(f"Got unexpected field names: {list(changes)!r}")
        return result

    def _asdict(self: Any) -> dict[str, Any]:
        return dict(zip(self._fields, self))

    def __repr__(self: Any) -> str:
        shown = [f"{field}={value!r}" for field, value in zip(fields, _prim.exact(self))]
        return f"{type(self).__name__}({', '.join(shown)})"

    def __getnewargs__(self: Any) -> tuple[Any, ...]:
        return _prim.exact(self)

    parameters.describe(__new__, "_cls", {})
    namespace: dict[str, Any] = {
        "__module__": module,
        "__doc__": f"{name}({', '.join(fields)}{',' * (count == 1)})",
        "__slots__": (),
        "__match_args__": fields,
        "_fields": fields,
        "_field_defaults": by_name,
        "__new__": __new__,
        "_make": classmethod(_make),
        "_replace": _replace,
        "__replace__": _replace,
        "_asdict": _asdict,
        "__repr__": __repr__,
        "__getnewargs__": __getnewargs__,
    }
    for index in range(count):
        namespace[fields[index]] = _getter(index)
    return _prim.new_class(type, name, bases, namespace)
