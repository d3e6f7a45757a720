"""Writes a drawn object from its state, since any code may have built it."""

from typing import Any

from _prim import exact, function_info, get_attribute, get_slot, instance_dict, is_instance, lookup, type_of

from ...product._contracts.shapes import is_function
from ...product._harness.registry import speller_of
from ...product._harness.snapshots import fields_of, is_record
from ...product._harness.spelling import remember, sketch, spell_call, spell_class

_CONTAINERS = (list, tuple, set, frozenset)
_FIELDS = {
    "datetime.date": "year month day",
    "datetime.time": "hour minute second microsecond tzinfo",
    "datetime.datetime": "year month day hour minute second microsecond tzinfo",
    "datetime.timedelta": "days seconds microseconds",
    "fractions.Fraction": "numerator denominator",
}
_BY_TEXT = ("uuid", "pathlib", "ipaddress")


def explain(value: Any, around: tuple[Any, ...] = ()) -> None:
    """Record an expression for each object in a value."""
    cls = type_of(value)
    if value is None or cls in (bool, int, float, complex, str, bytes) or any([outer is value for outer in around]):
        return
    if is_instance(value, type) or hasattr(cls, "__members__") or get_slot(value, ".is spelled", False):
        return
    callee, arguments, keywords = _recipe(value, cls)
    for part in (*arguments, *keywords.values()):
        explain(part, (*around, value))
    if callee is not None:
        remember(value, spell_call(callee, arguments, keywords))
    elif is_record(value) and speller_of(cls) is None:
        stores = "".join([f"object.__setattr__(new, {name!r}, {sketch(item)}) or " for name, item in keywords.items()])
        remember(value, f"(lambda new: {stores}new)(object.__new__({spell_class(cls)}))")


def _recipe(value: Any, cls: Any) -> tuple[str | None, list[Any], dict[str, Any]]:
    """Give what to call and with which arguments. With no callee, they are only the value's parts."""
    name, full = spell_class(cls), f"{cls.__module__}.{cls.__name__}"
    if cls in _CONTAINERS or cls is dict:
        return None, [*value, *(value.values() if cls is dict else ())], {}
    if full in _FIELDS:
        fold = {"fold": 1} if get_attribute(value, "fold", 0) else {}
        return name, [getattr(value, field) for field in _FIELDS[full].split()], fold
    if full == "datetime.timezone":
        return name, [value.utcoffset(None)], {}
    if cls.__module__.partition(".")[0] in _BY_TEXT:
        return name, [str(value)], {}
    if is_instance(value, tuple) and hasattr(cls, "_fields"):
        return name, [], dict(zip(cls._fields, exact(value)))
    if full == "collections.defaultdict":
        return name, [value.default_factory, dict(value)], {}
    if is_instance(value, (*_CONTAINERS, dict)) or full == "collections.deque":
        return name, [dict(value) if is_instance(value, dict) else list(value)], {}
    if hasattr(cls, "__pydantic_fields__"):
        return name + ".model_construct", [], dict(value)
    fields = fields_of(value) if is_record(value) else {}
    return (name if _is_plain_dataclass(cls, fields) else None), [], fields


def _is_plain_dataclass(cls: Any, fields: dict[str, Any]) -> bool:
    declared, constructor = instance_dict(cls).get("__dataclass_fields__"), lookup(cls, "__init__")
    if declared is None or hasattr(cls, "__post_init__") or list(declared) != list(fields):
        return False
    is_generated = is_function(constructor) and function_info(constructor)["origin"] == "model"
    return is_generated and all([field.init for field in declared.values()])
