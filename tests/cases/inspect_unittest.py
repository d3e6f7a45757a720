import dataclasses
import functools
import inspect
import unittest
import weakref


def _function(a, /, b: int = 1, *rest, c: "str", d=None, **more) -> list[int]:
    """First.

    Second.
    """


@dataclasses.dataclass
class _Point:
    x: int
    y: int = 0

    async def move(self, *, by):
        pass


def signatures():
    targets = _function, functools.wraps(_function)(lambda: 0), _Point(1).move, _Point.move
    return [str(inspect.signature(target)) for target in targets], list(inspect.signature(_Point).parameters)


def bound(arguments: list[int], named: bool):
    result = inspect.signature(_function).bind(*arguments, c=1, **({"b": 2, "e": 3} if named else {}))
    result.apply_defaults()
    return result.arguments, result.args, result.kwargs


def predicates():
    tests = inspect.isclass, inspect.isfunction, inspect.ismethod, inspect.iscoroutinefunction
    return [[test(value) for test in tests] for value in (_Point, _Point(1).move, _function, 1)], inspect.getdoc(_function)


def assertions(a: int[0, 2], b: int[0, 2]):
    case, passed = unittest.TestCase(), []
    for check in (case.assertEqual, case.assertLess, case.assertAlmostEqual, case.assertNotAlmostEqual):
        try:
            passed.append(check(a, b))
        except AssertionError:
            passed.append(False)
    return passed


def raising(x: int[0, 2]):
    with unittest.TestCase().assertRaises(ZeroDivisionError) as caught:
        [1, 2][x] // x
    return caught.exception


def weak_keys(first: bool):
    class Key:
        pass

    a, b = Key(), Key()
    table = weakref.WeakKeyDictionary({a: 1})
    return table.get(a if first else b), 1 in table, weakref.ref(first)
