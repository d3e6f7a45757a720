# expect: SUCCESSFUL
# args: --function check --unwind 34
def encode(n: int) -> int:
    return n ^ n >> 1


def decode(code: int) -> int:
    n = 0
    while code:
        n ^= code
        code >>= 1
    return n


def check(n: int) -> None:
    if not 0 <= n < 1 << 32:
        return
    assert decode(encode(n)) == n
    step = encode(n) ^ encode(n + 1)
    assert step & (step - 1) == 0
