# expect: SUCCESSFUL
# args: --function check --unwind 14
def gcd(a: int, b: int) -> int:
    while b:
        a, b = b, a % b
    return a


def check(a: int, b: int) -> None:
    if 0 < a <= 200 and 0 < b <= 200:
        g = gcd(a, b)
        assert a % g == 0 and b % g == 0
        assert gcd(a // g, b // g) == 1
