"""Which findings of a scan are errors, and how the reports show them."""

import json
import re

import pytest

PACKAGE = {
    "__init__.py": "from ._core import exported\nfrom .cart import picked\nfrom . import _tools as tools\n",
    "_core.py": """
        def exported(n: int): return 1 // n
        def handed_on(n: int): return 1 // n
        def inner(n: int): return 1 // n
    """,
    "_tools.py": "def renamed_module(n: int): return 1 // n\n",
    "api.py": "from ._core import handed_on, inner\ndef safe(n: int): return n and inner(n)\n",
    "cart.py": """
        def picked(n: int): return n and helper(n)
        def helper(n: int): return 1 // n
        def standalone(n: int): return 1 // n
        def _guarded(n: int): return 1 // n
        def _reached(n: int): return 1 // n
    """,
    "front.py": """
        from .cart import _reached
        __all__ = ["listed", "Square", "Shape", "Job", "takes"]
        def listed(n: int): return _reached(n - 3)
        def unlisted(n: int): return 1 // n
        class _Base:
            def inherited(self, n: int): return 1 // n
        class Job(_Base):
            def _own(self, n: int): return 1 // n
            def __exit__(self, kind: type[Exception] | None, *rest: None): return kind.__name__
        class Shape:
            sides = 0
            def angle(self): return 360 // self.sides
            def share(self, n: int): return 1 // n
        class Square(Shape):
            sides = 4
        UNIT = Square()
        class _Token:
            def __init__(self, n: int): self.n = n
        def takes(token: _Token): return 1 // token.n
    """,
    "tests/__init__.py": "",
    "tests/tools.py": "def fake(n: int): return 1 // n\n",
}
REASONS = {
    **dict.fromkeys(("exported", "handed_on", "renamed_module", "standalone", "listed")),
    **dict.fromkeys(("_Base.inherited", "Shape.share")),
    "inner": "`inner` is in the private module shop._core, and is not exported",
    "helper": "`helper` is a helper that shop does not export",
    "_guarded": "`_guarded` is private",
    "_reached": "`_reached` is private",
    "unlisted": "`unlisted` is not in `__all__`",
    "Job._own": "`_own` is private",
    "Job.__exit__": "Python itself calls `__exit__`, as its protocol says",
    "Shape.angle": "it needs a plain Shape, and the package makes only its subclasses",
    "takes": "it needs an instance of the private class _Token",
    "fake": "`fake` belongs to the tests",
}
MISUSES = '''
import math, re, sys
from datetime import date, timedelta
try:
    import absent_speedups as fast
except ImportError:
    fast = None

def optional(n: int): return fast.go(n)
def prose(key: str):
    """Raises :exc:`KeyError` for a stranger."""
    return {"a": 1}[key]
def denied(key: str):
    """Never raises KeyError."""
    return {"a": 1}[key]
def caller(key: str): return prose(key)
def demand(xs: list[int]):
    """*xs* must not be empty."""
    return xs[0]
def demand_met(xs: list[int]):
    """*xs* must not be empty."""
    return xs and xs[1]
def checked(n: int):
    assert n > 0
    return n
def claim(n: int): assert n * n > 0
def surrogate(text: str): return text.encode()
def accent(text: str): return text.isalpha() and text.encode("ascii")
def wide(text: str): return "\\ud800" <= text[:1] and text.encode("latin-1")
def huge(x: float): return math.isfinite(x) and x**2
def sigmoid(x: int): return -1000 < x and 1 / (1 + math.exp(-x))
def template(n: int, form: str = "%d"): return form % 1
def despite_option(n: int, form: str = "%d"): return 1 // n, form
def digits(n: int, places: int = 2): return places < 5 and format(1.5, ".1f" if places >= 0 else ".-1f")
def internal(n: int, _step: int = 1): return n // _step
def pattern(text: str): return text == "(" and re.compile("(")
def command(n: int): sys.exit(n)
def opened(name: str): return name == "\\0" and open(name)
def explained(n: int, unit: str | None):
    n += 1
    if n > 1:
        assert unit is not None, "a plural needs a unit"
def reassigned(unit: str | None):
    unit = unit or None
    assert unit is not None, "a unit"
def imitation(source): return 1 // source.next_count()
def record(user): return 1 // user.age_in_days
def digit(number): return int(number.strip())
def is_number(number): return int(number.strip()) > 0
def promised(number):
    """Raises KeyError if it is no number."""
    return int(number.strip())
def typed_digit(number: str): return int(number)
def rate(at): return {0: 1}[at + 0]
def item(xs: list[int], index): return xs[index + 0]
def first(xs: list[int], step): return xs[0] + step + 0
class Share:
    def __floordiv__(self, other: int): return 1 // other
def tomorrow(day: date): return day + timedelta(1)
'''
MISUSE_REASONS = {
    **dict.fromkeys(("denied", "caller", "demand_met", "claim", "accent", "wide", "sigmoid", "despite_option")),
    "template": "it needs the option `form` to be a text that means nothing there",
    "digits": "it needs the option `places` to be negative",
    "internal": "it needs a value for the private parameter `_step`",
    "pattern": "it needs a malformed pattern",
    "command": "exiting is how a command rejects its input",
    "optional": "it needs the optional import behind `fast` to be missing",
    "prose": "the docstring says that it raises KeyError",
    "demand": "the docstring rules out [] for `xs`",
    "checked": "the assert is how the function checks its arguments",
    "explained": "the assert is how the function checks its arguments",
    "reassigned": None,
    "opened": "it needs a null character",
    "imitation": "it needs a made-up object with methods as `source`",
    "record": None,
    "digit": "ValueError is the usual answer when `number` is malformed, and nothing else is promised",
    **dict.fromkeys(("is_number", "promised", "typed_digit", "first")),
    "rate": "KeyError is the usual answer when `at` is not there, and nothing else is promised",
    "item": "IndexError is the usual answer when `index` is not there, and nothing else is promised",
    "Share.__floordiv__": "it is a division, and the divisor is zero",
    "surrogate": "it needs a lone surrogate",
    "huge": "it needs a huge size or number",
    "tomorrow": "it needs a date at an end of the calendar",
}
SMALL = """
import socket
def _inner(n: int): return 1 // n
def outer(n: int): return _inner(n - 1)
def _lone(xs: list[int]): return xs[0]
def spin(n: int): return socket.gethostname()
def one(n: int): return [0 for _ in range(n)]
def two(n: int): return [n for _ in range(n)]
"""


