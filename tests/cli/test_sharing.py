"""A proof that leaves out what other calls may have done says so."""

STATE = """
cache = {}
limit = 1
FIXED = {"a": 1}
def shrink():
    global limit
    limit -= 1
def share(): return 1 // limit
def put(key: int): cache[key] = 1
class Store:
    def __init__(self): self.rows = []
    def save(self, row: int): self.rows.append(row)
store = Store()
def keep(row: int): store.save(row)
"""
USERS = """
import os
from . import state
from .state import FIXED, cache, share, store
def through_a_call(): return share()
def imported(): assert not cache
def dotted(): return 1 // state.limit
def singleton(): assert not store.rows
def constant(): return FIXED["a"], os.sep
def tidy(path: str): return lambda: os.remove(path)
class Ticket:
    issued = 0
    def __init__(self):
        type(self).issued += 1
        self.number = self.issued
    def first(self): assert self.number == 1
"""
NARROWED = """
def default(item: int, seen=[0]):
    seen.append(item)
    assert len(seen) < 3
def unchanged_default(item: int, known=[0]): return item in known
def twice(first: list[int] | None, second: list[int] | None):
    if first and second:
        first.clear()
        return second[0]
class Options:
    limit: int = 10
def field(options: Options): return 1 // options.limit
class Table(dict):
    def __init__(self): super().__init__(a=1)
    def first(self): return self["a"]
def flag(value: object):
    if isinstance(value, int):
        assert value is not True
class Whole:
    def __init__(self): self.parts = 1
    def share(self): return 1 // self.parts
class Nothing(Whole):
    def __init__(self): self.parts = 0
"""


def test_a_variable_that_calls_change_is_an_assumption(project):
    project.write("shop/__init__.py", "")
    project.write("shop/state.py", STATE)
    results = project.json("scan", project.write("shop/users.py", USERS), "--jobs", "1")["results"]
    named = {
        it["function"]: [text.split("`")[1] for text in it["assumptions"] if "calls can" in text] for it in results
    }
    assert {name: variables for name, variables in named.items() if variables} == {
        "through_a_call": ["limit"],
        "imported": ["cache"],
        "dotted": ["limit"],
        "singleton": ["store"],
        "Ticket.__init__": ["Ticket.issued"],
        "Ticket.first": ["Ticket.issued"],
    }


def test_what_narrows_an_input_is_printed_or_tried(project):
    results = project.scan(NARROWED, "--jobs", "1")
    assert "no earlier call has changed the default of `seen`" in results["default"]["assumptions"]
    assert results["unchanged_default"]["assumptions"] == [
        "`known` has its default value",
    ]
    assert results["twice"]["assumptions"] == ["`first` and `second` are different objects"]
    assert results["field"]["assumptions"] == ["`options.limit` has the value that its class gives it"]
    assert results["Table.first"]["assumptions"] == ["`self` has had no calls of what it inherits from dict"]
    calls = [results[name]["violations"][0]["call"] for name in ("flag", "Whole.share")]
    assert calls == ["flag(True)", "Nothing().share()"]
