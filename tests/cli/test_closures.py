"""A scan reaches a nested function through the call that returns it."""

SOURCE = """
import functools

def divider(n: int):
    def divide(x: int): return x // n
    return divide

def safe_divider(n: int):
    if n == 0:
        raise ValueError
    if n < 0:
        return None
    def divide(x: int): return x // n
    return divide

def retry(times: int):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*args):
            for _ in range(times % 3):
                result = function(*args)
            return result
        return wrapper
    return decorate

class Table:
    def __init__(self): self.rows = [0]
    def clear(self): self.rows.clear()
    def reader(self):
        def first(): return self.rows[0]
        return first

def never(n: int):
    def inner(): return 1
    if n != n:
        return inner

def twice(n: int):
    if n:
        def inner(): return 1
    else:
        def inner(): return 1 // n
    return inner

def stored(table: dict):
    def inner(): return 1 // 0
    table["key"] = inner

def counter():
    count = 0
    def step():
        nonlocal count
        count += 1
        return 1 // (count - 2)
    return step
"""


def test_a_returned_function_is_called_after_its_maker(project):
    results = project.scan(SOURCE, "--replay", "--jobs", "1")
    nested = {name.replace(".<locals>", ""): result for name, result in results.items() if "<locals>" in name}
    calls = {name: result["violations"][0]["call"] for name, result in nested.items() if result["violations"]}
    assert {name: result["state"] for name, result in nested.items() if name not in calls} == {
        "safe_divider.divide": "no-issue",
        "retry.decorate": "no-issue",
        "never.inner": "unsupported",
        "twice.inner": "unsupported",
        "stored.inner": "unsupported",
        "counter.step": "no-issue",
    }
    assert list(calls) == ["divider.divide", "retry.decorate.wrapper", "Table.reader.first"]
    assert calls["divider.divide"] == "divider(0)(0)"
    assert calls["Table.reader.first"] == "(table := Table(), table.clear(), table.reader())[-1]()"
    assert {nested[name]["violations"][0]["replay"]["outcome"] for name in calls} == {"confirmed"}
    assert nested["counter.step"]["assumptions"] == [
        "`step` is as `counter` returns it, and has not been called before"
    ]


def test_the_cache_sees_a_change_of_the_maker(project):
    name = "safe_divider.<locals>.divide"
    assert project.scan(SOURCE, "-f", name)[name]["state"] == "no-issue"
    assert project.scan(SOURCE.replace("if n == 0", "if n == 1"), "-f", name)[name]["state"] == "issue"
