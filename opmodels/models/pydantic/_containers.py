"""Lists, tuples, sets and dicts. Validation makes a new one, and reports every item that is wrong."""

from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from _prim import is_instance, type_of, unsupported

from ._errors import Invalid, Problem, refuse, vague
from ._schema import LENGTHS, Config, Run, Schema

_KINDS = {
    list: ("list_type", "List"),
    tuple: ("tuple_type", "Tuple"),
    set: ("set_type", "Set"),
    frozenset: ("frozen_set_type", "Frozenset"),
    dict: ("dict_type", "Dictionary"),
}


class Container(Schema):
    accepts: tuple[str, ...] = LENGTHS

    def __init__(self, config: Config, cls: Any, parts: list[Schema]) -> None:
        self.rules = {"strict": config.get("strict", False)}
        self.cls = cls
        self.parts = parts

    @property
    def label(self) -> str:
        return f"{self.cls.__name__}[{','.join([part.label for part in self.parts])}]"

    def holds(self, value: Any) -> bool:
        return is_instance(value, self.cls)

    def items_of(self, value: Any, run: Run) -> Any:
        if not is_instance(value, self.cls):
            kind = _KINDS[self.cls][0]
            if not (run.is_json and is_instance(value, list)):
                self.coerce(run, kind, value)
            is_iterable = hasattr(type_of(value), "__iter__") or hasattr(type_of(value), "__getitem__")
            if not is_iterable or is_instance(value, (str, bytes, bytearray, dict)) or isinstance(value, Mapping):
                refuse(kind, value)
            if not is_instance(value, (list, tuple, set, frozenset, range)):
                return _drained(value)
        return value

    def too_long(self, given: Any, most: int, is_counted: bool) -> NoReturn:
        count = len(given) if is_counted and is_instance(given, (list, tuple, set, frozenset)) else None
        refuse("too_long", given, {"field_type": _KINDS[self.cls][1], "max_length": most, "actual_length": count})

    def finish(self, result: Any, given: Any, problems: list[Problem]) -> Any:
        if problems:
            raise Invalid(problems)
        if len(result) < self.rules.get("min_length", 0):
            context = {"field_type": _KINDS[self.cls][1], "min_length": self.rules["min_length"]}
            refuse("too_short", given, context | {"actual_length": len(result)})
        return result


def _drained(items: Any) -> list[Any]:
    try:
        return list(items)
    except Exception:
        unsupported("pydantic's report of an iterator that raises")


class Items(Container):
    """A list, a set, or a tuple of any length."""

    @property
    def label(self) -> str:
        return f"{self.cls.__name__}[{self.parts[0].label}{', ...' * (self.cls is tuple)}]"

    def validate(self, value: Any, run: Run) -> Any:
        most, is_set = self.rules.get("max_length"), self.cls in (set, frozenset)
        result: Any = set() if is_set else []
        problems: list[Problem] = []
        for index, item in enumerate(self.items_of(value, run)):
            try:
                _add(result, self.parts[0].validate(item, run), item)
            except Invalid as invalid:
                run.collect(problems, invalid.under(index))
            if most is not None and (index + 1 if self.cls is list else len(result)) > most:
                self.too_long(value, most, not is_set)
        return self.finish(result if self.cls in (list, set) else self.cls(result), value, problems)

    def dump(self, value: Any, options: Any) -> Any:
        if not self.holds(value):
            return super().dump(value, options)
        return options.sequence(value, lambda index: self.parts[0])


def _add(result: Any, item: Any, given: Any) -> None:
    if type_of(result) is list:
        result.append(item)
        return
    try:
        result.add(item)
    except TypeError:
        refuse("set_item_not_hashable", given)


class Positions(Container):
    accepts = ()

    @property
    def label(self) -> str:
        return f"tuple[{', '.join([part.label for part in self.parts])}]"

    def validate(self, value: Any, run: Run) -> Any:
        items = list(self.items_of(value, run))
        result: list[Any] = []
        problems: list[Problem] = []
        for index, part in enumerate(self.parts):
            try:
                result.append(part.validate(items[index], run) if index < len(items) else refuse("missing", value))
            except Invalid as invalid:
                run.collect(problems, invalid.under(index))
        if len(items) > len(self.parts):
            self.too_long(value, len(self.parts), True)
        return self.finish(tuple(result), value, problems)

    def dump(self, value: Any, options: Any) -> Any:
        if not self.holds(value) or len(value) != len(self.parts):
            return super().dump(value, options)
        return options.sequence(value, lambda index: self.parts[index])


class AnySequence(Items):
    """It keeps the class of a list or a tuple."""

    accepts = ()

    @property
    def label(self) -> str:
        return vague("a union with a Sequence")

    def holds(self, value: Any) -> bool:
        return is_instance(value, (list, tuple))

    def validate(self, value: Any, run: Run) -> Any:
        if not isinstance(value, Sequence):
            refuse("list_type", value) if run.is_json else refuse("is_instance_of", value, {"class": "Sequence"})
        if is_instance(value, (str, bytes)):
            refuse("list_type", value) if run.is_json else refuse(
                "sequence_str", value, {"type_name": type_of(value).__name__}
            )
        if type_of(value) not in (list, tuple):
            unsupported(f"pydantic's conversion of a {type_of(value).__name__} to a Sequence")
        return type_of(value)(super().validate(list(value), run))


class Entries(Container):
    def validate(self, value: Any, run: Run) -> Any:
        if not is_instance(value, dict):
            self.coerce(run, "dict_type", value)
            if not isinstance(value, Mapping):
                refuse("dict_type", value)
        result, most = {}, self.rules.get("max_length")
        problems: list[Problem] = []
        for key, item in value.items():
            pair = []
            for part, given, steps in ((self.parts[0], key, ("[key]",)), (self.parts[1], item, ())):
                try:
                    pair.append(part.validate(given, run))
                except Invalid as invalid:
                    run.collect(problems, invalid.under(step_for(key), *steps))
            if len(pair) == 2:
                result[pair[0]] = pair[1]
            if most is not None and len(result) > most:
                self.too_long(value, most, False)
        return self.finish(result, value, problems)

    def dump(self, value: Any, options: Any) -> Any:
        return options.mapping(value, *self.parts) if self.holds(value) else super().dump(value, options)


def step_for(key: Any) -> Any:
    """Name a key in the location of an error."""
    if is_instance(key, str):
        return key
    return int(key) if is_instance(key, int) and -(2**63) <= key < 2**63 else repr(key)
