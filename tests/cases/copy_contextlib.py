import copy
from contextlib import *


class _Node:
    def __init__(self, value, link=None):
        self.value = value
        self.link = link


class _Slotted:
    __slots__ = ("items",)


class _Custom(_Node):
    def __deepcopy__(self, memo):
        twin = memo[id(self)] = _Custom("twin")
        twin.link = copy.deepcopy(self.link, memo)
        return twin


def depth(rows: list[list[int, 2], 2]):
    shallow, deep = copy.copy(rows), copy.deepcopy(rows)
    for row in rows:
        row.append(0)
    return shallow, deep


def sharing(shared: bool):
    inner = [1]
    twin = copy.deepcopy({"a": inner, "b": (inner if shared else [1],), "c": {1, 2}})
    return twin, twin["a"] is twin["b"][0], twin["a"] is inner


def shapes(length: int[0, 2]):
    head = None
    for value in range(length):
        head = _Node([value], head)
    twin, values = copy.deepcopy(head), []
    while twin:
        values.append((twin.value, twin.value is head.value))
        twin, head = twin.link, head.link
    return values


def cycles():
    plain, custom, slotted = _Node(1), _Custom(1), _Slotted()
    plain.link, custom.link, slotted.items = plain, [custom], [1]
    a, b = copy.deepcopy((plain, custom))
    return a.link is a, a is plain, b.link[0] is b, b.value, copy.copy(slotted).items is slotted.items


def generators_do_not_copy():
    copy.copy(x for x in ())


@contextmanager
def _logged(log, name, swallow=()):
    log.append("enter " + name)
    try:
        yield name
    except swallow:
        log.append("swallowed")
    finally:
        log.append("leave " + name)


def managed(x: int[0, 2]):
    log = []
    with _logged(log, "a", ZeroDivisionError) as name:
        log.append([name, 1][x] * (1 // x))
    return log


def suppressed(x: int[0, 2]):
    with suppress(ArithmeticError), nullcontext(x) as y:
        return [1, 2][y] // y


def stacked(x: int[0, 2]):
    log = []
    with ExitStack() as stack:
        stack.enter_context(_logged(log, "a", ZeroDivisionError))
        stack.callback(lambda: log.append(1 // x))
        if x == 2:
            stack.pop_all().close()
        log.append("body")
    return log


def misbehaving(yields: int[0, 2]):
    @contextmanager
    def manager():
        yield from range(yields)

    with manager() as value:
        pass
    return value, isinstance(manager(), AbstractContextManager)


def as_decorator():
    log = []
    function = _logged(log, "a")(lambda: log.append("call"))
    return function(), function(), log
