"""What validation reports. Inside the model a failure is an `Invalid`, which the user's code never sees."""

from typing import Any, NoReturn

from _prim import is_instance, is_symbolic_run, lazy, load_model, type_of, unsupported

from .._unmodelled import leave_out

__name__ = "pydantic_core._pydantic_core"

_VALID = "Input should be a valid "
_MESSAGES = {
    "assertion_error": "Assertion failed, {error}",
    "bool_parsing": _VALID + "boolean, unable to interpret input",
    "bool_type": _VALID + "boolean",
    "bytes_too_long": "Data should have at most {max_length} byte{s}",
    "bytes_too_short": "Data should have at least {min_length} byte{s}",
    "bytes_type": _VALID + "bytes",
    "callable_type": "Input should be callable",
    "dataclass_exact_type": "Input should be an instance of {class_name}",
    "dataclass_type": "Input should be a dictionary or an instance of {class_name}",
    "date_from_datetime_inexact": "Datetimes provided to dates should have zero time - e.g. be exact dates",
    "date_from_datetime_parsing": _VALID + "date or datetime, {error}",
    "date_type": _VALID + "date",
    "datetime_from_date_parsing": _VALID + "datetime or date, {error}",
    "datetime_type": _VALID + "datetime",
    "decimal_max_digits": "Decimal input should have no more than {max_digits} digit{s} in total",
    "decimal_max_places": "Decimal input should have no more than {decimal_places} decimal place{s}",
    "decimal_parsing": _VALID + "decimal",
    "decimal_type": "Decimal input should be an integer, float, string or Decimal object",
    "decimal_whole_digits": "Decimal input should have no more than {whole_digits} digit{s} before the decimal point",
    "default_factory_not_called": "The default factory uses validated data, but at least one validation error occurred",
    "dict_type": _VALID + "dictionary",
    "enum": "Input should be {expected}",
    "extra_forbidden": "Extra inputs are not permitted",
    "finite_number": "Input should be a finite number",
    "float_parsing": _VALID + "number, unable to parse string as a number",
    "float_type": _VALID + "number",
    "frozen_field": "Field is frozen",
    "frozen_instance": "Instance is frozen",
    "frozen_set_type": _VALID + "frozenset",
    "greater_than": "Input should be greater than {gt}",
    "greater_than_equal": "Input should be greater than or equal to {ge}",
    "int_from_float": _VALID + "integer, got a number with a fractional part",
    "int_parsing": _VALID + "integer, unable to parse string as an integer",
    "int_parsing_size": "Unable to parse input string as an integer, exceeded maximum size",
    "int_type": _VALID + "integer",
    "invalid_key": "Keys should be strings",
    "is_instance_of": "Input should be an instance of {class}",
    "is_subclass_of": "Input should be a subclass of {class}",
    "json_invalid": "Invalid JSON: {error}",
    "json_type": "JSON input should be string, bytes or bytearray",
    "less_than": "Input should be less than {lt}",
    "less_than_equal": "Input should be less than or equal to {le}",
    "list_type": _VALID + "list",
    "literal_error": "Input should be {expected}",
    "missing": "Field required",
    "model_attributes_type": _VALID + "dictionary or object to extract fields from",
    "model_type": _VALID + "dictionary or instance of {class_name}",
    "multiple_of": "Input should be a multiple of {multiple_of}",
    "no_such_attribute": "Object has no attribute '{attribute}'",
    "none_required": "Input should be None",
    "sequence_str": "'{type_name}' instances are not allowed as a Sequence value",
    "set_item_not_hashable": "Set items should be hashable",
    "set_type": _VALID + "set",
    "string_pattern_mismatch": "String should match pattern '{pattern}'",
    "string_too_long": "String should have at most {max_length} character{s}",
    "string_too_short": "String should have at least {min_length} character{s}",
    "string_type": _VALID + "string",
    "string_unicode": _VALID + "string, unable to parse raw data as a unicode string",
    "time_delta_type": _VALID + "timedelta",
    "time_type": _VALID + "time",
    "timezone_aware": "Input should have timezone info",
    "timezone_naive": "Input should not have timezone info",
    "too_long": "{field_type} should have at most {max_length} item{s} after validation, not {actual_length}",
    "too_short": "{field_type} should have at least {min_length} item{s} after validation, not {actual_length}",
    "tuple_type": _VALID + "tuple",
    "union_tag_invalid": "Input tag '{tag}' found using {discriminator} does not match any of the expected tags: "
    "{expected_tags}",
    "union_tag_not_found": "Unable to extract tag using discriminator {discriminator}",
    "uuid_parsing": _VALID + "UUID, {error}",
    "uuid_type": "UUID input should be a string, bytes or UUID object",
    "uuid_version": "UUID version {expected_version} expected",
    "value_error": "Value error, {error}",
}
_JSON_MESSAGES = {
    **dict.fromkeys(
        ["dataclass_type", "dict_type", "model_attributes_type", "model_type"], "Input should be an object"
    ),
    **dict.fromkeys(["frozen_set_type", "list_type", "set_type", "tuple_type"], _VALID + "array"),
    "none_required": "Input should be null",
    "time_delta_type": _VALID + "duration",
}
_COUNTS = ("min_length", "max_length", "max_digits", "decimal_places", "whole_digits")


class PydanticUndefinedType:
    def __repr__(self) -> str:
        return "PydanticUndefined"

    def __deepcopy__(self, memo: object = None) -> Any:
        return self

    __copy__ = __deepcopy__


PydanticUndefined: Any = PydanticUndefinedType()


