"""Generated programs behave alike under `unittest.mock` and under its model."""

import random

import pytest

from .agreement import check_agreement, seeds
from .shapes import choices, program

HEADER = """
import functools, sys, time
from unittest import mock
from unittest.mock import *

def explain(error):
    return type(error).__name__

def plain(value):
    if isinstance(value, NonCallableMock):
        return type(value).__name__
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return value if value is None or type(value) in (int, bool, str, float) else type(value).__name__

def entered(manager, work):
    with manager as given:
        return work(given)

class Store:
    limit = 3
    def __init__(self, size=0): self.size = size
    def get(self, key, default=None): return key
    async def fetch(self, key): return key
    @staticmethod
    def static(key): return key
    @classmethod
    def make(cls, key): return key
    @property
    def full(self): return False
    def __len__(self): return 7

def lookup(key, default=None): return -key

here = sys.modules[__name__]
table = {"a": 1}
"""

MAKERS = """
    Mock() | MagicMock() | MagicMock() | NonCallableMock() | NonCallableMagicMock() | Mock(return_value=n)
    Mock(name='x')
    MagicMock(side_effect=[1, KeyError, n]) | Mock(side_effect=lambda *a, **k: a or DEFAULT) | Mock(side_effect=OSError)
    Mock(spec=Store) | MagicMock(spec=Store) | MagicMock(spec_set=Store) | Mock(spec=['get']) | Mock(spec=lookup)
    Mock(wraps=Store()) | Mock(wraps=lookup) | create_autospec(Store) | create_autospec(Store, instance=True)
    (sealed := Mock(size=n), seal(sealed))[0] | create_autospec(Store, spec_set=True)()
    MagicMock(**{'get.return_value': n, 'size': 2})
"""
USES = """
    m(n) | m(key=n) | m() | m.get(n) | m.get(n) | m.get(key=1) | m.get() | m.get(1).other(n) | m().get(n) | m.static(n)
    m.make(n) | m.limit | m.full | m.size | m.missing | finish(m.fetch(n)) | len(m) | list(m) | bool(m) | int(m) | m[n]
    m + 1 | m < 1 | m == m | m != 1 | n in m | entered(m, lambda it: it.get(n)) | isinstance(m, Store) | m.assret_called
    setattr(m, 'size', n) | setattr(m, 'get', Mock(return_value=n)) | setattr(m.get, 'return_value', n)
    delattr(m, 'size')
    setattr(m.get, 'side_effect', [n, DEFAULT]) | setattr(m, '__len__', lambda self: 2) | m.reset_mock()
    setattr(type(m), 'full', PropertyMock(return_value=n)) | m.attach_mock(Mock(name='y'), 'other') | m.other(n)
    m.get(n) is m.get(1) | m.reset_mock(return_value=True, side_effect=True)
"""
CHECKS = """
    m.called | m.call_count | m.call_args | m.get.call_args_list | m.mock_calls | m.mock_calls | m.method_calls
    m.assert_called() | m.assert_called_once_with(1) | m.assert_not_called() | m.get.assert_called_with(1)
    m.get.assert_called_once_with(key=1) | m.get.assert_any_call(ANY) | m.assert_has_calls([call.get(1)])
    m.assert_has_calls([call.get(0), call(0)], any_order=True) | m.mock_calls[-2:] == call.get(1).other(1).call_list()
    m.get.call_args == call(1) | m.get.call_args == ((1,), {}) | m.get.call_args.args | call.get(1) in m.method_calls
    m.fetch.assert_awaited_once_with(1) | m.fetch.await_count
"""
AWAITED = """
    finish(m(n)) | finish(m.get(n)) | m.await_count | m.await_args | m.assert_awaited_with(1)
    m.get.assert_any_await(0)
    m.assert_not_awaited() | m.assert_has_awaits([call(1)]) | len(m) | finish(m.__aenter__()) | m.mock_calls
"""
TARGETS = [
    ("here, 'lookup'", "lookup(n)"),
    ("here, 'Store'", "Store(n).get(n)"),
    ("Store, 'get'", "Store().get(n)"),
    ("Store, 'static'", "Store().static(n)"),
    ("Store, 'make'", "Store.make(n)"),
    ("Store, 'fetch'", "finish(Store().fetch(n))"),
    ("store, 'get'", "store.get(n)"),
    ("store, 'missing'", "store.missing(n)"),
    ("here, 'abs'", "abs(n)"),
]
OPTIONS = [
    "",
    "",
    ", lambda *a: len(a)",
    ", return_value=n",
    ", side_effect=KeyError",
    ", create=True",
    ", new_callable=Mock",
]
SPECS = [", autospec=True", ", spec=True", ", autospec=True, return_value=n"]
OTHER_PATCHES = """
    entered(patch(__name__ + '.lookup', return_value=n), lambda it: (lookup(1), it.call_args))
    entered(patch('time.time', return_value=n), lambda it: time.time())
    entered(patch('builtins.input', side_effect=['a', 'b']), lambda it: input() + input())
    entered(patch('builtins.open', mock_open(read_data='a\\nb')), lambda it: (*open('f'), open('g').read()))
    entered(patch(__name__ + '.open', mock_open()), lambda it: (open('f').write('x'), it.mock_calls))
    entered(patch.dict(table, {'b': n}, clear=n > 0), lambda it: dict(table)) | table
    entered(patch.multiple(here, lookup=DEFAULT, table=n), lambda it: (it, table))
    patch.object(here, 'lookup')(patch.object(Store, 'get', n)(patch.object(here, 'table')(lambda a, b: a is table)))()
    (patch.object(Store, 'limit', n).start(), Store.limit, patch.stopall(), Store.limit) | sentinel.a is sentinel.a
"""


def mocks(rng):
    steps = [rng.choice(choices(rng.choice([USES, USES, CHECKS]))) for _ in range(12)]
    return [f"m = {rng.choice(choices(MAKERS))}"], steps


def awaited(rng):
    options = rng.choice(
        ["", "return_value=n", "side_effect=[n, KeyError]", "side_effect=Store().fetch", "wraps=lookup"]
    )
    return [f"m = AsyncMock({options})"], rng.choices(choices(AWAITED), k=8)


def patches(rng):
    steps = rng.sample(choices(OTHER_PATCHES), 3)
    for target, use in rng.sample(TARGETS, 3):
        options = rng.choice(OPTIONS + SPECS * (not target.endswith(("'missing'", "'abs'"))))
        steps += [f"entered(patch.object({target}{options}), lambda it: ({use}, getattr(it, 'call_count', 0)))", use]
    return ["store = Store()"], steps


@pytest.mark.parametrize("seed", seeds(24))
def test_the_model_agrees(tmp_path, seed):
    rng = random.Random(seed)
    definitions, steps = rng.choice([mocks, mocks, mocks, awaited, patches, patches])(rng)
    check_agreement(tmp_path, program(HEADER, definitions, [f"plain({step})" for step in steps]))
