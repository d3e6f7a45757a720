"""The job of `tests`: call a function, and in a replay write down what a test may expect of that call."""

from typing import Any

from _prim import function_info, host, is_instance, load_model, type_of

from .draws import is_replay
from .function import contracts_of
from .snapshots import fields_of, is_record
from .spelling import spell, spell_class
from .targets import load_target

_DEEPEST = 3


def run() -> None:
    target = load_target(host.file(), host.function())
    call = target.any_call()
    if host.only_draws():
        return
    for contract in contracts_of(target):
        contract.is_entry = True
    call.announce(needs_result=True)
    if not is_replay():
        call.run()
        return
    returns = function_info(target.function)["annotations"].get("return", ...) if target.function else ...
    host.tell_module(target.names["__name__"], list(target.names), returns is None or returns == "None")
    try:
        result = call.run()
    except BaseException as error:
        cls = next(base for base in type_of(error).__mro__ if "<locals>" not in base.__qualname__)
        host.tell_raises(spell_class(cls))
        raise
    host.tell_returns(_expectations("\0", result, 0))


def _is_literal(value: Any) -> bool:
    """Tell whether the value's spelling is equal to it."""
    cls = type_of(value)
    if cls in (list, tuple, set, frozenset):
        return all(_is_literal(item) for item in value)
    if cls is dict:
        return all(_is_literal(key) and _is_literal(item) for key, item in value.items())
    if cls in (float, complex):
        return bool(value == value)
    is_named = is_instance(value, type) or hasattr(cls, "__members__")
    if is_named:
        return "<locals>" not in spell(value)
    return value is None or cls in (bool, int, str, bytes, bytearray, range)


def _expectations(subject: str, value: Any, depth: int) -> list[str]:
    """List conditions that hold of `subject`, an expression for the value. A NUL in it stands for the call."""
    cls = type_of(value)
    if value is None or cls is bool:
        return [f"{subject} is {value}"]
    if cls is float and value != value:
        return [f"math.isnan({subject})"]
    if _is_literal(value):
        return [f"{subject} == {spell(value)}"]
    if cls.__module__ in ("datetime", "decimal", "fractions"):
        return [f"repr({subject}) == {repr(value)!r}"]
    conditions = [f"type({subject}).__name__ == {cls.__name__!r}"]
    parts: list[tuple[str, Any]] = []
    array = load_model("_inputs.numpy").state(value) if cls.__module__ == "numpy" else None
    if array is not None:
        conditions += [f"{subject}.dtype.name == {array[0]!r}", f"{subject}.shape == {array[1]}"]
        parts = [(f"{subject}.ravel().tolist()", array[2])]
    elif is_instance(value, dict) and all(_is_literal(key) for key in value):
        conditions.append(f"len({subject}) == {len(value)}")
        parts = [(f"{subject}[{spell(key)}]", item) for key, item in value.items()]
    elif is_instance(value, (list, tuple)) or cls.__name__ == "deque":
        conditions.append(f"len({subject}) == {len(value)}")
        parts = [(f"{subject}[{index}]", item) for index, item in enumerate(value)]
    elif is_instance(value, (set, frozenset, dict)):
        conditions.append(f"len({subject}) == {len(value)}")
    elif is_record(value) and not is_instance(value, BaseException):
        parts = [(f"{subject}.{name}", item) for name, item in fields_of(value).items() if not name.startswith("_")]
    for part, item in parts if depth < _DEEPEST else []:
        conditions += _expectations(part, item, depth + 1)
    return conditions