class PydanticUserError(RuntimeError):
    __module__ = "pydantic.errors"


class PydanticCustomError(ValueError):
    def __init__(self, error_type: str, message_template: str, context: Any = None, /) -> None:
        self.type, self.message_template, self.context = error_type, message_template, context

    def message(self) -> str:
        text = self.message_template
        for key, value in (self.context or {}).items():
            text = text.replace("{" + key + "}", str(value))
        return text

    __str__ = message


class Problem:
    """One line of a report. `text` is its message, and `has_page` whether pydantic's manual explains it."""

    def __init__(self, kind: str, given: Any, context: Any, text: str, json_text: str, has_page: bool) -> None:
        self.kind = kind
        self.given = given
        self.context = context
        self.text = text
        self.json_text = json_text
        self.has_page = has_page
        self.location: tuple[Any, ...] = ()


class Invalid(BaseException):
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems

    def under(self, *steps: Any) -> list[Problem]:
        for found in self.problems:
            found.location = (*steps, *found.location)
        return self.problems


def problem(kind: str, given: Any, context: dict[str, Any] | None = None) -> Problem:
    text = _MESSAGES[kind]
    if context is not None:
        counts = [value for key, value in context.items() if key in _COUNTS]
        words = {key: _word(key, value) for key, value in context.items() if "{" + key + "}" in text}
        text = lazy(_fill, text.replace("{s}", "" if counts == [1] else "s"), tuple(words), tuple(words.values()))
    return Problem(kind, given, context, text, _JSON_MESSAGES.get(kind, text), kind != "sequence_str")


def _word(key: str, value: Any) -> str:
    if type_of(value) is float:
        return lazy(lambda number: str(int(number)) if number.is_integer() else repr(number), value)
    return "more" if value is None and key == "actual_length" else str(value)


def _fill(template: str, keys: tuple[str, ...], words: tuple[str, ...]) -> str:
    return template.format(**dict(zip(keys, words)))


def refuse(kind: str, given: Any, context: dict[str, Any] | None = None) -> NoReturn:
    raise Invalid([problem(kind, given, context)])


def vague(what: str) -> str:
    """Stand for the wording of a parser that is not modelled. Only a replay, which prints it, gets a text."""
    return lazy(lambda: unsupported(f"the wording of pydantic's error for {what}")) if is_symbolic_run() else what


def problems_of(error: Exception, given: Any) -> list[Problem]:
    """Read the exception by which a validator of the user's rejects a value."""
    if is_instance(error, ValidationError):
        return [_copy(found) for found in error._problems]  # type: ignore[attr-defined]
    if is_instance(error, PydanticCustomError):
        return [Problem(error.type, given, error.context, str(error), str(error), False)]  # type: ignore[attr-defined]
    return [problem("value_error" if is_instance(error, ValueError) else "assertion_error", given, {"error": error})]


def _copy(found: Problem) -> Problem:
    twin = Problem(found.kind, found.given, found.context, found.text, found.json_text, found.has_page)
    twin.location = found.location
    return twin


class ValidationError(ValueError):
    def __init__(self, title: str, problems: list[Problem], is_json: bool = False, hides_input: bool = False) -> None:
        super().__init__()
        self.title = title
        self._problems = problems
        self._is_json = is_json
        self._hides_input = hides_input

    def error_count(self) -> int:
        return len(self._problems)

    def errors(self, *, include_url: bool = True, include_context: bool = True, include_input: bool = True) -> Any:
        listed = []
        for found in self._problems:
            entry: dict[str, Any] = {"type": found.kind, "loc": found.location, "msg": self._message(found)}
            if include_input:
                entry["input"] = found.given
            if include_context and found.context is not None:
                entry["ctx"] = dict(found.context)
            if include_url and found.has_page:
                entry["url"] = _page(found)
            listed.append(entry)
        return listed

    def json(self, *, indent: int | None = None, **options: bool) -> str:
        dumping = load_model("pydantic._dumping")
        entries = self.errors(**options)
        for context in [entry["ctx"] for entry in entries if is_instance(entry.get("ctx", {}).get("error"), Exception)]:
            context["error"] = str(context["error"])
        return dumping.to_json(dumping.inferred(entries, dumping.Options(mode="json")), indent)

    def _message(self, found: Problem) -> str:
        return found.json_text if self._is_json else found.text

    def __str__(self) -> str:
        lines = []
        for found in self._problems:
            place = tuple([str(step) for step in found.location])
            given = None if self._hides_input else (repr(found.given), type_of(found.given).__qualname__)
            lines.append(lazy(_line, place, self._message(found), found.kind, given, _page(found) * found.has_page))
        return lazy(_report, self.title, tuple(lines))

    __repr__ = __str__


leave_out(ValidationError, "from_exception_data")


def _page(found: Problem) -> str:
    return "https://errors.pydantic.dev/2.14/v/" + found.kind


def _line(place: tuple[str, ...], message: str, kind: str, given: tuple[str, str] | None, page: str) -> str:
    heading = ".".join([f"`{step}`" if "." in step else step for step in place]) + "\n" if place else ""
    details = ""
    if given is not None:
        shown = given[0] if len(given[0]) <= 50 else given[0][:25] + "..." + given[0][-24:]
        details = f", input_value={shown}, input_type={given[1]}"
    return f"{heading}  {message} [type={kind}{details}]" + (
        f"\n    For further information visit {page}" if page else ""
    )


def _report(title: str, lines: tuple[str, ...]) -> str:
    return "\n".join([f"{len(lines)} validation error{'' if len(lines) == 1 else 's'} for {title}", *lines])
