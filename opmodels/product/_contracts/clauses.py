"""One condition of a contract, and the ways to build one from a function or from source text."""

from collections.abc import Callable
from typing import Any, NoReturn

from _prim import compile_text, function_info, host, is_instance, type_of, unsupported

from ...models.copy import deepcopy

type Names = dict[str, Any]


class Clause:
    """`condition` takes the parameters by name, with the result and the captured values for a postcondition.

    The result is `__result__`, and also each of `result_names`. `captures` are evaluated on entry. `error` makes the
    exception from a message and those names.
    """

    def __init__(
        self,
        condition: Callable[[Names], object],
        origin: Any,
        error: Any,
        message: str | None = None,
        result_names: tuple[str, ...] = (),
    ) -> None:
        self.condition = condition
        self.origin = origin
        self.error = error
        self.message = message
        self.result_names = result_names
        self.captures: dict[str, Callable[[Names], object]] = {}

    def test(self, names: Names) -> object:
        for name in self.result_names:
            names = names | {name: names["__result__"]}
        return self.condition(names)

    def fail(self, blame: str, names: Names) -> NoReturn:
        text = f"{blame}: {self.message or describe(self.origin)}"
        raise self.error(text) if is_instance(self.error, type) else self.error(text, names)


class Values:
    """Names as attributes, as in `old.items`."""

    def __init__(self, names: Names) -> None:
        self.__dict__.update(names)

    def __getitem__(self, name: str) -> Any:
        return self.__dict__[name]


def malformed(problem: str) -> NoReturn:
    detail = "malformed contract: " + problem
    host.tell_contract_fault(detail)
    unsupported(detail)


def describe(origin: Any) -> str:
    if is_instance(origin, str):
        return str(origin)
    if type_of(origin).__name__ != "function":
        return "its condition"
    info = function_info(origin)
    return f"{host.source_line(info['file'], info['line'])} (line {info['line']})"


def parameter_names(function: Any) -> tuple[str, ...]:
    info = function_info(function)
    names = (*info["positional"], *info["keyword_only"], info["var_positional"], info["var_keyword"])
    return tuple([name for name in names if name is not None])


def wanted_names(predicate: Any, known: tuple[str, ...]) -> tuple[str, ...]:
    """List the parameters of a predicate that a contract supplies. It must need no others."""
    if type_of(predicate).__name__ != "function":
        malformed(f"a condition must be a function, not {type_of(predicate).__name__}")
    info = function_info(predicate)
    required = info["positional"][: len(info["positional"]) - len(info["defaults"])]
    for name in (*required, *[name for name in info["keyword_only"] if name not in info["keyword_defaults"]]):
        if name not in known:
            malformed(f"{describe(predicate)} takes `{name}`, which is none of {', '.join(known) or 'no parameters'}")
    return tuple([name for name in (*info["positional"], *info["keyword_only"]) if name in known])


def by_name(predicate: Any, known: tuple[str, ...]) -> Callable[[Names], Any]:
    wanted = wanted_names(predicate, known)
    return lambda names: predicate(**{name: names[name] for name in wanted})


def from_source(source: str, scope: Names, helpers: Names) -> Callable[[Names], Any]:
    """Compile an expression. It sees the names as globals, so that its comprehensions and lambdas do too."""
    source = f"({source}\n)"
    try:
        compile_text(source, "eval", {})
    except SyntaxError as error:
        malformed(f"`{source[1:-2].strip()}` is not an expression: {error.msg}")

    def evaluate(names: Names) -> Any:
        visible = helpers | scope | names
        return compile_text(source, "eval", visible)(visible)

    return evaluate


def clause_of_source(
    source: str, scope: Names, error: Any, helpers: Names, old: str | None = None, result_names: tuple[str, ...] = ()
) -> Clause:
    """Build a clause from an expression in which each `old(...)`, however it is spelled, is evaluated on entry."""
    remaining, inner = (source, []) if old is None else host.extract_calls(source, old, "__captured_")
    clause = Clause(from_source(remaining, scope, helpers), source, error, result_names=result_names)
    for index, expression in enumerate(inner):
        clause.captures[f"__captured_{index}"] = _copying(from_source(expression, scope, helpers))
    return clause


def _copying(evaluate: Callable[[Names], Any]) -> Callable[[Names], Any]:
    return lambda names: deepcopy(evaluate(names))


def copy_of_arguments(names: Names) -> Values:
    return Values({name: deepcopy(value) for name, value in names.items()})
