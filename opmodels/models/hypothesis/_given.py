"""`given`. A call of the test draws any of its explicit examples, or any values that its strategies can give."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NoReturn

from _prim import (
    MISSING,
    draw_int,
    get_attribute,
    is_concrete,
    is_instance,
    is_symbolic_run,
    limit,
    load_model,
    may,
    restart_trace,
    set_slot,
    type_of,
)

from ...product._contracts.shapes import imitate, kind_of, shape_of
from ...product._harness.draws import shown
from ...product._harness.spelling import is_spelled, sketch, tell_argument
from ._spelling import explain
from .errors import InvalidArgument, UnsatisfiedAssumption
from .strategies._base import current, draw

_EXAMPLES = "hypothesis_explicit_examples"


def reject() -> NoReturn:
    raise UnsatisfiedAssumption


def assume(condition: object) -> bool:
    if not condition:
        raise UnsatisfiedAssumption
    return True


def is_hypothesis_test(f: object) -> bool:
    return bool(get_attribute(f, "is_hypothesis_test", False))


class example:
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if bool(args) == bool(kwargs):
            raise InvalidArgument("an example takes either positional or keyword arguments")
        self.args = args
        self.kwargs = kwargs
        self.raises: Any = ()

    def __call__(self, test: Any) -> Any:
        setattr(test, _EXAMPLES, [*get_attribute(test, _EXAMPLES, ()), self])
        return test

    def xfail(self, condition: bool = True, *, reason: str = "", raises: Any = BaseException) -> "example":
        self.raises = raises if condition else ()
        return self

    def via(self, whence: str, /) -> "example":
        return self


class Property:
    """The harness sets `listener`, which is then given a function that writes the call of the inner test."""

    def __init__(self, test: Any, positional: tuple[Any, ...], named: dict[str, Any]) -> None:
        self.test = test
        self.shape = shape_of(test)
        self.listener: Callable[[Callable[[str], str]], None] | None = None
        self.is_valid = bool(positional) != bool(named) and not self.shape.defaults
        if positional == (...,):
            positional, named = (), dict.fromkeys([*self.shape.positional, *self.shape.keyword_only], ...)
        self.is_valid = self.is_valid and len(positional) <= len(self.shape.positional)
        self.strategies = self._by_name(positional, named)

    def _by_name(self, positional: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
        """Positional arguments fill the parameters from the right. Values are drawn in the order of the parameters."""
        given = dict(zip(self.shape.positional[::-1], positional[::-1])) | named
        return {name: given[name] for name in (*self.shape.names, *given) if name in given}

    def run(self, wrapper: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        if not self.is_valid:
            raise InvalidArgument(
                "@given takes either positional or keyword strategies, for parameters with no default"
            )
        if kind_of(self.test) == "coroutine" and self.listener is None:
            raise InvalidArgument("Hypothesis cannot run an async test by itself")
        error, is_tried = None, True
        try:
            self._try(wrapper, arguments, keywords)
        except UnsatisfiedAssumption:
            is_tried = False
        except BaseException as raised:
            error = raised
        if is_symbolic_run() and not (is_tried if is_concrete(is_tried) else may(is_tried)):
            limit(f"no input within the bounds gets past the filters and assumptions of {self.test.__name__}()")
        if error is not None:
            raise error

    def _try(self, wrapper: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        def call(values: dict[str, Any]) -> None:
            self._announce(values)
            result = wrapper.hypothesis.inner_test(*arguments, **keywords, **values)
            if type_of(result).__name__ == "coroutine":
                result = load_model("asyncio").run(result)
            if result is not None:
                raise InvalidArgument("a test that uses @given must return None")

        current.begin()
        examples = get_attribute(wrapper, _EXAMPLES, ())
        choice = draw_int(0, len(examples)) if examples else 0
        for position, explicit in enumerate(examples):
            if choice == position + 1:
                return self._try_example(explicit, call)
        call({name: draw(self._strategy(name)) for name in self.strategies})

    def _strategy(self, name: str) -> Any:
        if self.strategies[name] is not ...:
            return self.strategies[name]
        types = load_model("hypothesis.strategies._types")
        hint = types.hints_of(self.test).get(name, MISSING)
        if hint is MISSING:
            raise InvalidArgument(f"`{name}` has no annotation from which to infer a strategy")
        return types.from_type(hint)

    def _try_example(self, explicit: example, call: Callable[[dict[str, Any]], None]) -> None:
        values = self._by_name(explicit.args, explicit.kwargs)
        if set(values) != set(self.strategies):
            raise InvalidArgument("an example must give the same parameters as @given")
        try:
            call(values)
        except explicit.raises as error:
            if is_instance(error, UnsatisfiedAssumption):
                raise
        else:
            if explicit.raises:
                raise AssertionError("an example that is expected to fail did not")

    def _announce(self, values: dict[str, Any]) -> None:
        if not is_spelled():
            return
        for name, value in values.items():
            explain(value)
            if self.listener is None:
                shown(name, value)
            else:
                tell_argument(name, sketch(value))
        if self.listener is not None:
            given = ", ".join([f"{name}={sketch(value)}" for name, value in values.items()])
            self.listener(lambda callee: f"{callee}({given})")
            restart_trace()


def given(*positional: Any, **named: Any) -> Any:
    def decorate(test: Any) -> Any:
        if is_instance(test, type):
            raise InvalidArgument("@given cannot be applied to a class")
        found = Property(test, positional, named)

        def wrapper(*arguments: Any, **keywords: Any) -> None:
            found.run(wrapper, arguments, keywords)

        imitate(wrapper, test)
        vars(wrapper).update(is_hypothesis_test=True, hypothesis=SimpleNamespace(inner_test=test))
        set_slot(wrapper, ".property", found)
        set_slot(wrapper, ".supplies", lambda parameters: [it for it in parameters if it.name not in found.strategies])
        return wrapper

    return decorate
