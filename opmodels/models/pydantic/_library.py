"""Dates and times, decimals, UUIDs and paths. Of the texts that pydantic parses as dates, only ISO's are followed."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NoReturn

from _prim import exact, is_instance, load_model, type_of, unsupported

from ._errors import refuse, vague
from ._scalars import Scalar, is_decimal, utf8
from ._schema import BOUNDS, STRICT, Config, Missing, Run, Schema

_DAY = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
_CLOCK = r"(?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\.[0-9]{1,6})?)?(?:Z|[+-](?:[01][0-9]|2[0-3]):[0-5][0-9])?"
# Beyond this, a timestamp is read as milliseconds.
_LATEST_SECOND = 20_000_000_000
_HEX = "[0-9a-fA-F]"
_GROUPED = "-".join([f"{_HEX}{{{count}}}" for count in (8, 4, 4, 4, 12)])


def _unparsed(cls: Any) -> NoReturn:
    unsupported(f"pydantic's conversion of such a value to a {cls.__name__}")


def _moment(value: Any, cls: Any, complaint: str) -> datetime:
    """Read a timestamp or a text."""
    if type_of(value) is int and abs(value) <= _LATEST_SECOND:
        return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=value)
    if is_instance(value, (int, float, bytes)) or is_decimal(value):
        _unparsed(cls)
    if not is_instance(value, str):
        refuse(cls.__name__ + "_type", value)
    text = utf8(exact(value), value)
    if not re.match(_DAY, text):
        if re.fullmatch(r"[-+0-9.eE]*[0-9][-+0-9.eE]*", text) and not re.search(r"[0-9]-", text):
            _unparsed(cls)
        refuse(complaint, value, {"error": "input is too short" if len(text.encode()) < 10 else vague("a date")})
    if not re.fullmatch(f"{_DAY}(?:[T ]{_CLOCK})?", text) or text.startswith("0000"):
        _unparsed(cls)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        refuse(complaint, value, {"error": vague("a date")})


class _Temporal(Scalar):
    accepts = (*BOUNDS[1:], "timezone")
    cls: Any

    def validate(self, value: Any, run: Run) -> Any:
        result = value
        if not is_instance(value, self.cls) or (self.cls is date and is_instance(value, datetime)):
            kind = "time_delta_type" if self.cls is timedelta else self.cls.__name__ + "_type"
            self.coerce(run, kind, value)
            result = (
                refuse(kind, value) if type_of(value) is bool and self.cls is not timedelta else self.convert(value)
            )
        if "timezone" in self.rules and (result.tzinfo is not None) != self.rules["timezone"]:
            refuse("timezone_aware" if self.rules["timezone"] else "timezone_naive", value)
        for limit in [self.rules[name] for name in BOUNDS if name in self.rules]:
            if type_of(limit) is not self.cls or self.cls is timedelta or _is_aware(limit) or _is_aware(result):
                unsupported(f"such a bound on a {self.cls.__name__} of pydantic's")
        self.check_bounds(result, value)
        return result

    def convert(self, value: Any) -> Any:
        raise NotImplementedError


def _is_aware(value: Any) -> bool:
    return getattr(value, "tzinfo", None) is not None


class Date(_Temporal):
    label, cls = "date", date

    def convert(self, value: Any) -> Any:
        moment = value if is_instance(value, datetime) else _moment(value, date, "date_from_datetime_parsing")
        return moment.date() if moment.time() == time() else refuse("date_from_datetime_inexact", value)


class DateTime(_Temporal):
    label, cls = "datetime", datetime

    def convert(self, value: Any) -> Any:
        if is_instance(value, date):
            return datetime(value.year, value.month, value.day)
        return _moment(value, datetime, "datetime_from_date_parsing")


class Time(_Temporal):
    label, cls = "time", time

    def convert(self, value: Any) -> Any:
        if is_instance(value, str) and re.fullmatch(_CLOCK, value):
            return time.fromisoformat(value)
        is_parsed = is_instance(value, (str, bytes, int, float)) or is_decimal(value)
        return _unparsed(time) if is_parsed else refuse("time_type", value)


class TimeDelta(_Temporal):
    label, cls = "timedelta", timedelta

    def convert(self, value: Any) -> Any:
        if is_instance(value, int) and abs(value) <= _LATEST_SECOND:
            return timedelta(seconds=value)
        is_parsed = is_instance(value, (str, bytes, int, float)) or is_decimal(value)
        return _unparsed(timedelta) if is_parsed else refuse("time_delta_type", value)


class Decimal(Scalar):
    label = "decimal"
    accepts = (*BOUNDS, "allow_inf_nan", "max_digits", "decimal_places")

    def __init__(self, config: Config) -> None:
        self.rules = {"strict": config.get("strict", False), "allow_inf_nan": config.get("allow_inf_nan", False)}

    def constrained(self, name: str, limit: Any) -> Schema:
        return super().constrained(name, load_model("decimal").Decimal(str(limit)) if name in BOUNDS else limit)

    def validate(self, value: Any, run: Run) -> Any:
        number = value if is_decimal(value) else self._convert(value, run)
        counts_digits = "max_digits" in self.rules or "decimal_places" in self.rules
        if not number.is_finite():
            if counts_digits or not self.rules["allow_inf_nan"]:
                refuse("finite_number", value)
            if number.is_nan() and any([name in self.rules for name in BOUNDS]):
                unsupported("pydantic's bounds on a Decimal that is NaN")
        elif counts_digits:
            self._check_digits(number, value)
        self.check_bounds(number, value)
        return number

    def _convert(self, value: Any, run: Run) -> Any:
        self.coerce(run, "is_instance_of", value, {"class": "Decimal"})
        if is_instance(value, tuple):
            unsupported("pydantic's conversion of a tuple to a Decimal")
        if type_of(value) is bool or not is_instance(value, (str, int, float)):
            refuse("decimal_type", value)
        if run.is_json and type_of(value) is float and value.is_integer():
            unsupported("pydantic's conversion of a whole float in JSON to a Decimal")
        try:
            return load_model("decimal").Decimal(str(value) if is_instance(value, float) else value)
        except ArithmeticError:
            refuse("decimal_parsing", value)

    def _check_digits(self, number: Any, given: Any) -> None:
        """Each rule is broken only if it is both as the number is written and without its last zeros."""
        most, places = self.rules.get("max_digits"), self.rules.get("decimal_places")
        counts = [_digits(number), _digits(number.normalize())]
        if most is not None and all([digits > most for digits, _ in counts]):
            refuse("decimal_max_digits", given, {"max_digits": most})
        if places is not None and all([after > places for _, after in counts]):
            refuse("decimal_max_places", given, {"decimal_places": places})
        if most is not None and places is not None:
            whole = max(most - places, 0)
            if all([digits - after > whole for digits, after in counts]):
                refuse("decimal_whole_digits", given, {"whole_digits": whole})


def _digits(number: Any) -> tuple[int, int]:
    """Count the digits, and those after the point."""
    exponent = number.as_tuple().exponent
    length = number.adjusted() - exponent + 1
    return (length + exponent, 0) if exponent >= 0 else (max(length, -exponent), -exponent)


class Uuid(Scalar):
    label = "uuid"
    accepts = ("uuid_version",)

    def validate(self, value: Any, run: Run) -> Any:
        cls, result = __import__("uuid").UUID, value
        if not is_instance(value, cls):
            self.coerce(run, "is_instance_of", value, {"class": "UUID"})
            if is_instance(value, (bytes, bytearray)):
                _unparsed(cls)
            if not is_instance(value, str):
                refuse("uuid_type", value)
            if not re.fullmatch(rf"{_HEX}{{32}}|(?:urn:uuid:)?{_GROUPED}|\{{{_GROUPED}\}}", utf8(exact(value), value)):
                refuse("uuid_parsing", value, {"error": vague("a UUID")})
            result = cls(value)
        if "uuid_version" in self.rules and result.version != self.rules["uuid_version"]:
            refuse("uuid_version", value, {"expected_version": self.rules["uuid_version"]})
        return result


class Wrapped(Scalar):
    """A class whose instances are made from a str, such as `Path` and `SecretStr`."""

    def __init__(self, config: Config, cls: Any) -> None:
        super().__init__(config)
        self.cls = cls

    @property
    def label(self) -> str:
        return vague("a union with " + self.cls.__name__)

    def validate(self, value: Any, run: Run) -> Any:
        if is_instance(value, self.cls):
            run.loosen(STRICT)
            return value
        if type_of(value) is not str or self.is_strict(run):
            _unparsed(self.cls)
        self.coerce(run, "string_type", value)
        return self.cls(value)

    def constrained(self, name: str, limit: Any) -> Schema:
        return Missing(f"constraint `{name}` on a {self.cls.__name__}")


BY_NAME = {
    "datetime.date": Date,
    "datetime.datetime": DateTime,
    "datetime.time": Time,
    "datetime.timedelta": TimeDelta,
    "decimal.Decimal": Decimal,
    "uuid.UUID": Uuid,
}
