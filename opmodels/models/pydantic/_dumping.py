"""Turns models into plain data, and that into JSON."""

import json
from collections.abc import Callable
from math import isfinite
from typing import Any

from _prim import exact, is_instance, load_model, new_object, type_of, unsupported

from ._errors import PydanticUndefined
from ._functions import serialized
from ._scalars import is_decimal, is_enum
from ._schema import Schema
from .config import FOR_JSON

_ANY = Schema()
_FLAGS = ("exclude_unset", "exclude_defaults", "exclude_none", "exclude_computed_fields", "round_trip")


class Options:
    """The arguments of `model_dump`. It also serves as the `info` of a serializer."""

    def __init__(self, *, mode: str = "python", include: Any = None, exclude: Any = None, **others: Any) -> None:
        self.is_text = mode == "text"
        """Whether the data is to be written as JSON."""
        self.mode = "json" if self.is_text else mode
        self.include = include
        self.exclude = exclude
        self.context = others.pop("context", None)
        self.by_alias = others.pop("by_alias", None)
        self.exclude_unset, self.exclude_defaults, self.exclude_none, self.exclude_computed_fields, self.round_trip = [
            others.pop(name, False) for name in _FLAGS
        ]
        for name, value in others.items():
            if value and not (name == "warnings" and value != "error"):
                unsupported(f"pydantic's option `{name}`")
        self.model: Any = None
        self.field_name: str | None = None

    def mode_is_json(self) -> bool:
        return self.mode == "json"

    def _changed(self, **attributes: Any) -> "Options":
        twin = new_object(Options)
        vars(twin).update(vars(self) | attributes)
        return twin

    def _for(self, key: Any) -> "Options | None":
        """Give the options for one part, or `None` if it is left out."""
        if self.include is None and self.exclude is None:
            return self
        is_excluded, exclude = _part(self.exclude, key)
        is_included, include = _part(self.include, key)
        if (is_excluded and exclude is None) or (self.include is not None and not is_included):
            return None
        return self._changed(include=include, exclude=exclude)

    def sequence(self, value: Any, schema_at: Callable[[int], Schema]) -> Any:
        is_set, items = is_instance(value, (set, frozenset)), []
        if any([is_instance(key, int) and key < 0 for key in (*(self.include or ()), *(self.exclude or ()))]):
            unsupported("a negative index in pydantic's `include` or `exclude`")
        for index, item in enumerate(value):
            options = self._changed(include=None, exclude=None) if is_set else self._for(index)
            if options is not None:
                items.append(schema_at(index).dump(item, options))
        bases = [base for base in (tuple, set, frozenset) if is_instance(value, base) and self.mode != "json"]
        return bases[0](items) if bases else items

    def mapping(self, value: Any, keys: Schema, values: Schema) -> Any:
        result = {}
        for key, item in value.items():
            options = self._for(key)
            if options is not None:
                name = keys.dump(key, self._changed(include=None, exclude=None))
                result[_json_key(name) if self.mode == "json" else name] = values.dump(item, options)
        return result

    def record(self, model: Any, plan: Any) -> Any:
        if self.mode == "json" and any([name in plan.config for name in FOR_JSON]):
            unsupported("pydantic's settings for writing JSON")
        for name, marked in plan.with_role("model_serializer")[-1:]:
            if marked.options["mode"] != "plain":
                unsupported("pydantic's serializers that wrap")
            if self.mode == "json" or not marked.options["when_used"].startswith("json"):
                return inferred(serialized(getattr(plan.cls, name), [model], self), self)
        options = self._changed(model=model)
        if plan.cls.__pydantic_root_model__:
            return plan.fields[0].schema.dump(model.root, options)
        result = options.fields(vars(model), plan, model.__pydantic_fields_set__)
        for name, item in (model.__pydantic_extra__ or {}).items() if plan.config.get("extra") == "allow" else ():
            if self.is_text and name in result:
                unsupported("pydantic's JSON for an extra field with the name of another")
            options._put(result, name, name, item, _ANY)
        for name, marked in () if self.round_trip or self.exclude_computed_fields else plan.with_role("computed_field"):
            if marked.options.get("exclude_if") or any([name in other.fields for other in plan.marked.values()]):
                unsupported("a computed field of pydantic's with `exclude_if` or a serializer")
            generator = plan.config.get("alias_generator")
            alias = marked.options.get("alias") or (generator(name) if generator else name)
            if self._for(name) is not None:
                options._put(result, name, alias if self._uses_aliases(plan) else name, getattr(model, name), _ANY)
        return result

    def _uses_aliases(self, plan: Any) -> bool:
        return bool(plan.config.get("serialize_by_alias", False) if self.by_alias is None else self.by_alias)

    def fields(self, values: dict[str, Any], plan: Any, names_set: Any) -> dict[str, Any]:
        result: dict[str, Any] = {}
        for field in plan.fields:
            name, info = field.name, field.info
            if (
                name not in values
                or info.exclude
                or (self.exclude_unset and names_set is not None and name not in names_set)
            ):
                continue
            if info.exclude_if is not None and info.exclude_if(values[name]):
                continue
            if self.exclude_defaults and not info.takes_data() and not plan.has_serializer(name):
                default = info.get_default(call_default_factory=True)
                if default is not PydanticUndefined and values[name] == default:
                    continue
            key = (info.serialization_alias or name) if self._uses_aliases(plan) else name
            self._put(result, name, key, values[name], field.schema)
        return result

    def _put(self, result: dict[str, Any], name: str, key: str, value: Any, schema: Schema) -> None:
        options = self._for(name)
        if options is not None and not (self.exclude_none and value is None):
            result[key] = schema.dump(value, options._changed(field_name=name))


