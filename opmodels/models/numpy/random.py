"""`numpy.random`. A generator gives every value that it could. With a known seed, it gives NumPy's."""

from typing import Any

from _prim import is_instance, to_index, type_of, unsupported
from _prim.numeric import is_finite, sign_bit

from .._lazy import left_out
from ._absent import leave_out
from ._array import ndarray
from ._calls import operation
from ._catalogue import find
from ._conversion import to_array
from ._dtypes import FLOAT64, INT64, is_integer, storable
from ._layout import size_of, to_shape
from ._sources import Source, legacy_source, modern_source
from ._storage import make

_FUNCTIONS = (
    "choice normal permutation rand randint randn random random_sample seed shuffle standard_normal uniform".split()
)
_DISTRIBUTIONS = (
    "beta binomial bytes chisquare dirichlet exponential f gamma geometric gumbel hypergeometric laplace logistic "
    "lognormal logseries multinomial multivariate_normal negative_binomial noncentral_chisquare noncentral_f pareto "
    "poisson power rayleigh standard_cauchy standard_exponential standard_gamma standard_t triangular vonmises wald "
    "weibull zipf"
)


def __getattr__(name: str) -> Any:
    return getattr(_shared, name) if name in _FUNCTIONS else left_out("numpy.random", name)


def _number(value: Any) -> Any:
    if to_array(value)._shape:
        unsupported("a numpy distribution with an array as its parameter")
    return value


class _Distributions:
    _source: Source

    def _sample(self, name: str, size: Any, dtype: Any, draw: Any) -> Any:
        if size is None:
            return self._source.shown(name, draw())
        shape = to_shape(size)
        return make(self._source.shown(name, [draw() for _ in range(size_of(shape))]), shape, dtype)

    @operation("", "random.random")
    def random(self, size: Any = None) -> Any:
        return self._sample("random", size, FLOAT64, self._source.fraction)

    @operation("", "random.uniform")
    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        start = float(_number(low))
        span = float(_number(high)) - start
        if not is_finite(span):
            raise OverflowError("Range exceeds valid bounds")
        if span < 0 and type_of(self) is Generator:
            raise ValueError("high - low < 0")
        return self._sample("uniform", size, FLOAT64, lambda: start + span * self._source.fraction())

    @operation("", "random.standard_normal")
    def standard_normal(self, size: Any = None) -> Any:
        return self._sample("standard_normal", size, FLOAT64, self._source.normal)

    @operation("", "random.normal")
    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        centre, spread = float(_number(loc)), float(_number(scale))
        if spread == spread and sign_bit(spread):
            raise ValueError("scale < 0")
        return self._sample("normal", size, FLOAT64, lambda: centre + spread * self._source.normal())

    def _integers(self, name: str, low: Any, high: Any, size: Any, dtype: Any, extra: int) -> Any:
        kind = storable(dtype, INT64)
        if not is_integer(kind):
            unsupported(f"numpy.random.{name} of the dtype {kind.name}")
        first, end = (0, int(_number(low))) if high is None else (int(_number(low)), int(_number(high)))
        end += extra
        if size is None or 0 not in to_shape(size):
            if first < kind._low or end - 1 > kind._high:
                raise ValueError(f"low or high is out of bounds for {kind.name}")
            if first >= end:
                raise ValueError("low >= high")
        if kind.itemsize < 4:
            self._source.forget_seed()
        found = self._sample(name, size, kind, lambda: first + self._source.below(end - first))
        return kind.type(found) if size is None and dtype is not int else found

    @operation("", "random.shuffle")
    def shuffle(self, x: Any) -> None:
        if not is_instance(x, (ndarray, list)):
            unsupported("numpy.random.shuffle of something that is neither an array nor a list")
        if type_of(x) is ndarray and x._shape and x.size == 0:
            return
        order = self._order(len(x))
        x[:] = x[to_array(order, INT64)] if type_of(x) is ndarray else [x[at] for at in order]

    def _order(self, count: int) -> list[int]:
        order = list(range(count))
        for end in range(count - 1, 0, -1):
            other = self._source.masked(end + 1)
            order[end], order[other] = order[other], order[end]
        return self._source.shown("permutation", order)

    @operation("", "random.permutation")
    def permutation(self, x: Any) -> Any:
        values = to_array(x)
        if values.size == 0:
            return values
        values = values.copy() if values._shape else find("arange")(to_index(x))
        self.shuffle(values)
        return values

    @operation("p", "random.choice")
    def choice(self, a: Any, size: Any = None, replace: Any = True, p: Any = None) -> Any:
        values = to_array(a)
        if len(values._shape) > 1:
            unsupported("numpy.random.choice from a matrix")
        if not values._shape and not is_integer(values._dtype):
            raise ValueError("a must be a sequence or an integer")
        count = len(values) if values._shape else to_index(values)
        wanted = 1 if size is None else size_of(to_shape(size))
        if count <= 0 and wanted != 0:
            raise ValueError("a cannot be empty unless no samples are taken")
        if p is not None:
            places = self._weighted(count, size, replace, p.astype(FLOAT64))
        elif replace:
            places = self._sample("choice", size, INT64, lambda: self._source.below(count))
        elif wanted > count:
            raise ValueError("Cannot take a larger sample than population when replace is False")
        else:
            if type_of(self) is Generator:
                self._source.forget_seed()
            order = self._order(count)[:wanted]
            places = order[0] if size is None else to_array(order, INT64).reshape(size)
        return values[places] if values._shape else places

    def _weighted(self, count: int, size: Any, replace: Any, weights: Any) -> Any:
        if weights._shape != (count,):
            raise ValueError("a and p must have same size")
        miss = abs(weights.sum() - 1)
        if not replace or 1e-8 < miss < 1e-3:
            unsupported("numpy.random.choice with weights that nearly add up to 1, or without replacement")
        if (weights < 0).any() or not miss <= 1e-8:
            raise ValueError("Probabilities must not be negative or NaN, and must sum to 1")
        ends = weights.cumsum()
        places = (ends / ends[-1]).searchsorted(self.random(size), "right")
        return int(places) if size is None else places


class RandomState(_Distributions):
    def __init__(self, seed: Any = None) -> None:
        self.seed(seed)

    def seed(self, seed: Any = None) -> None:
        self._source = legacy_source(seed)

    random_sample = _Distributions.random

    def rand(self, *shape: Any) -> Any:
        return self.random(shape or None)

    def randn(self, *shape: Any) -> Any:
        return self.standard_normal(shape or None)

    @operation("", "random.randint")
    def randint(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
        return self._integers("randint", low, high, size, dtype, 0)


class Generator(_Distributions):
    def __init__(self, bit_generator: Any) -> None:
        if not is_instance(bit_generator, Source):
            unsupported("numpy.random.Generator of a bit generator")
        self._source = bit_generator

    @operation("", "random.integers")
    def integers(self, low: Any, high: Any = None, size: Any = None, dtype: Any = None, endpoint: Any = False) -> Any:
        return self._integers("integers", low, high, size, dtype, int(bool(endpoint)))


leave_out(RandomState, _DISTRIBUTIONS + " get_state random_integers set_state tomaxint __reduce_ex__")
leave_out(Generator, _DISTRIBUTIONS + " multivariate_hypergeometric permuted spawn __reduce_ex__", "bit_generator")
_shared = RandomState()


def default_rng(seed: Any = None) -> Any:
    return seed if type_of(seed) is Generator else Generator(modern_source(seed))
