"""The harness functions and the contracts, under plain CPython."""

import asyncio
from dataclasses import dataclass

import pytest

import verifypy
from verifypy import InvariantError, PostconditionError, PreconditionError, ensures, invariant, requires

LIMIT = 10


def test_a_failed_assumption_ends_a_script_quietly():
    verifypy.assume(verifypy.nondet_int() == 0)
    with pytest.raises(SystemExit) as ended:
        verifypy.assume(verifypy.nondet_list())
    assert ended.value.code == 0


def test_a_precondition_sees_defaults_and_globals():
    @requires(lambda step: step > 0, "the step is positive")
    @requires("all(item < LIMIT for item in items)")
    def total(items, step=1):
        return sum(items[::step])

    assert total([1, 2]) == 3
    with pytest.raises(PreconditionError, match="the step is positive"):
        total([], step=0)
    with pytest.raises(PreconditionError, match="LIMIT"):
        total([10])


def test_a_postcondition_compares_with_a_copy_from_entry():
    @ensures(lambda items, old, result: len(items) == len(old.items) + 1 == result)
    def add(items, item):
        items.extend(item)
        return len(items)

    assert add([1], [2]) == 2
    with pytest.raises(PostconditionError):
        add([1], [])


def test_a_condition_may_call_its_own_function():
    @ensures(lambda x, result: negate(result) == x)
    def negate(x):
        return -x

    assert negate(3) == -3


def test_a_coroutine_is_checked_on_its_result():
    @ensures("result > 0")
    async def echo(x):
        return x

    assert asyncio.run(echo(1)) == 1
    with pytest.raises(PostconditionError):
        asyncio.run(echo(0))


def test_a_condition_with_an_unknown_name_is_refused():
    with pytest.raises(TypeError, match="`y`"):
        requires(lambda y: y)(lambda x: x)


def test_an_invariant_may_be_broken_only_inside_a_method():
    @invariant(lambda account: account.balance >= 0)
    @dataclass(slots=True)
    class Account:
        balance: int

        def change(self, amount):
            self.balance += amount

        def borrow_and_repay(self):
            self.change(-100)
            self.change(100)

    account = Account(1)
    account.borrow_and_repay()
    with pytest.raises(InvariantError, match="after change"):
        account.change(-2)
    with pytest.raises(InvariantError, match="before change"):
        account.change(5)
    with pytest.raises(InvariantError, match="after __init__"):
        Account(-1)


def test_an_invariant_holds_in_subclasses_coroutines_and_generators():
    @invariant("self.n >= 0")
    class Account:
        n = 0

        async def awaited(self):
            self.n = -1

        def stepped(self):
            self.n = yield self.n
            yield self.n

    @dataclass
    class Child(Account):
        n: int = 0

        def steal(self):
            self.n = -1

    steps = Account().stepped()
    assert (next(steps), Child(3).n) == (0, 3)
    for call in (lambda: asyncio.run(Account().awaited()), lambda: steps.send(-1), Child().steal):
        with pytest.raises(InvariantError, match="after"):
            call()
    with pytest.raises(TypeError):
        Account(1)


def test_a_condition_leaves_an_iterator_its_items():
    @requires(lambda items: any(item > 1 for item in items))
    @ensures(lambda result: all(result))
    def doubled(items):
        return (2 * item for item in items)

    assert list(doubled(iter([1, 2, 3]))) == [2, 4, 6]
