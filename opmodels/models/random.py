"""Gives every value that a generator could. After `seed(n)` with a known int or text, that is the one CPython gives.

Everything derives from three draws (`random`, `getrandbits` and an int below a bound) in CPython's order, so
`--replay` only has to feed those. The gamma, beta, binomial and von Mises distributions are unsupported.
"""

from collections.abc import MutableSequence, Sequence
from typing import Any

from _prim import assume, bounds, draw_int, host, is_concrete, is_instance, to_index, unsupported

from ..product._harness.draws import IS_LIVE, fed, shown
from ._twister import Twister
from .bisect import bisect_right
from .itertools import accumulate
from .math import cos, exp, isfinite, log, sin, sqrt, tau

_FRACTIONS = 2**53
_RATIO_SCALE = 1.7155277699214135
"""The square root of 8 / e."""


class Random:
    _twister: Twister | None = None
    gauss_next: float | None = None

    def __init__(self, x: Any = None) -> None:
        self.seed(x)

    def seed(self, a: Any = None, version: int = 2) -> None:
        if a is not None and not is_instance(a, (int, float, str, bytes, bytearray)):
            raise TypeError("The only supported seed types are:\nNone, int, float, str, bytes, and bytearray.")
        self.gauss_next = None
        if is_instance(a, int) and is_concrete(a):
            self._twister = Twister(abs(a))
        elif a is None:
            self._twister = None
        elif version == 2 and is_instance(a, (str, bytes)) and is_concrete(a):
            from .hashlib import sha512

            data = a.encode() if is_instance(a, str) else a
            self._twister = Twister(int.from_bytes(data + sha512(data).digest()))
        else:
            unsupported("a seed for `random` that is not a constant int or text")

    def _generator(self) -> Twister | None:
        if self._twister is None and IS_LIVE:
            self._twister = Twister(int(host.clock(True)))
        return self._twister

    def _below(self, bound: int) -> int:
        twister = self._generator()
        if twister is not None:
            return twister.below(bound)
        highest = bounds(bound)[1]
        value = draw_int(0, None if highest is None else highest - 1)
        assume(value < bound)  # Callers pass a positive bound, so no execution is lost.
        return fed(value)

    def _fraction(self) -> float:
        twister = self._generator()
        if twister is not None:
            return twister.fraction() / _FRACTIONS
        return fed(float(draw_int(0, _FRACTIONS - 1)) * (1.0 / _FRACTIONS))

    def _bits(self, count: int) -> int:
        twister = self._generator()
        return self._below(1 << count) if twister is None else twister.bits(count)

    def _shown[T](self, name: str, value: T) -> T:
        return shown(f"random.{name}()", value) if self._twister is None else value

    def random(self) -> float:
        return self._shown("random", self._fraction())

    def getrandbits(self, k: int, /) -> int:
        k = to_index(k)
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        return self._shown("getrandbits", self._bits(k))

    def randbytes(self, n: int) -> bytes:
        if n < 0:
            raise ValueError("number of bits must be non-negative")
        return self._shown("randbytes", self._bits(to_index(n * 8)).to_bytes(n, "little"))

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        first = to_index(start)
        if stop is None:
            if step != 1:
                raise TypeError("Missing a non-None stop argument")
            if first <= 0:
                raise ValueError("empty range for randrange()")
            return self._shown("randrange", self._below(first))
        return self._shown("randrange", self._in_range(first, to_index(stop), to_index(step)))

    def randint(self, a: int, b: int) -> int:
        end = b + 1
        return self._shown("randint", self._in_range(to_index(a), to_index(end), 1))

    def _in_range(self, start: int, stop: int, step: int) -> int:
        if step == 0:
            raise ValueError("zero step for randrange()")
        count = -((start - stop) // step)
        if count > 0:
            return start + step * self._below(count)
        if step == 1:
            raise ValueError(f"empty range in randrange({start}, {stop})")
        raise ValueError(f"empty range in randrange({start}, {stop}, {step})")

    def choice[T](self, seq: Sequence[T]) -> T:
        if len(seq) == 0:
            raise IndexError("Cannot choose from an empty sequence")
        return self._shown("choice", seq[self._below(len(seq))])

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]
        self._shown("shuffle", x)

    def sample[T](self, population: Sequence[T], k: int, *, counts: Any = None) -> list[T]:
        if not is_instance(population, (list, tuple, str, range)) and not isinstance(population, Sequence):
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is not None:
            unsupported("`random.sample` with counts")
        size = len(population)
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        positions = self._from_pool(size, k) if size <= _largest_pool(k) else self._by_rejection(size, k)
        return self._shown("sample", [population[position] for position in positions])

    def _from_pool(self, size: int, count: int) -> list[int]:
        pool = list(range(size))
        taken = []
        for turn in range(count):
            position = self._below(size - turn)
            taken.append(pool[position])
            pool[position] = pool[size - turn - 1]
        return taken

    def _by_rejection(self, size: int, count: int) -> list[int]:
        taken: list[int] = []
        for _ in range(count):
            position = self._below(size)
            if self._twister is None:
                assume(position not in taken)  # A repeat is drawn again, which ends in one of the other positions.
            else:
                while position in taken:
                    position = self._below(size)
            taken.append(position)
        return taken

    def choices[T](
        self, population: Sequence[T], weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[T]:
        size = len(population)
        if weights is None and cum_weights is None:
            return self._shown("choices", [population[int(self._fraction() * size)] for _ in range(k)])
        if cum_weights is None:
            cum_weights = list(accumulate(weights))
        elif weights is not None:
            raise TypeError("Cannot specify both weights and cumulative weights")
        if len(cum_weights) != size:
            raise ValueError("The number of weights does not match the population")
        total = cum_weights[-1] + 0.0
        if total <= 0.0:
            raise ValueError("Total of weights must be greater than zero")
        if not isfinite(total):
            raise ValueError("Total of weights must be finite")
        positions = [bisect_right(cum_weights, self._fraction() * total, 0, size - 1) for _ in range(k)]
        return self._shown("choices", [population[position] for position in positions])

    def uniform(self, a: float, b: float) -> float:
        return self._shown("uniform", a + (b - a) * self._fraction())

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        share = self._fraction()
        if mode is not None and high - low == 0:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if share > peak:
            return self._shown("triangular", high + (low - high) * sqrt((1.0 - share) * (1.0 - peak)))
        return self._shown("triangular", low + (high - low) * sqrt(share * peak))

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """The method of Box and Muller, which makes deviates in pairs."""
        deviate, self.gauss_next = self.gauss_next, None
        if deviate is None:
            angle = self._fraction() * tau
            radius = sqrt(2.0 * self._exponential())
            deviate, self.gauss_next = cos(angle) * radius, sin(angle) * radius
        return self._shown("gauss", mu + deviate * sigma)

    def _normal(self) -> float:
        """The ratio of uniforms of Kinderman and Monahan."""
        while True:
            deviate = _RATIO_SCALE * (self._fraction() - 0.5) / (height := 1.0 - self._fraction())
            is_accepted = deviate * deviate / 4.0 <= -log(height)
            if self._twister is None:
                assume(is_accepted)  # A rejected pair is drawn again, which ends in an accepted one.
                return deviate
            if is_accepted:
                return deviate

    def _exponential(self) -> float:
        return -log(1.0 - self._fraction())

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        return self._shown("normalvariate", mu + self._normal() * sigma)

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return self._shown("lognormvariate", exp(mu + self._normal() * sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        return self._shown("expovariate", self._exponential() / lambd)

    def paretovariate(self, alpha: float) -> Any:
        return self._shown("paretovariate", (1.0 - self._fraction()) ** (-1.0 / alpha))

    def weibullvariate(self, alpha: float, beta: float) -> Any:
        return self._shown("weibullvariate", alpha * self._exponential() ** (1.0 / beta))

    def __getattr__(self, name: str) -> Any:
        if name.endswith("variate") or name in ("getstate", "setstate"):
            unsupported(f"`random.{name}`")
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __init_subclass__(cls) -> None:
        if "random" in cls.__dict__ or "getrandbits" in cls.__dict__:
            unsupported("a subclass of `random.Random` with its own generator")


class SystemRandom(Random):
    def seed(self, a: Any = None, version: int = 2) -> None:
        """The system's source has no seed."""


def _largest_pool(count: int) -> int:
    """Return the size of population up to which CPython samples without rejection."""
    if count <= 5:
        return 21
    table = 16
    for _ in range(32):
        if table >= 3 * count:
            break
        table *= 4
    return 21 + table


_shared = Random()
seed = _shared.seed
random = _shared.random
getrandbits = _shared.getrandbits
randbytes = _shared.randbytes
randrange = _shared.randrange
randint = _shared.randint
choice = _shared.choice
choices = _shared.choices
shuffle = _shared.shuffle
sample = _shared.sample
uniform = _shared.uniform
triangular = _shared.triangular
gauss = _shared.gauss
normalvariate = _shared.normalvariate
lognormvariate = _shared.lognormvariate
expovariate = _shared.expovariate
paretovariate = _shared.paretovariate
weibullvariate = _shared.weibullvariate
