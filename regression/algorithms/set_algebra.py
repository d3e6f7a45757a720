# expect: SUCCESSFUL
# args: --function check --unwind 8
def check(a: set[str], b: set[str], c: set[str]) -> None:
    if len(a) > 3 or len(b) > 3 or len(c) > 3:
        return
    assert a - (b | c) == (a - b) & (a - c)
    assert len(a | b) == len(a) + len(b) - len(a & b)