def _part(choice: Any, key: Any) -> tuple[bool, Any]:
    """Tell whether `include` or `exclude` names a key, and what it says of that key's parts if not all of them."""
    keys = [name for name in (key, "__all__") if choice is not None and name in choice]
    if not keys or not is_instance(choice, dict):
        return bool(keys), None
    if len(keys) > 1 or choice[keys[0]] is False:
        unsupported("such an `include` or `exclude` of pydantic's")
    return True, None if choice[keys[0]] is True or choice[keys[0]] is ... else choice[keys[0]]


def _json_key(key: Any) -> str:
    if is_instance(key, list):
        unsupported("a tuple as a key in pydantic's JSON")
    return str(key).lower() if type_of(key) is bool else str(key)


def inferred(value: Any, options: Options) -> Any:
    """Dump a value by its own class."""
    cls = type_of(value)
    if value is None or cls in (bool, int, str, float):
        return value
    if hasattr(cls, "__pydantic_fields__"):
        return options.record(value, load_model("pydantic._classes").plan_of(cls))
    if is_instance(value, dict):
        return options.mapping(value, _ANY, _ANY)
    if is_instance(value, (list, tuple, set, frozenset)):
        return options.sequence(value, lambda index: _ANY)
    if hasattr(cls, "__dataclass_fields__"):
        names = [field.name for field in load_model("dataclasses").fields(value)]
        return options.mapping({name: getattr(value, name) for name in names}, _ANY, _ANY)
    if hasattr(cls, "__next__") or cls.__name__ == "deque":
        unsupported(f"pydantic's dump of a {cls.__name__}")
    return _for_json(value, options) if options.mode == "json" else value


def _for_json(value: Any, options: Options) -> Any:
    cls = type_of(value)
    if is_enum(value):
        return inferred(value.value, options)
    if is_instance(value, (int, str, float)):
        return exact(value)
    if is_instance(value, bytes) and value.isascii():
        return value.decode()
    if cls.__module__ == "datetime" and cls.__name__ != "timedelta":
        text = value.isoformat()
        return text.removesuffix("+00:00") + "Z" if text.endswith("+00:00") else text
    if is_decimal(value) or cls.__module__.partition(".")[0] in ("uuid", "pathlib") or cls.__name__ == "SecretStr":
        return str(value)
    unsupported(f"pydantic's JSON for a {cls.__name__}")


def to_json(data: Any, indent: int | None, ensure_ascii: bool = False) -> str:
    separators = (",", ":" if indent is None else ": ")
    return json.dumps(_plain(data), indent=indent, separators=separators, ensure_ascii=ensure_ascii)


def _plain(data: Any) -> Any:
    if type_of(data) is float:
        if isfinite(data) and data != 0 and abs(data) < 1e-4:
            unsupported("pydantic's JSON for so small a float")
        return data if isfinite(data) else None
    if type_of(data) is dict:
        return {key: _plain(item) for key, item in data.items()}
    return [_plain(item) for item in data] if type_of(data) is list else data
