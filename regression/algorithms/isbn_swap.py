# expect: SUCCESSFUL
# args: --function check --unwind 12
def valid(digits: list[int]) -> bool:
    return sum((len(digits) - i) * d for i, d in enumerate(digits)) % 11 == 0


def check(digits: list[int], at: int) -> None:
    if len(digits) != 7 or not all(0 <= d <= 9 for d in digits) or not 0 <= at < 6:
        return
    if valid(digits) and digits[at] != digits[at + 1]:
        digits[at], digits[at + 1] = digits[at + 1], digits[at]
        assert not valid(digits)
