"""`require`, `ensure` and `snapshot`. However many a function has, one checker stands around it."""

from typing import Any

from _prim import get_attribute, get_slot, is_instance, type_of

from ...product._contracts.base import Contract, Names, demands, misuse, promises
from ...product._contracts.replacement import stand_in
from ...product._contracts.shapes import imitate, kind_of
from ._conditions import Callback, Condition, progress

_RESERVED = ("_ARGS", "_KWARGS")


class Old:
    def __init__(self, values: Names) -> None:
        self.__dict__.update(values)


class Checker(Contract):
    """The precondition is met when all the conditions of any one of `groups` are."""

    def __init__(self, function: Any) -> None:
        if not callable(function):
            misuse(TypeError(f"a contract must decorate a function, not {type_of(function).__name__}"))
        super().__init__(function)
        if any([name in _RESERVED for name in self.shape.names]):
            misuse(TypeError(f"{self.name}() has a parameter whose name icontract reserves"))
        self.groups: list[list[Condition]] = []
        self.snapshots: list[tuple[str, Callback]] = []
        self.postconditions: list[Condition] = []
        self.caller_blame = f"the caller breaks the precondition of {self.name}()"
        self.own_blame = f"{self.name}() breaks its postcondition"
        wrap = _awaiting if kind_of(function) == "coroutine" else _plain
        self.wrapper = self.attach(imitate(wrap(self), function))

    def add_snapshots(self, snapshots: list[tuple[str, Callback]]) -> None:
        for name, capture in snapshots:
            if any([name == known for known, _ in self.snapshots]):
                misuse(ValueError(f"{self.name}() has two snapshots named `{name}`"))
            self.snapshots.append((name, capture))

    def resolve(self, arguments: tuple[Any, ...], keywords: Names) -> Names:
        """Names go by position alone, so `*rest` is only the first of the extra arguments."""
        names = {"_ARGS": arguments, "_KWARGS": keywords} | self.shape.defaults
        names.update(zip(self.shape.names, arguments))
        names.update(keywords)
        if self.postconditions and ("result" in names or "OLD" in names):
            misuse(TypeError(f"{self.name}() has a postcondition, and so must not take `result` or `OLD`"))
        return names

    def broken(self, names: Names, blames: bool) -> Any:
        """Give something false if the precondition is met, and otherwise the exception if `blames`."""
        error: Any = None
        for group in self.groups:
            error = None
            for condition in group:
                if not condition.holds(condition.value(names)):
                    error = condition.violation(self.caller_blame, names) if blames else True
                    break
            if error is None:
                break
        return error

    async def broken_when_awaited(self, names: Names, blames: bool) -> Any:
        error: Any = None
        for group in self.groups:
            error = None
            for condition in group:
                if not condition.holds(await condition.awaited(names)):
                    error = condition.violation(self.caller_blame, names) if blames else True
                    break
            if error is None:
                break
        return error

    def accepts(self, names: Names, result: Any) -> bool:
        names = names | {"result": result}
        return all(condition.holds(condition.value(names)) for condition in self.postconditions)


def _refuse_reserved(keywords: Names) -> None:
    if "_ARGS" in keywords or "_KWARGS" in keywords:
        raise TypeError("icontract reserves the keywords `_ARGS` and `_KWARGS`")


def _plain(checker: Checker) -> Any:
    def check(arguments: tuple[Any, ...], keywords: Names) -> Any:
        names, is_entry = checker.resolve(arguments, keywords), checker.begin()
        with demands:
            if is_entry and checker.groups:
                checker.assume_precondition(lambda: not checker.broken(names, False))
            elif error := checker.broken(names, True):
                raise error
        if checker.postconditions and checker.snapshots:
            with promises:
                names["OLD"] = Old({name: capture.value(names) for name, capture in checker.snapshots})
        if checker.is_replaced and not is_entry:
            passed = checker.shape.bind(arguments, keywords) or {}
            return stand_in(checker, passed, lambda result: checker.accepts(names, result))
        names["result"] = checker.function(*arguments, **keywords)
        with promises:
            for condition in checker.postconditions:
                if not condition.holds(condition.value(names)):
                    condition.fail(checker.own_blame, names)
        return names["result"]

    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        _refuse_reserved(keywords)
        running = progress()
        # A recursive call is not checked, and once it has returned the next one is.
        try:
            if checker in running:
                return checker.function(*arguments, **keywords)
            running.add(checker)
            return check(arguments, keywords)
        finally:
            running.discard(checker)

    return wrapper


def _awaiting(checker: Checker) -> Any:
    async def assume_precondition(names: Names) -> None:
        try:
            holds, error = not await checker.broken_when_awaited(names, False), None
        except Exception as raised:
            holds, error = False, raised
        checker.assume_outcome(holds, error)

    async def check(arguments: tuple[Any, ...], keywords: Names) -> Any:
        names, is_entry = checker.resolve(arguments, keywords), checker.begin()
        with demands:
            if is_entry and checker.groups:
                await assume_precondition(names)
            elif error := await checker.broken_when_awaited(names, True):
                raise error
        if checker.postconditions and checker.snapshots:
            with promises:
                names["OLD"] = Old({name: await capture.awaited(names) for name, capture in checker.snapshots})
        names["result"] = await checker.function(*arguments, **keywords)
        with promises:
            for condition in checker.postconditions:
                if not condition.holds(await condition.awaited(names)):
                    condition.fail(checker.own_blame, names)
        return names["result"]

    async def wrapper(*arguments: Any, **keywords: Any) -> Any:
        _refuse_reserved(keywords)
        running = progress()
        try:
            if checker in running:
                return await checker.function(*arguments, **keywords)
            running.add(checker)
            return await check(arguments, keywords)
        finally:
            running.discard(checker)

    return wrapper


def find_checker(function: Any) -> Checker | None:
    found = None
    while function is not None:
        function = get_attribute(function, "__func__", function) if type_of(function).__name__ == "method" else function
        contract = get_slot(function, ".contract", None)
        found = contract if is_instance(contract, Checker) else found
        function = get_attribute(function, "__wrapped__", None)
    return found


class require:
    """Like `ensure`, it gives the checker itself. A decorator that stands between two contracts is thus lost."""

    def __init__(
        self,
        condition: Any,
        description: str | None = None,
        a_repr: object = None,
        enabled: bool = True,
        error: Any = None,
    ) -> None:
        self.enabled = enabled
        if enabled:
            self._condition = Condition(condition, description, error)

    def __call__(self, func: Any) -> Any:
        if not self.enabled:
            return func
        checker = find_checker(func) or Checker(func)
        self._add(checker)
        return checker.wrapper

    def _add(self, checker: Checker) -> None:
        if len(checker.groups) > 1:
            misuse(AssertionError(f"{checker.name}() has inherited its preconditions already"))
        checker.groups = checker.groups or [[]]
        checker.groups[0].append(self._condition)


class ensure(require):
    def _add(self, checker: Checker) -> None:
        checker.postconditions.append(self._condition)


class snapshot:
    def __init__(self, capture: Any, name: str | None = None, enabled: bool = True) -> None:
        self.enabled = enabled
        if enabled:
            self._capture = Callback(capture, True)
            if name is None and len(self._capture.names) != 1:
                misuse(ValueError("a snapshot that does not take exactly one parameter needs a name"))
            self._name = self._capture.names[0] if name is None else name

    def __call__(self, func: Any) -> Any:
        if self.enabled:
            checker = find_checker(func)
            if checker is None:
                misuse(ValueError("a snapshot must stand above a postcondition"))
            checker.add_snapshots([(self._name, self._capture)])
        return func
