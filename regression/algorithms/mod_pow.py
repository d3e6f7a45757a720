# expect: SUCCESSFUL
# args: --function check --unwind 10
def power(base: int, exponent: int, modulus: int) -> int:
    result = 1 % modulus
    while exponent:
        if exponent & 1:
            result = result * base % modulus
        base = base * base % modulus
        exponent >>= 1
    return result


def check(base: int, exponent: int, modulus: int) -> None:
    if 0 <= base < 100 and 0 <= exponent < 32 and 0 < modulus < 100:
        assert power(base, exponent, modulus) == pow(base, exponent, modulus)
