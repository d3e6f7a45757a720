"""`--max-calls`: what `self` and other objects have been through before the call under test."""

import json
import re
import subprocess
import sys

import pytest

CART = """
class Cart:
    def __init__(self):
        self.prices: dict[str, int] = {}
        self.discounted: list[str] = []
        self.views = 0
    def add(self, sku: str, cents: int): self.prices[sku] = cents
    def discount(self, sku: str):
        if sku in self.prices: self.discounted.append(sku)
    def remove(self, sku: str): self.prices.pop(sku, None)
    def view(self): self.views += 1
    def size(self): return len(self.prices)
    def total(self): return sum(self.prices[sku] for sku in self.discounted)

cart = "taken"
def checkout(basket: Cart): assert basket.size() < 2
"""


def outcome(report):
    assert all(found["replay"]["outcome"] == "confirmed" for found in report["violations"])
    return report["violations"][0]["call"] if report["violations"] else report["verdict"]


def test_a_failure_comes_with_its_calls(project):
    report = project.verify(CART, "-f", "Cart.total", "--replay")
    assert outcome(report) == "(cart_ := Cart(), cart_.add('', 0), cart_.discount(''), cart_.remove(''), cart_.total())"
    assert report["bounds"]["calls"] == 3


@pytest.mark.parametrize(
    ("calls", "assumption"),
    [
        ("2", "`self` is what its constructor and up to 2 calls that return leave, of: add, discount, remove"),
        ("0", "`self` is as its constructor leaves it"),
    ],
)
def test_a_proof_names_the_calls_that_it_covers(project, calls, assumption):
    report = project.verify(CART, "-f", "Cart.total", "--max-calls", calls)
    assert (report["verdict"], report["assumptions"]) == ("SUCCESSFUL", [assumption])


def test_a_parameter_has_a_past_too(project):
    assert outcome(project.verify(CART, "-f", "checkout", "--replay")).endswith("checkout(basket))")


def test_a_function_that_only_hands_state_on_needs_no_calls(project):
    source = CART.replace("    def view", "    def get(self): return self.prices\n    def view")
    assert project.verify(source, "-f", "Cart.get")["assumptions"] == []


def test_the_setting(project):
    project.write("pyproject.toml", "[tool.verifypy]\nmax-calls = 1\n")
    result = project.scan(CART, "-f", "Cart.total")["Cart.total"]
    assert (result["state"], result["bounds"]["calls"]) == ("no-issue", 1)


def test_a_report_with_no_bound_on_calls_still_opens(project):
    survey = project.json("scan", project.write("prog.py", "def f(x: int): pass\n"), "--shard", "1/1")
    del survey["results"][0]["bounds"]["calls"]
    merged = project.json("merge", project.write("old.json", json.dumps(survey)))
    assert merged["results"][0]["bounds"]["calls"] == 0


CHANGES = {
    "helper": "def change(self): self._set()\n    def _set(self): self.items.append(1)",
    "function": "def change(self): fill(self.items)",
    "whole": "def change(self): touch(self)",
    "alias": "def change(self):\n        mine = self.items\n        mine += [1]",
    "sharer": "def change(self): self.same.append(1)",
    "result": "def change(self): self._get().append(1)\n    def _get(self): return self.items",
    "part": "def change(self): self.part.get()",
    "library": "def change(self): heapq.heappush(self.items, 1)",
    "bound": "def change(self): self.push(1)",
    "lookup": "def change(self): return self.counts[1]",
    "setattr": "def change(self): setattr(self, 'items', [1])",
    "dict": "def change(self): self.__dict__['items'] = [1]",
    "setter": "@property\n    def it(self): pass\n    @it.setter\n    def it(self, x: int): self.items = [x]",
    "deleter": "@property\n    def it(self): pass\n    @it.deleter\n    def it(self): self.items = [1]",
    "getter": "@property\n    def it(self): self.items = [1]",
    "operator": "def __setitem__(self, key: int, value: int): self.items.append(key)",
    "generator": "def change(self): yield self.items.append(1)",
    "coroutine": "async def change(self): self.items.append(1)",
    "wrapper": "@logged\n    def change(self): self.items.append(1)",
    "inherited": "def change(self): super()._fill()",
    "repeated": "def change(self):\n        mine = self.bytes\n        mine += b'a'",
    "kept_result": "def _get(self): return self.items\n    def arm(self): self.on = self._get()\n"
    "    def change(self): self.on.append(1)",
    "table": "def change(self): self.table['fill']()",
    "closure": "def change(self): self.later()",
    "listener": "def change(self): self.bell.ring()",
    "enabler": "def arm(self): self.on = True\n    def change(self): self.items += [1] * self.on",
}
PROGRAM = """
import collections, heapq
def fill(items): items.append(1)
def touch(owner): owner.items = [1]
def logged(method): return lambda self: method(self)
class Part:
    uses = 0
    def get(self): self.uses += 1
class Bell:
    def __init__(self, listener): self.listener = listener
    def ring(self): self.listener()
class Root:
    def _fill(self): self.items.append(1)
"""
CLASS = """
class C{0}(Root):
    def __init__(self):
        self.items, self.part, self.counts, self.on = [], Part(), collections.defaultdict(int), False
        self.same = self.items
        self.push = self.items.append
        self.bytes, self.table, self.bell = bytearray(), {{"fill": self._fill}}, Bell(self._fill)
        self.later = lambda: self._fill()
    def check(self): assert not self.items and not self.part.uses and not self.counts and not self.bytes
    {1}
"""


