"""Each engine finds or proves something that the others are slow at, and none goes outside the job's bounds."""

import pytest


def check(project, source, *flags):
    return project.verify(source, "-f", "check", *flags)


def test_a_shallow_bug_under_a_large_parser_is_fuzzed_and_shrunk(project):
    report = check(
        project,
        "import json\ndef check(body: str): return json.loads(body)['type']",
        "--multi-property",
        "--timeout",
        "3",
    )
    calls = {violation["exception"]: violation["call"] for violation in report["violations"]}
    assert calls["TypeError"] == "check('0')"
    assert report["stats"]["fuzz_runs"] > 0


def test_the_fuzzer_learns_keywords_and_patterns_and_repeats_itself(project):
    source = r"""
        import json, re
        def check(line: str):
            json.dumps(line.title().split())
            kind, _, rest = line.partition(":")
            if kind.lower() == "range" and re.fullmatch(r"\d{2}-[A-F]{3}", rest):
                raise KeyError
        """
    first, second = (check(project, source)["violations"][0] for _ in range(2))
    assert first["exception"] == "KeyError"
    assert first["call"] == second["call"]


@pytest.mark.parametrize(
    ("parameter", "claim", "flags"),
    [
        ("text: str", "len(text) <= 3", ["--nondet-str-length", "3"]),
        ("items: list[int]", "len(items) <= 2", ["--max-items", "2"]),
        ("number: int", "-128 <= number <= 127", ["--int-bits", "8"]),
    ],
)
def test_the_fuzzer_keeps_to_the_bounds(project, parameter, claim, flags):
    # A float input sends the job to the fuzzer first.
    source = f"def check({parameter}, x: float): assert {claim}"
    report = check(project, source, *flags)
    assert report["verdict"] == "SUCCESSFUL"
    assert report["stats"]["fuzz_runs"] > 0
    assert check(project, source)["verdict"] == "FAILED"


def test_a_timeout_says_what_was_proved(project):
    source = """
        def check(text: str):
            if len(text) == 14:
                state = 3**79
                for letter in text:
                    state = (state * state + ord(letter)) % (2**127 - 1)
                assert state != 2**100 + 12345
        """
    report = check(project, source, "--timeout", "4")
    assert report["verdict"] == "UNKNOWN"
    length = report["proved"]["str_length"]
    assert 1 <= length < report["bounds"]["str_length"]
    assert any(f"no failure for strings of up to {length} char" in each["detail"] for each in report["unknowns"])


def test_a_proof_of_small_sizes_is_no_proof_of_large_ones(project):
    source = """
        import zlib
        def check(text: str):
            if len(text) > 6:
                assert zlib.compress(text.encode("ascii", "ignore"))
        """
    assert check(project, source)["verdict"] == "UNKNOWN"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("not 0 <= x <= 999.949 or f'{x:.1f}' != '1000.0'", "SUCCESSFUL"),
        ("not 0 <= x < 0.36 or x > 0.35 or f'{x:.1f}' != '0.4'", "SUCCESSFUL"),
        ("not 0 <= x < 1000 or f'{x:.1f}' != '1000.0'", "FAILED"),
        ("not 0 <= x < 1000 or f'{x:.2f}' != '731.57'", "FAILED"),
        ("x != x or struct.unpack('<d', struct.pack('<d', x)) == (x,)", "SUCCESSFUL"),
        ("x != x or struct.unpack('<d', struct.pack('>d', x)) == (x,)", "FAILED"),
        ("not math.isfinite(x) or float(Fraction(x)) == x", "SUCCESSFUL"),
        ("not math.isfinite(x) or math.copysign(1, float(Fraction(x))) == math.copysign(1, x)", "FAILED"),
    ],
)
def test_floats_are_written_and_packed_exactly(project, claim, verdict):
    source = f"import math, struct\nfrom fractions import Fraction\ndef check(x: float): assert {claim}"
    assert check(project, source)["verdict"] == verdict


@pytest.mark.parametrize(
    ("parameter", "claim", "call"),
    [
        ("text: str", "json.loads(json.dumps(text)) == text", r"check('\ud800\udc00')"),
        ("data: bytes", "len(base64.a85encode(data)) >= len(data)", r"check(b'\x00\x00\x00\x00')"),
    ],
)
def test_the_fuzzer_begins_with_the_corners(project, parameter, claim, call):
    report = check(project, f"import base64, json\ndef check({parameter}): assert {claim}")
    assert report["violations"][0]["call"] == call
    assert (report["stats"]["paths"], report["stats"]["solver_calls"]) == (0, 0)


FILLS_A_TABLE = """
    TABLE = []
    def check(x: float, n: int):
        was_empty = not TABLE
        if was_empty:
            TABLE.extend([step * step for step in range(5000)])
        assert {claim}
    """


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [("was_empty or n != 1", "SUCCESSFUL"), ("not was_empty or n != 1", "FAILED"), ("n != TABLE[2]", "FAILED")],
)
def test_only_a_first_call_counts_though_fuzzed_runs_share_an_earlier_one(project, claim, verdict):
    report = check(project, FILLS_A_TABLE.format(claim=claim))
    assert report["verdict"] == verdict
    assert report["stats"]["fuzz_runs"] > 0
