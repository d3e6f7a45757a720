"""A schema validates and dumps the values of one type. `_compiling` makes it from an annotation."""

from typing import Any, NoReturn

from _prim import get_slot, is_instance, load_model, new_object, type_of, unsupported

from ._errors import Invalid, Problem, ValidationError, refuse

# How closely a value fits a type. A union takes the member that it fits best.
LAX, STRICT, EXACT = 0, 1, 2

type Config = dict[str, Any]

_ORDERINGS = {"le": "less_than_equal", "lt": "less_than", "ge": "greater_than_equal", "gt": "greater_than"}
BOUNDS = ("multiple_of", *_ORDERINGS)
LENGTHS = ("min_length", "max_length")


class Run:
    """One call of a validator. With `is_building`, it makes an input, and so only has to say whether it is valid."""

    def __init__(self, *, strict: bool | None = None, context: Any = None, **options: Any) -> None:
        self.strict = strict
        self.context = context
        self.from_attributes = options.pop("from_attributes", None)
        self.by_alias = options.pop("by_alias", None)
        self.by_name = options.pop("by_name", None)
        self.extra = options.pop("extra", None)
        for name in options:
            unsupported(f"pydantic's option `{name}`")
        self.is_json = self.is_building = False
        self.fit = EXACT
        self.fields_set: int | None = None
        self.instance: Any = None
        """The model that `__init__` is to fill."""
        self.data: Any = None
        self.field_name: str | None = None

    def loosen(self, fit: int) -> None:
        self.fit = min(self.fit, fit)

    def collect(self, problems: list[Problem], found: list[Problem]) -> None:
        if self.is_building:
            raise Invalid(found)
        problems += found


class Schema:
    """`rules` are the constraints, of which the class takes those in `accepts`. `label` names it in errors."""

    label = "any"
    accepts: tuple[str, ...] = ()
    rules: dict[str, Any] = {}

    def validate(self, value: Any, run: Run) -> Any:
        run.loosen(STRICT)
        return value

    def dump(self, value: Any, options: Any) -> Any:
        return load_model("pydantic._dumping").inferred(value, options)

    def holds(self, value: Any) -> bool:
        """Tell whether a member of a union is the one that has to dump a value."""
        return False

    def constrained(self, name: str, limit: Any) -> "Schema":
        if name not in self.accepts and name != "strict":
            return load_model("pydantic._functions").checked(self, name, limit)
        return self.changed(rules=self.rules | {name: limit})

    def changed(self, **attributes: Any) -> Any:
        twin = new_object(type_of(self))
        vars(twin).update(vars(self) | attributes)
        return twin

    def is_strict(self, run: Run) -> bool:
        is_strict = self.rules.get("strict", False) if run.strict is None else run.strict
        return bool(is_strict)

    def coerce(self, run: Run, kind: str, value: Any, context: dict[str, Any] | None = None) -> None:
        """Allow a conversion that strict mode refuses."""
        if self.is_strict(run):
            if run.is_json and is_instance(value, (str, list)) and kind[:3] not in ("int", "flo", "boo", "str", "dic"):
                unsupported("pydantic's strict mode on JSON, for a type that JSON does not have")
            refuse(kind, value, context)
        run.loosen(LAX)

    def check_bounds(self, number: Any, given: Any) -> None:
        for name in BOUNDS:
            if name in self.rules:
                check_bound(name, self.rules[name], number, given)


def check_bound(name: str, limit: Any, number: Any, given: Any) -> None:
    if name == "multiple_of":
        holds = _is_multiple(number, limit)
    elif name in ("le", "lt"):
        holds = number <= limit if name == "le" else number < limit
    else:
        holds = number >= limit if name == "ge" else number > limit
    if not holds:
        shown = limit.isoformat() if type_of(limit).__name__ in ("date", "datetime", "time") else limit
        refuse(_ORDERINGS.get(name, name), given, {name: shown})


def _is_multiple(number: Any, step: Any) -> bool:
    if type_of(number) is not float:
        return bool(number % step == 0)
    quotient = number / step
    if abs(quotient) == float("inf") or quotient != quotient:
        return True
    return bool(abs(number - float(round(quotient)) * step) <= 1e-9)


class Missing(Schema):
    """Stands for what the model lacks. Where an input can do without it, `sample` is a valid value, as source."""

    def __init__(self, what: str, sample: str | None = None) -> None:
        self.what = what
        self.sample = sample

    def validate(self, value: Any, run: Run) -> Any:
        return value if self.sample is not None and get_slot(value, ".cut", None) is not None else self.give_up()

    def dump(self, value: Any, options: Any) -> NoReturn:
        self.give_up()

    def constrained(self, name: str, limit: Any) -> Schema:
        return Missing(self.what)

    def give_up(self) -> NoReturn:
        unsupported(f"pydantic's {self.what}")


def validated(schema: Schema, value: Any, run: Run, title: str, config: Config) -> Any:
    try:
        return schema.validate(value, run)
    except Invalid as invalid:
        problems = invalid.problems
    raise ValidationError(title, problems, run.is_json, config.get("hide_input_in_errors", False))
