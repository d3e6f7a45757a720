"""A strategy's model gives what Hypothesis draws, and nothing that the strategy forbids."""

import hypothesis
import pytest

from tests.cli.conftest import Project

HEADER = """
import dataclasses, datetime, enum, math, re, typing
from decimal import Decimal
from fractions import Fraction
from hypothesis import assume, example, given, strategies as st
nan, inf = math.nan, math.inf

class Colour(enum.Enum):
    RED = 1
    BLUE = 2
    __repr__ = lambda self: "Colour." + self.name

@dataclasses.dataclass
class Point:
    x: int
    tag: typing.Literal["a", "b"] | None = None

@st.composite
def spans(draw, most=5):
    low = draw(st.integers(0, most))
    high = draw(st.integers(low, most))
    assume(high != 3)
    return low, high

def same(x, y):
    if type(x) is float and type(y) is float:
        return (x != x and y != y) or (x == y and math.copysign(1, x) == math.copysign(1, y))
    return type(x) is type(y) and x == y
"""

# Each strategy, with all that it promises about `x`.
STRATEGIES = [
    ("st.integers(-3, 1 << 70)", "-3 <= x <= 1 << 70"),
    ("st.integers(min_value=5)", "x >= 5"),
    ("st.integers(max_value=-5).map(abs).filter(lambda n: n % 2)", "x >= 5 and x % 2"),
    ("st.floats()", "type(x) is float"),
    ("st.floats(0, 1, exclude_max=True)", "0 <= x < 1 and math.copysign(1, x) > 0"),
    ("st.floats(max_value=-0.0, allow_infinity=False, allow_subnormal=False)", "-inf < x < -2e-308 or same(x, -0.0)"),
    ("st.floats(1, 2, width=32)", "1 <= x <= 2 and not 1 < x < 1 + 2**-23"),
    ("st.booleans() | st.none() | st.just('a') | st.nothing()", "x in (True, False, None, 'a')"),
    ("st.text(max_size=4)", "len(x) <= 4 and not any('\\ud800' <= c <= '\\udfff' for c in x)"),
    ("st.text('ab1', min_size=2, max_size=3)", "2 <= len(x) <= 3 and not x.strip('ab1')"),
    ("st.text(st.just('a') | st.just('b'), max_size=3)", "not x.strip('ab')"),
    ("st.characters(categories=['Lu'], max_codepoint=300, include_characters='1')", "x.isupper() or x == '1'"),
    ("st.characters(codec='ascii', exclude_characters='a')", "x < '\\x80' and x != 'a'"),
    ("st.binary(min_size=1, max_size=3)", "1 <= len(x) <= 3"),
    ("st.from_regex(r'[a-c]{2}-[0-9]', fullmatch=True)", "len(x) == 4 and x[2] == '-'"),
    ("st.lists(st.integers(0, 3), min_size=1, unique=True)", "1 <= len(x) == len(set(x)) <= 4"),
    ("st.lists(st.booleans(), min_size=10, max_size=10)", "len(x) == 10"),
    ("st.frozensets(st.integers(0, 5), min_size=2, max_size=3)", "2 <= len(x) <= 3"),
    ("st.dictionaries(st.sampled_from('ab'), st.integers(0, 9), min_size=1)", "x and set(x) <= {'a', 'b'}"),
    ("st.fixed_dictionaries({'a': st.booleans()}, optional={'b': st.none()})", "'a' in x and len(x) <= 2"),
    ("st.tuples(st.sampled_from(Colour), st.sampled_from(range(0, 90, 7)))", "x[1] % 7 == 0"),
    ("st.permutations([1, 2, 3, 4])", "sorted(x) == [1, 2, 3, 4]"),
    ("st.tuples(*[st.shared(st.integers(0, 9))] * 2)", "x[0] == x[1]"),
    ("st.integers(0, 3).flatmap(lambda n: st.lists(st.just(n), min_size=n, max_size=n))", "x == [len(x)] * len(x)"),
    ("spans(most=4)", "0 <= x[0] <= x[1] <= 4 and x[1] != 3"),
    ("st.builds(Point, st.integers(0, 9), tag=...)", "0 <= x.x <= 9"),
    ("st.from_type(Point).filter(lambda p: abs(p.x) < 1 << 60)", "x.tag in ('a', 'b', None)"),
    ("st.from_type(tuple[bool, Colour | None])", "len(x) == 2"),
    ("st.recursive(st.none(), lambda inner: st.tuples(inner), max_leaves=3)", "x is None or len(x) == 1"),
    ("st.dates(datetime.date(2020, 2, 1), datetime.date(2021, 3, 1))", "x.year in (2020, 2021)"),
    ("st.datetimes(min_value=datetime.datetime(2000, 1, 1, 12))", "x.year >= 2000 and x.tzinfo is None"),
    ("st.timedeltas(datetime.timedelta(0), datetime.timedelta(hours=1))", "x.days == 0 and x.seconds <= 3600"),
    ("st.decimals(0, 5, places=2)", "0 <= x <= 5"),
    ("st.fractions(0, 1, max_denominator=4)", "0 <= x <= 1 and x.denominator <= 4"),
]
SAMPLES = 5


