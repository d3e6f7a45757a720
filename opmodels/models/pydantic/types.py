"""Types with constraints, and `SecretStr`."""

from typing import Annotated, Any

from _prim import load_model

from .._lazy import left_out
from .fields import Constraints

StringConstraints = Constraints


def Strict(strict: bool = True) -> Constraints:
    return Constraints(strict=strict)


def AllowInfNan(allow_inf_nan: bool = True) -> Constraints:
    return Constraints(allow_inf_nan=allow_inf_nan)


def _constrained(base: Any, **limits: Any) -> Any:
    return Annotated[base, Constraints(**limits)]


_SIGNS = {"Positive": "gt", "Negative": "lt", "NonNegative": "ge", "NonPositive": "le"}
_BUILTINS = {"int": int, "float": float, "str": str, "bytes": bytes, "bool": bool}
_CONTAINERS: dict[str, Any] = {"conlist": list, "conset": set, "confrozenset": frozenset}
_made: dict[str, Any] = {"FiniteFloat": _constrained(float, allow_inf_nan=False)}
for _name, _base in _BUILTINS.items():
    _made["Strict" + _name.title()] = _constrained(_base, strict=True)
    for _sign, _bound in _SIGNS.items() if _base in (int, float) else ():
        _made[_sign + _name.title()] = _constrained(_base, **{_bound: 0})


def __getattr__(name: str) -> Any:
    if name in _made:
        return _made[name]
    if name in _CONTAINERS:
        return lambda item_type, **limits: _constrained(_CONTAINERS[name][item_type], **limits)
    if name in ("conint", "confloat", "constr", "conbytes"):
        return lambda **limits: _constrained(_BUILTINS[name[3:]], **limits)
    if name in ("condate", "condecimal"):
        base = load_model("datetime").date if name == "condate" else load_model("decimal").Decimal
        return lambda **limits: _constrained(base, **limits)
    if name in ("AwareDatetime", "NaiveDatetime"):
        return _constrained(load_model("datetime").datetime, timezone=name == "AwareDatetime")
    if name == "UUID4":
        return _constrained(__import__("uuid").UUID, uuid_version=4)
    return left_out("pydantic.types", name)


class SecretStr:
    def __init__(self, secret_value: str) -> None:
        self._secret_value = secret_value

    def get_secret_value(self) -> str:
        return self._secret_value

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, SecretStr) and self._secret_value == other._secret_value

    def __hash__(self) -> int:
        return hash(self._secret_value)

    def __len__(self) -> int:
        return len(self._secret_value)

    def __str__(self) -> str:
        return "*" * 10 if self._secret_value else ""

    def __repr__(self) -> str:
        return f"SecretStr({str(self)!r})"
