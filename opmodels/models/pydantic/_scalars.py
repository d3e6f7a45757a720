"""Numbers, strings, bytes and bools, with the conversions of lax mode."""

import re
from math import isfinite
from typing import Any

from _prim import exact, is_instance, load_model, type_of, unsupported
from _prim.text import codes_of

from ._errors import refuse
from ._schema import BOUNDS, LAX, LENGTHS, STRICT, Config, Run, Schema

WHITESPACE = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
"""Rust's, which lacks four separators that Python counts."""

_TRUE, _FALSE = ("1", "on", "t", "true", "y", "yes"), ("0", "off", "f", "false", "n", "no")
_DIGITS = r"[1-9](?:_?[0-9])*"
# Zeros in front are dropped before the sign is looked for a second time.
_INTEGER = rf"(?:[+-]?(?:0[0_]*)?(?:0|{_DIGITS})|\+?0[0_]*-_?(?:0|{_DIGITS}))(?:\.0+)?"
_MOST_DIGITS = 4300


def is_enum(value: Any) -> bool:
    return hasattr(type_of(value), "__members__")


def is_decimal(value: Any) -> bool:
    return any([base.__name__ == "Decimal" and base.__module__ == "decimal" for base in type_of(value).__mro__])


def utf8(text: str, given: Any) -> str:
    """Refuse a lone surrogate."""
    is_valid = True
    for code in codes_of(text):
        is_valid &= (code < 0xD800) | (code > 0xDFFF)
    if not is_valid:
        refuse("string_unicode", given)
    return text


def _text(value: Any, complaint: str) -> str | None:
    if is_instance(value, str):
        return utf8(exact(value), value)
    if not is_instance(value, bytes):
        return None
    try:
        return exact(value).decode()
    except UnicodeDecodeError:
        refuse(complaint, value)


def _as_float(value: Any) -> float | None:
    """Convert as C's `PyFloat_AsDouble` does."""
    if not hasattr(type_of(value), "__float__") and not hasattr(type_of(value), "__index__"):
        return None
    try:
        return float(value)
    except Exception:
        return None


def _whole(number: float, given: Any) -> int:
    if not isfinite(number):
        refuse("finite_number", given)
    if not number.is_integer():
        refuse("int_from_float", given)
    if not -(2.0**63) < number < 2.0**63:
        refuse("int_parsing_size", given)
    return int(number)


def _parse_int(text: str, given: Any) -> int:
    text = text.strip(WHITESPACE)
    if len(text) > _MOST_DIGITS:
        unsupported("pydantic's parsing of so long an integer")
    if not re.fullmatch(_INTEGER, text):
        refuse("int_parsing", given)
    number, sign, is_whole = 0, 1, True
    for code in codes_of(text):
        is_whole &= code != ord(".")
        if code == ord("-"):
            sign = -1
        if is_whole & (ord("0") <= code) & (code <= ord("9")):
            number = number * 10 + (code - ord("0"))
    return number if sign > 0 else -number


class Scalar(Schema):
    def __init__(self, config: Config) -> None:
        self.rules = {"strict": config.get("strict", False)}


class Int(Scalar):
    accepts = BOUNDS

    @property
    def label(self) -> str:
        return "constrained-int" if any([name in self.rules for name in BOUNDS]) else "int"

    def constrained(self, name: str, limit: Any) -> Schema:
        if name in BOUNDS and limit != int(limit):
            unsupported("a bound that is not whole, for an int of pydantic's")
        return super().constrained(name, int(limit) if name in BOUNDS else limit)

    def validate(self, value: Any, run: Run) -> Any:
        number = value if type_of(value) is int else self._convert(value, run)
        self.check_bounds(number, value)
        return number

    def dump(self, value: Any, options: Any) -> Any:
        return int(value) if options.mode == "json" and type_of(value) is bool else super().dump(value, options)

    def _convert(self, value: Any, run: Run) -> int:
        if is_instance(value, int) and type_of(value) is not bool:
            run.loosen(STRICT)
            return exact(value)
        self.coerce(run, "int_type", value)
        if type_of(value) is bool:
            return int(value)
        text = _text(value, "int_parsing")
        if text is not None:
            return _parse_int(text, value)
        if is_decimal(value):
            if not value.is_finite() or value != int(value):
                refuse("int_from_float" if value.is_finite() else "finite_number", value)
            return int(value)
        if type_of(value).__name__ == "Fraction":
            unsupported("pydantic's conversion of a Fraction")
        number = _as_float(value)
        if number is None and is_enum(value):
            return value.value
        return refuse("int_type", value) if number is None else _whole(number, value)


class Float(Scalar):
    accepts = (*BOUNDS, "allow_inf_nan")

    def __init__(self, config: Config) -> None:
        self.rules = {"strict": config.get("strict", False), "allow_inf_nan": config.get("allow_inf_nan", True)}

    @property
    def label(self) -> str:
        return "constrained-float" if any([name in self.rules for name in BOUNDS]) else "float"

    def constrained(self, name: str, limit: Any) -> Schema:
        return super().constrained(name, float(limit) if name in BOUNDS else limit)

    def validate(self, value: Any, run: Run) -> Any:
        number = value if type_of(value) is float else self._convert(value, run)
        if not self.rules["allow_inf_nan"] and not isfinite(number):
            refuse("finite_number", value)
        self.check_bounds(number, value)
        return number

    def dump(self, value: Any, options: Any) -> Any:
        """A default is not validated, so it is often an int."""
        return float(value) if options.is_text and is_instance(value, int) else super().dump(value, options)

    def _convert(self, value: Any, run: Run) -> float:
        if is_instance(value, (str, bytes, bool)):
            self.coerce(run, "float_type", value)
        text = _text(value, "float_parsing")
        if text is not None:
            return _parse_float(text, value)
        run.loosen(STRICT)
        number = _as_float(value)
        return refuse("float_type", value) if number is None else number


