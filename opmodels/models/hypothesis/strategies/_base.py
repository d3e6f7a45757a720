"""Strategies, and the ways to combine them. As in Hypothesis, arguments are not looked at until a value is drawn."""

from collections.abc import Callable
from typing import Any, NoReturn

from _prim import MISSING, assume, draw_int, host, is_instance, note, set_slot, type_of, unsupported

from ....product._contracts.shapes import imitate
from ....product._harness.spelling import is_spelled, open_ended, retell, sketch
from ..._unmodelled import leave_out
from .._spelling import explain
from ..errors import InvalidArgument, UnsatisfiedAssumption


class _Current:
    """What belongs to the example that is being drawn."""

    def __init__(self) -> None:
        self.begin()

    def begin(self) -> None:
        self.shared: dict[Any, Any] = {}
        self.nesting: tuple[object, ...] = ()


current = _Current()


class SearchStrategy:
    def __init__(self, make: Callable[[], Any] | None = None) -> None:
        if type_of(self).__module__.partition(".")[0] != "hypothesis":
            unsupported("a subclass of SearchStrategy")
        self._make = make

    def __class_getitem__(cls, item: object) -> Any:
        return cls

    def map(self, pack: Callable[[Any], Any]) -> "SearchStrategy":
        return SearchStrategy(lambda: pack(draw(self)))

    def flatmap(self, expand: Callable[[Any], Any]) -> "SearchStrategy":
        return SearchStrategy(lambda: draw(expand(draw(self))))

    def filter(self, condition: Callable[[Any], object]) -> "SearchStrategy":
        def make() -> Any:
            value = draw(self)
            require(condition(value))
            return value

        return SearchStrategy(make)

    def __or__(self, other: Any) -> "SearchStrategy":
        if not is_instance(other, SearchStrategy):
            raise ValueError("only a strategy can be joined to a strategy with |")
        return one_of(self, other)

    def validate(self) -> None:
        pass

    @property
    def is_empty(self) -> NoReturn:
        unsupported("SearchStrategy.is_empty")


leave_out(SearchStrategy, "example do_draw")


def draw(strategy: Any) -> Any:
    check(is_instance(strategy, SearchStrategy), "expected a strategy")
    return strategy._make()


def check(condition: object, complaint: str) -> None:
    if not condition:
        raise InvalidArgument(complaint)


def require(condition: object) -> None:
    if not condition:
        raise UnsatisfiedAssumption


def defines_strategy(make: Callable[..., Any]) -> Callable[..., SearchStrategy]:
    """Turn a function that draws a value into one that gives a strategy for it."""
    return lambda *arguments, **keywords: SearchStrategy(lambda: make(*arguments, **keywords))


def choose(alternatives: Any) -> Any:
    """Draw from one of the strategies."""
    require(alternatives)
    choice = draw_int(0, len(alternatives) - 1)
    for index in range(len(alternatives) - 1):
        if choice == index:
            return draw(alternatives[index])
    return draw(alternatives[-1])


def one_of(*args: Any) -> SearchStrategy:
    alternatives = tuple(args[0]) if len(args) == 1 and not is_instance(args[0], SearchStrategy) else args
    return SearchStrategy(lambda: choose(alternatives))


def just(value: object) -> SearchStrategy:
    return SearchStrategy(lambda: value)


def none() -> SearchStrategy:
    return just(None)


def nothing() -> SearchStrategy:
    return one_of()


def nested(key: object, make: Callable[[], Any]) -> Any:
    """Draw from a strategy that may lead back to itself."""
    outer = current.nesting
    if len([other for other in outer if other is key]) > host.most_depth():
        note("assumption", f"a recursive strategy nests at most {host.most_depth()} deep, which is --max-depth")
        assume(False)  # The note says so.
    current.nesting = (*outer, key)
    try:
        return make()
    finally:
        current.nesting = outer


def deferred(definition: Callable[[], Any]) -> SearchStrategy:
    return SearchStrategy(lambda: nested(definition, lambda: draw(definition())))


@defines_strategy
def recursive(base: Any, extend: Callable[[Any], Any], *, min_leaves: int | None = None, max_leaves: int = 100) -> Any:
    leaves = 0

    def leaf() -> Any:
        nonlocal leaves
        leaves += 1
        require(leaves <= max_leaves)
        return draw(base)

    deepest = max_leaves.bit_length()
    if host.most_depth() < deepest:
        note("assumption", f"a recursive strategy nests at most {host.most_depth()} deep, which is --max-depth")
    tree = SearchStrategy(leaf)
    for _ in range(min(host.most_depth(), deepest)):
        tree = SearchStrategy(leaf) | extend(tree)
    value = draw(tree)
    require(min_leaves is None or leaves >= min_leaves)
    return value


def shared(base: Any, *, key: Any = None) -> SearchStrategy:
    def make() -> Any:
        name = strategy if key is None else key
        if name not in current.shared:
            current.shared[name] = draw(base)
        return current.shared[name]

    strategy = SearchStrategy(make)
    return strategy


class DrawFn:
    pass


def _draw_labelled(strategy: Any, label: object = None) -> Any:
    return draw(strategy)


def composite(f: Any) -> Any:
    if is_instance(f, (classmethod, staticmethod)):
        return type_of(f)(composite(f.__func__))

    def build(*arguments: Any, **keywords: Any) -> SearchStrategy:
        return SearchStrategy(lambda: nested(f, lambda: f(_draw_labelled, *arguments, **keywords)))

    return imitate(build, f)


class DataObject:
    def __init__(self) -> None:
        self._drawn: list[str] = []

    def draw(self, strategy: Any, label: object = None) -> Any:
        value = draw(strategy)
        if is_spelled():
            explain(value)
            self._drawn.append(sketch(value))
            retell()
        return value

    def _write(self) -> str:
        drawing = f"lambda *_, drawn=[{', '.join(self._drawn)}], **__: drawn.pop(0)"
        return f"__import__('types').SimpleNamespace(draw={drawing})"


@defines_strategy
def data() -> Any:
    if current.shared.get(DataObject, MISSING) is MISSING:
        made = current.shared[DataObject] = DataObject()
        set_slot(open_ended(made, made._write), ".is spelled", True)
    return current.shared[DataObject]
