"""Newton's integer square root over a 64-bit unsigned type whose arithmetic is checked."""

from verifypy import requires


class Uint64(int):
    def __new__(cls, value: int) -> "Uint64":
        if not 0 <= value < 2**64:
            raise OverflowError(f"{value} does not fit 64 unsigned bits")
        return super().__new__(cls, value)

    def __add__(self, other: int) -> "Uint64":
        return Uint64(int(self) + other)

    def __floordiv__(self, other: int) -> "Uint64":
        return Uint64(int(self) // other)


@requires(lambda value: 0 <= value < 2**64)
def integer_square_root(value: int) -> int:
    n = Uint64(value)
    root, better = n, (n + 1) // 2
    while better < root:
        root, better = better, (better + n // better) // 2
    return root
