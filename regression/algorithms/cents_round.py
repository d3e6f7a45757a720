# expect: SUCCESSFUL
# args: --function check --unwind 2
def check(cents: int) -> None:
    if abs(cents) <= 10**12:
        assert round(cents / 100 * 100) == cents
