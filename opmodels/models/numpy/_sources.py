"""Where `numpy.random` gets its numbers: from draws, or from MT19937 or PCG64 with a known seed."""

from typing import Any

from _prim import (
    assume,
    bounds,
    draw_int,
    havoc_int,
    host,
    is_concrete,
    is_instance,
    new_object,
    to_index,
    unsupported,
)

from ...product._harness.draws import IS_LIVE, shown
from .._twister import Twister
from ..math import log, sqrt
from ._scalars import integer
from ._unfixed import between, is_open

_FRACTIONS = 1 << 53
_WORD = (1 << 32) - 1
_LONG = (1 << 64) - 1
_FARTHEST = 40
"""No method gives a standard normal value beyond this, since each takes the logarithm of a double."""


class Source:
    """Without a seed, each number is an input. Once a seed is forgotten, each is any that it could be."""

    is_forgotten = False

    def forget_seed(self) -> None:
        """Give up on the exact sequence, which a method that is not modelled would advance."""

    def shown[T](self, name: str, value: T) -> T:
        return shown(f"numpy.random.{name}()", value)

    def below(self, bound: int) -> int:
        highest = bounds(bound)[1]
        value = draw_int(0, None if highest is None else highest - 1)
        assume(value < bound)  # Callers pass a positive bound, so no execution is lost.
        return value

    def masked(self, bound: int) -> int:
        return self.below(bound)

    def fraction(self) -> float:
        return float(self.below(_FRACTIONS)) * (1.0 / _FRACTIONS)

    def normal(self) -> float:
        # A replay takes a value that is sure to occur, near enough, and a proof holds for all.
        likely = float(draw_int(-4 * 1024, 4 * 1024)) / 1024
        if not is_open():
            return likely
        return likely if havoc_int(0, 1) == 0 else between(-float(_FARTHEST), float(_FARTHEST))


class _Seeded(Source):
    def forget_seed(self) -> None:
        self.is_forgotten = True

    def shown[T](self, name: str, value: T) -> T:
        return value

    def word(self) -> int:
        raise NotImplementedError

    def long(self) -> int:
        raise NotImplementedError

    def _unknown(self, bound: Any) -> bool:
        if not is_concrete(bound):
            self.forget_seed()
        if self.is_forgotten and not is_open():
            unsupported("the numbers that this method of numpy.random gives after a seed")
        return self.is_forgotten

    def masked(self, bound: int) -> int:
        if self._unknown(bound):
            return havoc_int(0, _LONG) % bound
        mask = (1 << (bound - 1).bit_length()) - 1
        while True:
            value = bound > 1 and (self.word() if mask <= _WORD else self.long()) & mask
            if value < bound:
                return value + 0

    below = masked

    def fraction(self) -> float:
        return float(havoc_int(0, _FRACTIONS - 1) if self._unknown(0) else self._numerator()) * (1.0 / _FRACTIONS)

    def _numerator(self) -> int:
        return self.long() >> 11

    def normal(self) -> float:
        self.forget_seed()
        self._unknown(0)
        return between(-float(_FARTHEST), float(_FARTHEST))


class _Mersenne(_Seeded):
    def __init__(self, seed: int) -> None:
        words = [seed]
        for index in range(1, 624):
            words.append((1812433253 * (words[-1] ^ (words[-1] >> 30)) + index) & _WORD)
        self._twister = new_object(Twister)
        self._twister.words, self._twister.position = words, 0
        self._spare: float | None = None

    def word(self) -> Any:
        return self._twister.word()

    def long(self) -> Any:
        return self.word() << 32 | self.word()

    def _numerator(self) -> Any:
        return self._twister.fraction()

    def normal(self) -> float:
        """Marsaglia's polar method, which makes two values at a time."""
        if self.is_forgotten:
            return super().normal()
        spare, self._spare = self._spare, None
        while spare is None:
            x, y = 2.0 * self.fraction() - 1.0, 2.0 * self.fraction() - 1.0
            radius = x * x + y * y
            if 0.0 < radius < 1.0:
                factor = sqrt(-2.0 * log(radius) / radius)
                spare, self._spare = factor * y, factor * x
        return spare


class _Permuted(_Seeded):
    """O'Neill's PCG64, with 128 bits of state and the XSL RR output."""

    _MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645

    def __init__(self, seed: int) -> None:
        words = _spread(seed)
        state, stream = [(words[at] | words[at + 1] << 32) << 64 | words[at + 2] | words[at + 3] << 32 for at in (0, 4)]
        self._increment = stream << 1 | 1
        self._state = self._increment + state
        self._half: int | None = None
        self.long()

    def long(self) -> int:
        self._state = (self._state * self._MULTIPLIER + self._increment) % (1 << 128)
        folded, turn = (self._state >> 64 ^ self._state) & _LONG, self._state >> 122
        return (folded >> turn | folded << (64 - turn)) & _LONG

    def word(self) -> int:
        half, self._half = self._half, None
        if half is None:
            self._half, half = divmod(self.long(), 1 << 32)
        return half

    def below(self, bound: int) -> int:
        """Lemire's method, which scales a word and rejects the few that would be biased."""
        if self._unknown(bound) or bound == 1:
            return self.masked(bound)
        width, draw = (32, self.word) if bound <= 1 << 32 else (64, self.long)
        while True:
            value, rest = divmod(draw() * bound, 1 << width)
            if rest >= (1 << width) % bound:
                return value


def _spread(seed: int) -> list[int]:
    """Hash a seed into eight words, as `SeedSequence` does."""
    constant = 0x43B0D7E5

    def hashed(value: int, multiplier: int = 0x931E8875) -> int:
        nonlocal constant
        value ^= constant
        constant = constant * multiplier & _WORD
        value = value * constant & _WORD
        return value ^ value >> 16

    pool = [hashed(seed >> shift & _WORD) for shift in (0, 32, 64, 96)]
    for source in range(4):
        for target in range(4):
            if source != target:
                mixed = (0xCA01F9DD * pool[target] - 0x4973F715 * hashed(pool[source])) & _WORD
                pool[target] = mixed ^ mixed >> 16
    constant = 0x8B51F9DD
    return [hashed(pool[at % 4], 0x58F38DED) for at in range(8)]


def _source(seed: Any, cls: Any, bits: int) -> Any:
    if seed is None:
        return cls(int(host.clock(True)) & _WORD) if IS_LIVE else Source()
    if not is_instance(seed, (int, integer)) or seed >= 1 << 128:
        unsupported("a seed for numpy.random that is no int of up to 128 bits")
    number = to_index(seed)
    if not 0 <= number < 1 << bits:
        raise ValueError(f"Seed must be between 0 and 2**{bits} - 1")
    made = cls(number if is_concrete(number) else 0)
    made.is_forgotten = not is_concrete(number)
    return made


def legacy_source(seed: Any) -> Any:
    return _source(seed, _Mersenne, 32)


def modern_source(seed: Any) -> Any:
    return _source(seed, _Permuted, 128)
