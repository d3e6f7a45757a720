"""Literals, enums and unions."""

from collections.abc import Mapping
from typing import Any

from _prim import MISSING, exact, get_slot, is_instance, type_of, unsupported

from ._containers import step_for
from ._errors import Invalid, Problem, refuse
from ._scalars import Float, Int, Str, utf8
from ._schema import EXACT, LAX, Config, Missing, Run, Schema


def _expected(values: Any) -> dict[str, str]:
    shown = [repr(value) for value in values]
    return {"expected": shown[0] if len(shown) == 1 else f"{', '.join(shown[:-1])} or {shown[-1]}"}


def _find(options: Any, value: Any) -> Any:
    """Give the position of the option that equals a value, preferring one of its very class."""
    if type_of(value) is str and any([type_of(option) is str for option in options]):
        utf8(value, value)
    for is_exact in (True, False):
        for position, option in enumerate(options):
            if (type_of(option) is type_of(value)) == is_exact and option == value:
                return position
    return None


class Literal(Schema):
    def __init__(self, values: tuple[Any, ...]) -> None:
        self.values = values
        self.label = f"literal[{','.join([repr(value) for value in values])}]"

    def validate(self, value: Any, run: Run) -> Any:
        position = _find(self.values, value)
        return refuse("literal_error", value, _expected(self.values)) if position is None else self.values[position]


class Member(Schema):
    def __init__(self, config: Config, cls: Any) -> None:
        self.rules = {"strict": config.get("strict", False)}
        self.cls = cls
        self.gives_value = config.get("use_enum_values", False)
        self.members = list(cls.__members__.values())
        bases = [(base, schema) for base, schema in ((int, Int), (str, Str), (float, Float)) if issubclass(cls, base)]
        self.base = bases[0][1]({}) if bases else None
        self.label = f"{bases[0][0].__name__ + '-' if bases else ''}enum[{cls.__name__}]"
        if self.gives_value:
            self.label = f"function-after[operator.attrgetter('value')(), {self.label}]"

    def validate(self, value: Any, run: Run) -> Any:
        member = value if is_instance(value, self.cls) else self._look_up(value, run)
        return member.value if self.gives_value else member

    def _look_up(self, value: Any, run: Run) -> Any:
        self.coerce(run, "is_instance_of", value, {"class": self.cls.__qualname__})
        values = [member.value for member in self.members]
        if self.base.__class__ is Str and type_of(value) is str:
            utf8(value, value)
        try:
            is_other_member = self.base.__class__ is Str and not is_instance(value, (str, bytes, bytearray))
            key = value if self.base is None or is_other_member else self.base.validate(value, Run())
            position = _find(values, key)
        except Invalid:
            position = None
        if position is not None:
            return self.members[position]
        try:
            # The class may have a `_missing_`, as a Flag has.
            member = self.cls._missing_(value)
        except Exception:
            member = None
        return member if is_instance(member, self.cls) else refuse("enum", value, _expected(values))


class Nullable(Schema):
    def __init__(self, inner: Schema) -> None:
        self.inner = inner

    @property
    def label(self) -> str:
        return f"nullable[{self.inner.label}]"

    def validate(self, value: Any, run: Run) -> Any:
        if get_slot(value, ".cut", None) is not None and type_of(self.inner) is Missing:
            return self.inner.validate(value, run)
        return None if value is None else self.inner.validate(value, run)

    def dump(self, value: Any, options: Any) -> Any:
        return None if value is None else self.inner.dump(value, options)

    def constrained(self, name: str, limit: Any) -> Schema:
        return Nullable(self.inner.constrained(name, limit))


class Union(Schema):
    accepts = ("union_mode",)

    def __init__(self, members: list[Schema]) -> None:
        self.members = members

    @property
    def label(self) -> str:
        return f"union[{','.join([member.label for member in self.members])}]"

    def constrained(self, name: str, limit: Any) -> Schema:
        if name == "strict":
            return Missing("`strict` on a union")
        return Tagged(self.members, limit) if name == "discriminator" else super().constrained(name, limit)

    def validate(self, value: Any, run: Run) -> Any:
        """The member that sets the most fields wins, then the one that fits best, then the first."""
        outer_fit, outer_count = run.fit, run.fields_set
        is_smart = self.rules.get("union_mode", "smart") == "smart"
        best, best_fit, best_count = None, -1, None
        problems: list[Problem] = []
        for member in self.members:
            run.fit, run.fields_set = EXACT, None
            try:
                result = member.validate(value, run)
            except Invalid as invalid:
                problems += invalid.under(member.label)
                continue
            count = run.fields_set
            is_final = not is_smart or (run.fit == EXACT and count is None)
            is_counted = count is not None and best_count is not None and count != best_count
            if is_final or (count > best_count if is_counted else run.fit > best_fit):  # type: ignore[operator]
                best, best_fit, best_count = result, run.fit, count
            if is_final:
                break
        run.fit, run.fields_set = outer_fit, outer_count
        if best_fit < LAX:
            raise Invalid(problems)
        run.loosen(best_fit)
        run.fields_set = outer_count if best_count is None else (outer_count or 0) + best_count
        return best

    def dump(self, value: Any, options: Any) -> Any:
        holders = [member for member in self.members if member.holds(value)]
        holders = [member for member in holders if getattr(member, "cls", None) is type_of(value)] or holders
        if any([type_of(member).__name__ == "Serialized" for member in self.members]):
            unsupported("a serializer of pydantic's inside a union")
        return holders[0].dump(value, options) if len(holders) == 1 else super().dump(value, options)


class Tagged(Union):
    """A union of models, each of which has a `Literal` for one field."""

    def __init__(self, members: list[Schema], name: Any) -> None:
        self.members = members
        self.name = name

    @property
    def label(self) -> str:
        return f"tagged-union[{','.join([member.label for member in self.members])}]"

    def _choices(self) -> list[tuple[Any, Schema]]:
        choices = []
        for member in self.members:
            is_model = is_instance(self.name, str) and hasattr(member, "plan")
            fields = [field for field in member.plan().fields if field.name == self.name] if is_model else []  # type: ignore[attr-defined]
            if not fields or not is_instance(fields[0].schema, Literal) or fields[0].paths != [(self.name,)]:
                unsupported("such a discriminator of pydantic's")
            choices += [(tag, member) for tag in fields[0].schema.values]
        return choices

    def validate(self, value: Any, run: Run) -> Any:
        choices, context = self._choices(), {"discriminator": repr(self.name)}
        if isinstance(value, Mapping):
            tag = value[self.name] if self.name in value else MISSING
        elif type_of(value).__module__ in ("builtins", "datetime", "collections"):
            refuse("dict_type" if run.is_json else "model_attributes_type", value)
        else:
            tag = getattr(value, self.name, MISSING)
        if tag is MISSING:
            refuse("union_tag_not_found", value, context)
        for known, member in choices:
            if known == tag:
                try:
                    return member.validate(value, run)
                except Invalid as invalid:
                    raise Invalid(invalid.under(step_for(exact(tag))))
        expected = ", ".join([repr(known) for known, _ in choices])
        refuse("union_tag_invalid", value, context | {"tag": str(tag), "expected_tags": expected})
