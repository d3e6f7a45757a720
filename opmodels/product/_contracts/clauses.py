"""One condition of a contract, and the ways to build one from a function or from source text."""

from collections.abc import Callable
from typing import Any, NoReturn

from _prim import compile_text, host, is_instance, type_of

from ...models.copy import deepcopy
from .base import Names, describe, describe_error, malformed, report, state
from .shapes import shape_of

type Condition = Callable[[Names], Any]


class _Own:
    is_evaluating = False
    """A condition may call the function that it describes, so no clause is checked while one is evaluated."""


own = _Own()


class Clause:
    """`condition` takes the parameters by name, with the result and the captured values for a postcondition.

    It reads only the names in `reads`. The result is each of `result_names`, and `captures` are evaluated on entry.
    """

    def __init__(self, condition: Condition, reads: tuple[str, ...], origin: Any, error: type[Exception]) -> None:
        self.condition = condition
        self.reads = reads
        self.origin = origin
        self.error = error
        self.message: str | None = None
        self.is_ghost = True
        self.result_names: tuple[str, ...] = ()
        self.captures: dict[str, Condition] = {}

    def test(self, names: Names) -> bool:
        return evaluate(lambda names: bool(self.condition(names)), names)

    def check(self, names: Names, blame: str) -> None:
        if not self.judge(lambda: self.test(names), blame):
            report(self.error(f"{blame}: {self.message or describe(self.origin)}"), self.is_ghost)

    def capture(self, names: Names, blame: str) -> Names:
        return {name: self.judge(lambda: evaluate(take, names), blame) for name, take in self.captures.items()}  # noqa: B023

    def judge[T](self, work: Callable[[], T], blame: str) -> T:
        """Evaluate a part of the clause. What a ghost clause raises is no exception of the program's."""
        if not self.is_ghost:
            return work()
        try:
            return work()
        except Exception as error:
            self._give_up(error, blame)

    def _give_up(self, error: Exception, blame: str) -> NoReturn:
        text = f"`{describe(self.origin)}` raises {describe_error(error)}"
        if is_instance(error, NameError):
            malformed(text)
        report(self.error(f"{blame}: {text}"), True)


def evaluate(condition: Condition, names: Names) -> Any:
    outer, own.is_evaluating = own.is_evaluating, True
    state.conditions += 1
    try:
        return condition(names)
    finally:
        own.is_evaluating = outer
        state.conditions -= 1


class Values:
    """Names as attributes, as in `old.items`."""

    def __init__(self, names: Names) -> None:
        self.__dict__.update(names)


def wanted_names(predicate: Any, known: tuple[str, ...]) -> tuple[str, ...]:
    """List the parameters of a predicate that a contract supplies. It must need no others."""
    if not callable(predicate):
        malformed(f"a condition must be a function, not {type_of(predicate).__name__}")
    shape = shape_of(predicate)
    for name in (*shape.positional, *shape.keyword_only):
        if name not in known and name not in shape.defaults:
            malformed(f"{describe(predicate)} takes `{name}`, which is none of {', '.join(known) or 'no parameters'}")
    return tuple([name for name in (*shape.positional, *shape.keyword_only) if name in known])


def clause_of_function(predicate: Any, known: tuple[str, ...], error: type[Exception]) -> Clause:
    wanted = wanted_names(predicate, known)
    return Clause(lambda names: predicate(**{name: names[name] for name in wanted}), wanted, predicate, error)


def syntax_error(source: str) -> str | None:
    try:
        compile_text(f"({source}\n)", "eval", {})
    except SyntaxError as error:
        return f"`{source.strip()}` is not an expression: {error.msg}"
    return None


def from_source(source: str, scope: Names, helpers: Names) -> Condition:
    """Compile an expression. It sees the names as globals, so that its comprehensions and lambdas do too."""
    problem = syntax_error(source)
    if problem is not None:
        malformed(problem)

    def run(names: Names) -> Any:
        visible = helpers | scope | names
        return compile_text(f"({source}\n)", "eval", visible)(visible)

    return run


def clause_of_source(
    source: str, known: tuple[str, ...], scope: Names, error: type[Exception], old: str | None = None
) -> Clause:
    """Build a clause from an expression in which each `old(...)`, however it is spelled, is evaluated on entry."""
    remaining, inner = (source, []) if old is None else host.extract_calls(source, old, "__captured_")
    clause = Clause(from_source(remaining, scope, {}), mentioned(source, known), source, error)
    for index, expression in enumerate(inner):
        clause.captures[f"__captured_{index}"] = _copying(from_source(expression, scope, {}))
    return clause


def mentioned(source: str, known: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([name for name in known if name in source])


def _copying(condition: Condition) -> Condition:
    return lambda names: deepcopy(condition(names))


def copy_of_arguments(names: Names) -> Values:
    return Values({name: deepcopy(value) for name, value in names.items()})
