"""Schemas that call a function of the user's, or that check a constraint on whatever another gives."""

from typing import Any

from _prim import get_attribute, is_instance

from ...product._contracts.shapes import shape_of
from ._errors import Invalid, ValidationError, problems_of, refuse, vague
from ._scalars import Str
from ._schema import BOUNDS, LENGTHS, Missing, Run, Schema, check_bound


class ValidationInfo:
    def __init__(self, run: Run) -> None:
        self.data = run.data
        self.field_name = run.field_name
        self.context = run.context
        self.mode = "json" if run.is_json else "python"

    def __class_getitem__(cls, item: object) -> Any:
        return cls

    @property
    def config(self) -> Any:
        return Missing("`ValidationInfo.config`").give_up()


class ValidatorFunctionWrapHandler:
    def __init__(self, inner: Schema, run: Run) -> None:
        self._inner = inner
        self._run = run

    def __class_getitem__(cls, item: object) -> Any:
        return cls

    def __call__(self, input_value: Any, /) -> Any:
        try:
            return self._inner.validate(input_value, self._run)
        except Invalid as invalid:
            problems = invalid.problems
        raise ValidationError("ValidatorCallable", problems)


ModelWrapValidatorHandler = ValidatorFunctionWrapHandler


def count_required(function: Any) -> int:
    """Count the positional parameters that have no default. The first always counts."""
    shape = shape_of(function)
    return len([name for position, name in enumerate(shape.positional) if not position or name not in shape.defaults])


def guarded(given: Any, function: Any, *arguments: Any) -> Any:
    """Call a function that may reject `given`."""
    try:
        return function(*arguments)
    except (ValueError, AssertionError) as error:
        problems = problems_of(error, given)
    raise Invalid(problems)


class Around(Schema):
    def __init__(self, inner: Schema) -> None:
        self.inner = inner

    def dump(self, value: Any, options: Any) -> Any:
        return self.inner.dump(value, options)

    def holds(self, value: Any) -> bool:
        return self.inner.holds(value)


class Validated(Around):
    """`mode` is `before`, `after`, `wrap` or `plain`."""

    def __init__(self, inner: Schema, mode: str, function: Any) -> None:
        self.inner = inner
        self.mode = mode
        self.function = function
        self.takes_info = count_required(function) == (3 if mode == "wrap" else 2)

    @property
    def label(self) -> str:
        name = get_attribute(self.function, "__name__", "")
        inner = f", {self.inner.label}" if self.mode in ("before", "after") else ""
        return f"function-{self.mode}[{name}(){inner}]"

    def constrained(self, name: str, limit: Any) -> Schema:
        if name in ("strict", "discriminator") and self.mode != "plain":
            return self.changed(inner=self.inner.constrained(name, limit))
        return checked(self, name, limit)

    def validate(self, value: Any, run: Run) -> Any:
        arguments = [self.inner.validate(value, run) if self.mode == "after" else value]
        if self.mode == "wrap":
            arguments.append(ValidatorFunctionWrapHandler(self.inner, run))
        if self.takes_info:
            arguments.append(ValidationInfo(run))
        result = guarded(value, self.function, *arguments)
        return self.inner.validate(result, run) if self.mode == "before" else result


class Checked(Around):
    def __init__(self, inner: Schema, name: str, limit: Any) -> None:
        self.inner = inner
        self.name = name
        self.limit = limit

    @property
    def label(self) -> str:
        return vague("a union with a constraint on a function's result")

    def validate(self, value: Any, run: Run) -> Any:
        result, name, limit = self.inner.validate(value, run), self.name, self.limit
        if name in BOUNDS:
            check_bound(name, limit, result, value)
        elif name not in LENGTHS:
            return Str({}).constrained(name, limit).validate(result, run)
        elif len(result) < limit if name == "min_length" else len(result) > limit:
            context = {"field_type": "Value", name: limit, "actual_length": len(result)}
            refuse("too_short" if name == "min_length" else "too_long", value, context)
        return result


def checked(inner: Schema, name: str, limit: Any) -> Schema:
    if name in (*BOUNDS, *LENGTHS, "pattern", "strip_whitespace", "to_lower", "to_upper"):
        return Checked(inner, name, limit)
    return Missing(f"constraint `{name}` on this type")


class Serialized(Around):
    """`function` takes the value. It is the model's method if `takes_model`."""

    def __init__(self, inner: Schema, function: Any, when_used: str, takes_model: bool) -> None:
        self.inner = inner
        self.function = function
        self.when_used = when_used
        self.takes_model = takes_model

    @property
    def label(self) -> str:
        return self.inner.label

    def constrained(self, name: str, limit: Any) -> Schema:
        return self.changed(inner=self.inner.constrained(name, limit))

    def validate(self, value: Any, run: Run) -> Any:
        return self.inner.validate(value, run)

    def dump(self, value: Any, options: Any) -> Any:
        is_skipped = value is None and self.when_used.endswith("unless-none")
        if is_skipped or (self.when_used.startswith("json") and options.mode != "json"):
            return self.inner.dump(value, options)
        arguments = [options.model, value] if self.takes_model else [value]
        return Schema().dump(serialized(self.function, arguments, options), options)


def serialized(function: Any, arguments: list[Any], options: Any) -> Any:
    try:
        return function(*arguments, *([options] if count_required(function) > len(arguments) else []))
    except Exception:
        return Missing("report of a serializer that raises").give_up()


def takes_any_input(schema: Schema) -> bool:
    """Tell whether a function of the user's sees a value before its type is checked."""
    if is_instance(schema, Validated) and schema.mode != "after":  # type: ignore[attr-defined]
        return True
    parts: list[Any] = [*getattr(schema, "parts", ()), *getattr(schema, "members", ()), getattr(schema, "inner", None)]
    return any([is_instance(part, Schema) and takes_any_input(part) for part in parts])