def drawn(expression, promise):
    names = {"__name__": "builtins"}
    exec(HEADER, names)
    values = {}

    @hypothesis.settings(derandomize=True, database=None, max_examples=40, suppress_health_check=hypothesis.HealthCheck)
    @hypothesis.given(eval(expression, names))
    def collect(x):
        assert eval(promise, names | {"x": x})
        if type(x) is not int or abs(x) < 1 << 63 or "70" in expression:
            values.setdefault(ascii(x), x)

    collect()
    distinct = []
    for text, value in values.items():
        distinct += [] if any(names["same"](value, values[other]) for other in distinct) else [text]
    return distinct[:: max(1, len(distinct) // SAMPLES)][:SAMPLES]


@pytest.mark.parametrize(("expression", "promise"), STRATEGIES)
def test_the_domain_is_the_strategys(tmp_path, expression, promise):
    values = drawn(expression, promise)
    lines = [f"@given({expression})", "def test(x):", f"    assert {promise}"]
    lines += [f"    assert not same(x, {value})" for value in values]
    project = Project(tmp_path)
    report = project.verify(HEADER + "\n".join(lines), "-f", "test", "--multi-property", "--timeout", "60")
    reached = [violation["source"].strip() for violation in report["violations"]]
    assert (reached, report["unknowns"]) == ([line.strip() for line in lines[3:]], [])


@pytest.mark.parametrize(
    ("source", "outcome"),
    [
        ("@given(st.integers(1, 5))\n@example(0)\ndef test(n): 1 // n", "ZeroDivisionError"),
        ("@example(n=0).xfail(raises=ArithmeticError)\n@given(n=st.integers(1, 5))\ndef test(n): 1 // n", "SUCCESSFUL"),
        ("@given(...)\ndef test(n: int, flag: bool): assert flag or n != 77", "AssertionError"),
        ("@given(st.integers())\ndef test(n: str): assume(n > 0); 1 // n", "SUCCESSFUL"),
        ("@given(st.data())\ndef test(data): 1 // data.draw(st.integers(0, data.draw(st.integers(0, 9)))) ", "Zero"),
        ("@given(st.builds(Point, st.integers()).map(lambda p: [p, p.x]))\ndef test(x): 1 // (x[0].x - 9)", "Zero"),
        ("@given(st.emails())\ndef test(x): pass", "`emails`"),
        ("@given(st.from_type(typing.Any))\ndef test(x): pass", "`from_type`"),
        ("@given(st.text().filter(lambda s: len(s) > 20))\ndef test(x): pass", "no input within the bounds"),
        ("@given(st.from_regex('a{20}'))\ndef test(x): pass", "no text within the bounds"),
        ("@given(st.integers())\ndef test(database, n): pass", "`database`"),
    ],
)
def test_a_property_is_decided_and_cpython_confirms_its_failure(tmp_path, source, outcome):
    report = Project(tmp_path).verify(HEADER + source, "-f", "test", "--replay")
    found = [it["exception"] for it in report["violations"] if it["replay"]["outcome"] == "confirmed"]
    assert outcome in [*found, *(it["detail"] for it in report["unknowns"]), report["verdict"]][0]