def test_every_way_to_change_an_object_is_seen(project):
    source = PROGRAM + "".join(CLASS.format(name, body) for name, body in CHANGES.items())
    flags = [flag for name in CHANGES for flag in ("-f", f"C{name}.check")]
    results = project.scan(source, "--replay", *flags)
    assert [name for name, result in results.items() if not outcome(result).startswith("(")] == []


HIDDEN = """
class Deleted:
    def __init__(self): self.x = 1
    def drop(self): del self.x
    def check(self): return self.x

class Child:
    def __init__(self, owner): self.owner = owner
    def leave(self): self.owner.n = 0
class Parent:
    def __init__(self): self.n, self.child = 1, Child(self)
    def change(self): self.child.leave()
    def check(self): return 1 // self.n

class Deferred:
    def __init__(self): self.n, self.share = 1, lambda: 1 // self.n
    def change(self): self.n = 0
    def check(self): return self.share()

class Thawed:
    def __init__(self): self.data = b"a"
    def thaw(self): self.data = bytearray(b"a")
    def change(self): self.data.clear()
    def check(self): return self.data[0]

class Repeated:
    def __init__(self): self.items = [1]
    def change(self):
        mine = self.items
        mine *= 0
    def check(self): return self.items[0]

class Nested:
    def __init__(self): self.pair = ([1], 2)
    def change(self): self.pair[0].clear()
    def check(self): return self.pair[0][0]

class Reordered:
    def __init__(self, first: bool):
        if first: self.a, self.b = 1, 2
        else: self.b, self.a = 1, 2
    def change(self, n): self.a = n
    def check(self): return 1 // self.a

def run(function): function()
class Passed:
    def __init__(self): self.n, self.reset = 1, lambda: setattr(self, "n", 0)
    def change(self): run(self.reset)
    def check(self): return 1 // self.n

class Dispatched:
    n = 1
    def change(self, kind: str): getattr(self, "_on_" + kind)()
    def _on_a(self): self.n = 0
    def check(self): return 1 // self.n

class Listed:
    def __init__(self): self.n, self.members = 1, [self]
    def change(self): self.members[0].n = 0
    def check(self): return 1 // self.n

class Suspended:
    def __init__(self): self.n, self.steps = 1, self._steps()
    def _steps(self):
        self.n = 0
        yield
    def change(self): next(self.steps)
    def check(self): return 1 // self.n

class Guessed:
    def __init__(self, items): self.items = items
    def change(self): self.items.append(1)
    def check(self): assert len(self.items) < 9
"""


def test_a_change_by_a_detour_is_seen(project):
    names = [name for name in re.findall(r"class (\w+)", HIDDEN) if name != "Child"]
    results = project.scan(HIDDEN, "--replay", *[flag for name in names for flag in ("-f", f"{name}.check")])
    assert [name for name, result in results.items() if not outcome(result).startswith("(")] == []


SETTINGS = """
class Log:
    def __init__(self, prefix: str):
        self.parts = (prefix, ":") if len(prefix) < {} else ([prefix], ":")
        self.lines = []
    def add(self):
        self.lines.append(self.parts[0])
        self.lines[-1] *= 0
    def check(self): assert self.parts[0] != []
"""


def test_what_cannot_change_in_place_needs_no_calls(project):
    report = project.verify(SETTINGS.format(99), "-f", "Log.check")
    assert (report["verdict"], report["assumptions"]) == ("SUCCESSFUL", [])
    assert project.verify(SETTINGS.format(0), "-f", "Log.check")["verdict"] == "FAILED"
    assert project.verify(SETTINGS.format(9), "-f", "Log.check")["verdict"] != "SUCCESSFUL"


def test_a_stale_cache_is_found(project):
    source = """
        import functools
        class Bag:
            def __init__(self): self.items = []
            def add(self): self.items.append(1)
            @functools.cached_property
            def size(self): return len(self.items)
            def check(self): assert self.size == len(self.items)
    """
    report = project.verify(source, "-f", "Bag.check", "--replay")
    assert outcome(report).endswith("bag.size, bag.add(), bag.check())")


def test_an_earlier_call_that_raises_or_cannot_be_followed_is_left_out(project):
    source = """
        import subprocess
        class Job:
            def __init__(self): self.n = 1
            def fail(self):
                self.n = 0
                raise ValueError
            def launch(self): self.n = subprocess.call(["true"])
            def count(self, times: int):
                for _ in range(times): self.n += 1
            def share(self): return 10 // self.n
    """
    report = project.verify(source, "-f", "Job.share")
    assert report["verdict"] == "SUCCESSFUL"
    left_out = [text.split()[4] for text in report["assumptions"] if "cannot be followed" in text]
    assert sorted(left_out) == ["count", "launch"]


def test_generated_tests_make_the_earlier_calls(project):
    done = project.run("tests", project.write("prog.py", CART), "-f", "Cart.total")
    assert "cart_.add(" in done.stdout
    project.write("test_prog.py", done.stdout)
    assert (
        subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=project.folder, capture_output=True).returncode == 0
    )