def findings(results):
    found = {result["function"]: result["violations"][0] for result in results if result["violations"]}
    assert all(it["severity"] == ("note" if "why" in it else "error") for it in found.values())
    assert all(it["replay"]["outcome"] == "confirmed" for it in found.values())
    return found


def test_an_error_goes_through_the_public_interface(project):
    for name, source in PACKAGE.items():
        project.write(f"shop/{name}", source)
    found = findings(project.json("scan", "shop", "--replay", "--jobs", "1")["results"])
    assert {name: it.get("why") for name, it in found.items()} == REASONS
    assert (found["_reached"]["duplicate_of"], found["listed"]["call"]) == ("shop/front.py:listed", "listed(3)")
    calls = [found[name]["call"] for name in ("_Base.inherited", "Shape.share")]
    assert calls == ["Job().inherited(0)", "Square().share(0)"]


def test_documented_misuse_and_hostile_inputs_are_notes(project):
    found = findings(project.scan(MISUSES, "--replay", "--jobs", "1").values())
    assert {name: it.get("why") for name, it in found.items()} == MISUSE_REASONS
    assert (found["wide"]["call"], found["despite_option"]["call"]) == ("wide('😀')", "despite_option(0)")


def test_only_a_scan_grades(project):
    assert "severity" not in project.verify(SMALL, "-f", "_lone")["violations"][0]


@pytest.fixture
def shown(project):
    project.run("scan", project.write("prog.py", SMALL), "--unwind", "3", "--format", "json", "-o", "saved.json")
    return lambda *flags: project.run("merge", "saved.json", *flags).stdout


def test_the_text_has_errors_in_full_notes_on_a_line_and_causes_by_size(shown):
    text = shown()
    assert re.findall(r"^--- .*", text, re.M) == ["--- prog.py:outer [division-by-zero]"]
    assert "  prog.py:4  IndexError on _lone([]): `_lone` is private [index-error]\n" in text
    assert re.findall(r"^  (Inconclusive|Blocked): .* \((\d)\)$", text, re.M) == [
        ("Inconclusive", "2"),
        ("Blocked", "1"),
    ]
    assert "2 findings (1 error, 1 note)" in text
    assert "--- prog.py:_lone [index-error] is a note: `_lone` is private" in shown("--full-trace")


def test_the_other_formats_tell_a_note(shown):
    results = json.loads(shown("--format", "sarif"))["runs"][0]["results"]
    assert [result["level"] for result in results[:2]] == ["error", "note"]
    assert "It is a note" in shown("--format", "markdown")
    overview, rest = shown("--format", "html").split("</nav>")
    links = re.findall(r'href="#(.*?)">(\w+)', overview)
    assert links == list(zip(re.findall(r'<section class="finding" id="(.*?)"', rest), ["error", "note"], strict=True))


def test_code_that_only_narrowed_inputs_miss_is_not_called_unreachable(project):
    source = """
        from collections.abc import Sequence
        registry = {}
        def by_global(key: str):
            known = key in registry
            if known:
                return 1
        def by_keywords(**options: int):
            size = 0
            for name in options:
                size += 1
            if size:
                return 1
        def by_guess(n):
            if n % 1:
                return 1
        class Door:
            def __init__(self): self.locked = False
            def enter(self):
                if self.locked:
                    return 1
            def dead(self, n: int):
                if n > 5 and n < 3:
                    return 1
        def also_dead(xs: Sequence[int], n: int):
            if n > 5 and n < 3:
                return xs
    """
    assert [name for name, it in project.scan(source).items() if it["warnings"]] == ["Door.dead", "also_dead"]
