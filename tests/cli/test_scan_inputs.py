"""The inputs of `verify scan` whose annotation gives no values, and the exceptions that it excuses."""

import pytest

HEADER = "import collections, copy, decimal, json, os, re, typing\nfrom typing import Any\nSENTINEL = object()\n"

# None of these may be decided for every value, whatever is caught: each tells values apart.
OBSERVATIONS = [
    *("x is True", "x is SENTINEL", "x is y", "x is int", "type(x)", "x.__class__", "isinstance(x, int)"),
    *("isinstance(x, typing.Hashable)", "callable(x)", "id(x)", "hash(x)", "x == 1", "1 == x", "x < y", "x in [1]"),
    *("x in {}", "x in 'a'", "1 in x", "not x", "x.a", "hasattr(x, 'a')", "x()", "x[0]", "[1][x]", "[1][x:]", "1 + x"),
    *("f'{x}'", "'%s' % x", "'%d' % (x,)", "''.join([x])", "[*x]", "dict(**x)", "[x] == [1]", "sorted([x, y])"),
    *("json.dumps([x])", "copy.copy(x)", "os.fspath(x)", "re.match('a', x)", "decimal.Decimal(x)", "bytes([x])"),
    *("collections.deque(maxlen=x)", "'a'.split(x)", "sum([x])", "dict([x])", "range(x)"),
]
PATTERNS = ["int()", "[_]", "{'a': _}", "1"]


def states(results):
    return {name: result["state"] for name, result in results.items()}


def confirmed(result):
    return [found["exception"] for found in result["violations"] if found["replay"]["outcome"] == "confirmed"]


def test_any_look_at_an_input_of_no_type_is_undecided_or_names_a_guess(project):
    bodies = OBSERVATIONS + [f"match x:\n            case {pattern}: pass" for pattern in PATTERNS]
    functions = [
        f"def f{index}(x, y):\n    try:\n        {body}\n    except Exception:\n        pass\n"
        for index, body in enumerate(bodies)
    ]
    results = project.scan(HEADER + "".join(functions))
    proved = [(body, it) for body, it in zip(bodies, results.values(), strict=True) if it["state"] == "no-issue"]
    assert [body for body, it in proved if "`x` is taken to be" not in " ".join(it["assumptions"])] == []


def test_an_input_that_is_only_passed_around_needs_no_type(project):
    source = """
        import re
        from typing import Any

        class Box:
            def __init__(self, item): self.item = item
            def swap(self, item: Any, match: re.Match) -> Any:
                old, self.item = self.item, item
                return old, {"match": match}
            def share(self, count: int): return self.item, 10 // count
            def wrong(self, item: Any): return item, len(5)
            def use(self, item: Any): return item + 1
            def sampled(self, item: Any): return 1 // item
    """
    results = project.scan(source, "--replay")
    assert list(states(results).values()) == ["no-issue", "no-issue", "issue", "issue", "no-issue", "issue"]
    assert results["Box.use"]["assumptions"] == ["`item` is taken to be int, from its first use"]
    assert results["Box.share"]["violations"][0]["call"] == "Box(object()).share(0)"
    assert [confirmed(results[f"Box.{name}"]) for name in ("share", "wrong")] == [["ZeroDivisionError"], ["TypeError"]]


def test_the_operand_of_a_comparison_is_a_peer_or_anything_else(project):
    source = """
        class Point:
            def __init__(self, x: int): self.x = x
            def __eq__(self, other: object): return isinstance(other, Point) and self.x == other.x
            def __lt__(self, other): return isinstance(other, Point) and self.x < other.y
            def __gt__(self, other: object): return isinstance(other, (Point, str))
    """
    results = project.scan(source, "--replay")
    assert list(states(results).values()) == ["no-issue", "no-issue", "issue", "no-issue"]
    assert confirmed(results["Point.__lt__"]) == ["AttributeError"]
    assert results["Point.__eq__"]["assumptions"] == [
        "`other` is not of a subclass of Point",
        "`self` and `other` are different objects",
    ]


def test_a_protocol_or_abstract_class_with_no_heir_gets_one(project):
    source = """
        import abc, typing

        class Source(typing.Protocol):
            limit: int
            def size(self) -> int: ...

        class Shape(abc.ABC):
            @property
            @abc.abstractmethod
            def sides(self) -> int: ...
            def angle(self): return 360 // self.sides
            def is_round(self): return self.sides == 0

        def share(a: Source, b: Source): return a.limit // (a.size() - b.size() + 1)
        def total(a: Source): return a.limit + a.size()
    """
    results = project.scan(source, "--replay")
    assert [confirmed(results[name]) for name in ("Shape.angle", "share")] == [["ZeroDivisionError"]] * 2
    assert [results[name]["state"] for name in ("Shape.is_round", "total")] == ["no-issue"] * 2
    assert "`a` is a Source whose open methods give any value of their type" in results["total"]["assumptions"]