def _parse_float(text: str, given: Any) -> float:
    """Underscores may stand between any two characters, but then no space may stand around them."""
    has_underscores = "_" in text
    if has_underscores and (text[0] == "_" or text[-1] == "_" or "__" in text):
        refuse("float_parsing", given)
    text = text.replace("_", "") if has_underscores else text.strip(WHITESPACE)
    if not re.fullmatch(r"[!-~]+", text):
        refuse("float_parsing", given)
    try:
        return float(text)
    except ValueError:
        refuse("float_parsing", given)


class Bool(Scalar):
    label = "bool"

    def validate(self, value: Any, run: Run) -> Any:
        if type_of(value) is bool:
            return value
        self.coerce(run, "bool_type", value)
        text = _text(value, "bool_parsing")
        if text is not None:
            text = text.lower() if text.isascii() else ""
            return text in _TRUE or (text not in _FALSE and refuse("bool_parsing", value))
        if is_instance(value, int):
            is_small = -(2**63) <= value < 2**63
        else:
            number = _as_float(value)
            is_small = number is not None and number.is_integer() and -(2.0**63) < number < 2.0**63
        if not is_small:
            refuse("bool_type", value)
        return value == 1 or (value != 0 and refuse("bool_parsing", value))


_STRING_SETTINGS = ("strip_whitespace", "to_lower", "to_upper", *LENGTHS)


class Str(Scalar):
    accepts = (*_STRING_SETTINGS, "pattern", "coerce_numbers_to_str")

    def __init__(self, config: Config) -> None:
        self.rules = {name: config["str_" + name] for name in _STRING_SETTINGS if config.get("str_" + name)}
        self.rules |= {name: config.get(name, False) for name in ("strict", "coerce_numbers_to_str")}
        self.is_python_re = config.get("regex_engine") == "python-re"

    def _is_constrained(self) -> bool:
        return any([self.rules.get(name, False) is not False for name in (*_STRING_SETTINGS, "pattern")])

    @property
    def label(self) -> str:
        return "constrained-str" if self._is_constrained() else "str"

    def validate(self, value: Any, run: Run) -> Any:
        text = value if type_of(value) is str else self._convert(value, run)
        if not self._is_constrained():
            return text
        rules = self.rules
        text = utf8(text, value)
        text = text.strip(WHITESPACE) if rules.get("strip_whitespace") else text
        check_length(rules, len(text), "string", value)
        if "pattern" in rules and not load_model("pydantic._patterns").matches(
            rules["pattern"], text, self.is_python_re
        ):
            refuse(
                "string_pattern_mismatch", value, {"pattern": getattr(rules["pattern"], "pattern", rules["pattern"])}
            )
        return text.lower() if rules.get("to_lower") else text.upper() if rules.get("to_upper") else text

    def _convert(self, value: Any, run: Run) -> str:
        if is_instance(value, str):
            run.loosen(STRICT if self.is_strict(run) else LAX)
            return utf8(exact(value), value)
        self.coerce(run, "string_type", value)
        text = _text(bytes(value) if is_instance(value, bytearray) else value, "string_unicode")
        if text is not None:
            return text
        is_number = (is_instance(value, (int, float)) and type_of(value) is not bool) or is_decimal(value)
        if is_number and self.rules["coerce_numbers_to_str"]:
            return str(value)
        return str(value.value) if is_enum(value) else refuse("string_type", value)


def check_length(rules: dict[str, Any], length: int, kind: str, given: Any) -> None:
    if "min_length" in rules and length < rules["min_length"]:
        refuse(kind + "_too_short", given, {"min_length": rules["min_length"]})
    if "max_length" in rules and length > rules["max_length"]:
        refuse(kind + "_too_long", given, {"max_length": rules["max_length"]})


class Bytes(Scalar):
    accepts = LENGTHS

    @property
    def label(self) -> str:
        return "constrained-bytes" if any([name in self.rules for name in LENGTHS]) else "bytes"

    def validate(self, value: Any, run: Run) -> Any:
        data = value
        if not is_instance(value, bytes):
            self.coerce(run, "bytes_type", value)
            if not is_instance(value, (str, bytearray)):
                refuse("bytes_type", value)
            data = utf8(exact(value), value).encode() if is_instance(value, str) else bytes(value)
        check_length(self.rules, len(data), "bytes", value)
        return data


class Nothing(Schema):
    label = "none"

    def validate(self, value: Any, run: Run) -> None:
        if value is not None:
            refuse("none_required", value)


class InstanceOf(Schema):
    """With `is_subclass`, the value is a class."""

    def __init__(self, cls: Any, is_subclass: bool = False) -> None:
        self.cls = cls
        self.is_subclass = is_subclass
        self.label = f"is-{'subclass' if is_subclass else 'instance'}[{cls.__qualname__}]"

    def validate(self, value: Any, run: Run) -> Any:
        if not (
            is_instance(value, type) and issubclass(value, self.cls)
            if self.is_subclass
            else isinstance(value, self.cls)
        ):
            refuse("is_subclass_of" if self.is_subclass else "is_instance_of", value, {"class": self.cls.__qualname__})
        return value


class Function(Schema):
    label = "callable"

    def validate(self, value: Any, run: Run) -> Any:
        return value if callable(value) else refuse("callable_type", value)
