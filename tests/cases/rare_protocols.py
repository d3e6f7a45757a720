"""Corners of the language and the library that few programs reach, and CPython's own warnings."""

import array
import collections
import dataclasses
import datetime
import functools
import io
import re
import struct
import sys
import types
import warnings


def _attempt(function, *arguments):
    try:
        return function(*arguments)
    except Exception as error:
        return type(error).__name__, str(error), type(error.__cause__)


def _drive(awaitable):
    try:
        while True:
            awaitable.send(None)
    except StopIteration as stop:
        return stop.value


def stop_inside_an_async_generator(stops: bool):
    async def numbers():
        yield 1
        if stops:
            raise StopAsyncIteration

    async def collect():
        return [number async for number in numbers()]

    return _attempt(_drive, collect())


def generator_as_coroutine(number: int):
    @types.coroutine
    def pause():
        yield
        return number

    def plain():
        yield

    async def wait(what):
        return await what()

    return _drive(wait(pause)), _attempt(_drive, wait(plain))


def defaults_of_a_named_tuple(number: int):
    Pair = collections.namedtuple("Pair", "left right")
    before = _attempt(Pair, number)
    Pair.__new__.__defaults__ = (None,)
    return before, tuple(Pair(number)), tuple(Pair(right=1, left=number))


def arguments_of_a_data_class(number: int):
    @dataclasses.dataclass
    class Box:
        self: int
        extra: dataclasses.InitVar[int] = 2
        items: list = dataclasses.field(default_factory=list, kw_only=True)

        def __post_init__(this, extra):
            this.items.append(extra)

    return vars(Box(number)), vars(Box(1, number, items=[0])), _attempt(Box), _attempt(Box, 1, 2, 3)


def views_of_arrays(number: int[-300, 300]):
    numbers = array.array("h", [1, number])
    with memoryview(numbers) as view:
        view[0] = -2
        seen = view.tolist(), view.tobytes(), view.format
    numbers.append(3)
    struct.pack_into("h", numbers, 4, 9)
    return seen, numbers.tolist()


def view_of_a_stream(byte: int[0, 255]):
    stream = io.BytesIO(b"ab")
    with stream.getbuffer() as view:
        view[0] = byte
    stream.seek(2)
    stream.write(b"c")
    return stream.getvalue()


def warnings_of_cpython():
    class Holder:
        fixed = functools.partial(abs, 1)

        def __int__(self):
            return True

    uses = (
        lambda: re.sub("a", "b", "aa", 1),
        lambda: re.split("a", "bab", maxsplit=1),
        lambda: datetime.datetime.utcfromtimestamp(0).year,
        lambda: int(Holder()),
        lambda: Holder().fixed(),
    )
    with warnings.catch_warnings(action="error"):
        return [_attempt(use) for use in uses]


def name_of_what_was_missing():
    try:
        object.__getattribute__(1, "absent")
    except AttributeError as error:
        return error.name, error.obj


def equal_keys_in_a_pattern():
    keys = "0: _, False: _", "1: _, 1.0: _", "-0: _, 0j: _", "1: _, -1: _"
    return [(_attempt(exec, f"match 0:\n case {{{each}}}: pass", {}) or ("valid",))[0] for each in keys]


def view_with_a_shape(data: bytes[4]):
    def describe():
        with memoryview(memoryview(data + b"ab").cast("B", (2, 2))) as view:
            return view.ndim, view.shape, view.nbytes, view.tobytes()

    return _attempt(describe)


def flags_of_the_interpreter():
    return sys.flags.optimize, sys.flags.ignore_environment, sys.version_info.major, sys.float_info.dig


def _recorded(function, *arguments):
    with warnings.catch_warnings(record=True) as log:
        warnings.simplefilter("always")
        result = function(*arguments)
    return result, [(each.category.__name__, str(each.message)) for each in log]


def warnings_of_conversions(flag: bool):
    index = type("Index", (), {"__index__": lambda self: flag})()
    odd = _recorded(lambda: type("Odd", (), {1: 2}).__name__)
    return _recorded(bool, NotImplemented), _recorded(int, index), _recorded([1, 2].__getitem__, index), odd


def warnings_of_sets_in_patterns():
    re.purge()
    patterns = "[[a]", "[a&&b]", "[+--]", "[a||b~~]", "[--a]", r"[a\&&]", "[a-c--e]", "[[a]"
    return [_recorded(lambda: re.compile(pattern).pattern) for pattern in patterns]


def a_failure_to_make_what_is_thrown():
    class Needy(Exception):
        def __init__(self, needed):
            pass

    def catcher():
        try:
            yield 1
        except TypeError:
            yield 2

    running = catcher()
    return next(running), running.throw(Needy)


def a_raise_renews_the_traceback():
    try:
        raise KeyError
    except KeyError as error:
        first = error.__traceback__
    try:
        raise ValueError().with_traceback(first)
    except ValueError as error:
        return error.__traceback__ is first, error.__traceback__ is None


def wrong_arguments_of_builtins():
    calls = (eval, b"'\xff'"), (collections.deque.append, [], 1), (delattr, functools.partial(int), "__dict__")
    return [_attempt(*call)[0] for call in calls]


def a_match_reads_its_buffer_late(byte: int[0, 255]):
    data = bytearray(b"abc")
    found = re.match(b"a(..)", data)
    data[1] = byte
    return found[0], found.groups()


def scanners(text: str[3, "ab "]):
    scanner = re.compile(r"a+|\N{SPACE}").scanner(text)
    return [found and found.span() for found in (scanner.match(), scanner.search(), scanner.match())]