def test_a_mixin_is_tried_through_its_subclasses(project):
    source = """
        class SizeMixin:
            def double(self): return 2 * self.size
        class Box(SizeMixin):
            size = 1
        class LoneMixin:
            def double(self): return 2 * self.size
    """
    results = project.scan(source)
    assert list(states(results).values()) == ["no-issue", "issue"]
    assert results["SizeMixin.double"]["assumptions"] == ["`self` is a Box"]


def test_an_annotation_may_name_what_only_type_checkers_see(project):
    guard = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    "
    project.write("kinds.py", guard + "Count = int\n")
    source = guard + "from kinds import Count\ndef f(n: 'Count', unused: 'Nowhere'): 1 // n\ndef g(n: 'Nowhere'): -n\n"
    assert states(project.scan(source)) == {"f": "issue", "g": "unsupported"}


def test_a_context_manager_is_entered_and_left(project):
    manager = "@contextlib.contextmanager\ndef {}(x: int):\n    yield\n    1 // {}\n"
    results = project.scan("import contextlib\n" + manager.format("bad", "x") + manager.format("good", 1), "--replay")
    assert (confirmed(results["bad"]), results["good"]["state"]) == (["ZeroDivisionError"], "no-issue")


def test_exceptions_that_are_part_of_an_interface_are_no_findings(project):
    source = """
        class Table:
            def __getitem__(self, key: int): return {1: 2}[key]
            def find(self, key: int): return {1: 2}[key]
            def __delitem__(self, key: int): return 1 // key

        def letter(code: int):
            ''':raises ValueError: if it is no code point'''
            return chr(code % 5 - 1)

        def forward(*args): return letter(*args)
    """
    results = project.scan(source, "--max-items", "0")
    assert list(states(results).values()) == ["no-issue", "issue", "issue", "no-issue", "inconclusive"]
    assert results["letter"]["assumptions"] == ["ValueError is part of its interface"]
    assert project.scan(source, "--all-exceptions", "-f", "letter")["letter"]["state"] == "issue"


def test_small_inputs_prove_nothing_about_larger_ones(project):
    results = project.scan("def f(text: str, items: list[int]):\n    assert len(text) < 9 or len(items) < 5\n")
    assert (results["f"]["state"], results["f"]["bounds"]["str_length"]) == ("issue", 15)


def test_findings_of_public_functions_come_first(project):
    source = "def _alone(x: int): 1 // x\ndef _used(x: int): 2 // x\ndef public(x: int): _used(x)\n"
    text = project.run("scan", project.write("prog.py", source)).stdout
    assert text.index("--- prog.py:public") < text.index("_alone(0)")


@pytest.mark.parametrize(
    ("body", "state"),
    [
        ("unicodedata.normalize('NFC', s) == s", "no-issue"),
        ("assert not s.isascii() or unicodedata.normalize('NFKD', s) == s", "no-issue"),
        ("assert s != '\\xe9' or unicodedata.normalize('NFD', s) == s", "issue"),
        ("s.encode('punycode').decode('ascii')", "no-issue"),
        ("s.encode('ascii', 'ignore').decode('punycode')", "issue"),
        ("with contextlib.suppress(UnicodeError): (s + 'abcd').encode().decode('punycode')", "no-issue"),
        ("datetime.date(len(s) + 1, 1, 1).strftime('%Y')", "no-issue"),
        ("assert importlib.import_module('.decoder', 'json').JSONDecoder", "no-issue"),
        ("importlib.metadata.version('a')", "no-issue"),
        ("importlib.metadata.version('a').split()", "unsupported"),
        ("assert time.timezone == 0 and platform.system() == 'Linux'", "no-issue"),
        ("platform.machine()", "blocked"),
        ("assert random.expovariate() >= 0", "no-issue"),
        ("assert random.gauss(0, 1) < 0.5", "issue"),
        ("assert random.normalvariate(0, 1) < 0.5", "issue"),
    ],
)
def test_models_that_stand_for_many_results(project, body, state):
    header = "import contextlib, datetime, importlib.metadata, platform, random, time, unicodedata\n"
    result = project.scan(f"{header}def f(s: str):\n    {body}\n", "--replay", "--nondet-str-length", "3")["f"]
    assert (result["state"], bool(confirmed(result))) == (state, state == "issue"), result["unknowns"]


def test_a_module_in_a_package_does_not_stand_for_a_missing_one(project):
    project.write("tool/__init__.py", "")
    source = (
        "try:\n    import yaml_missing\nexcept ImportError:\n    yaml_missing = None\n"
        "def load(n: int):\n    return yaml_missing and yaml_missing.parse(n)\n"
        "def share(n: int):\n    return yaml_missing or 1 // n\n"
    )
    survey = project.json("scan", project.write("tool/yaml_missing.py", source), "--replay")
    assert [(result["state"], confirmed(result)) for result in survey["results"]] == [
        ("no-issue", []),
        ("issue", ["ZeroDivisionError"]),
    ]
