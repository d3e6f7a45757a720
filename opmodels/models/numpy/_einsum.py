"""`einsum` of one or two arrays, with a letter for each axis."""

from typing import Any

from _prim import is_concrete, type_of, unsupported

from ._array import ndarray
from ._calls import operation
from ._casting import pack
from ._dtypes import common_dtype
from ._layout import size_of
from ._products import sum_products
from ._storage import lanes, result, result_order, unwrapped, view


@operation("operands")
def einsum(subscripts: Any, /, *operands: ndarray) -> Any:
    if type_of(subscripts) is not str or not is_concrete(subscripts) or len(operands) not in (1, 2):
        unsupported("numpy.einsum without fixed subscripts and one or two operands")
    given, arrow, wanted = subscripts.replace(" ", "").partition("->")
    labels, letters = given.split(","), given.replace(",", "")
    if not all([letter.isascii() and letter.isalpha() for letter in letters + wanted]):
        unsupported(f"the subscripts {subscripts!r} of numpy.einsum")
    if not arrow:
        wanted = "".join(sorted([letter for letter in letters if letters.count(letter) == 1]))
    if [len(each) for each in labels] != [len(each._shape) for each in operands]:
        raise ValueError("the subscripts of einstein sum do not match the dimensions of its operands")
    if any([letter not in letters or wanted.count(letter) > 1 for letter in wanted]):
        raise ValueError("an output subscript of einstein sum is repeated, or never appeared in an input")
    lengths = _lengths(labels, operands)
    order = [*wanted, *[letter for letter in lengths if letter not in wanted]]
    shape = tuple([lengths[letter] for letter in order])
    spread = [view(array, shape, _strides(own, array, order)) for own, array in zip(labels, operands)]
    if len(operands) == 1 and len(order) == len(wanted):
        return unwrapped(spread[0])
    dtype = common_dtype([each._dtype for each in operands])
    factors = [lanes(each, range(len(wanted), len(order)), dtype) for each in spread]
    ones = [pack(1, dtype)] * size_of(shape[len(wanted) :])
    pairs = [(row[0], row[1] if len(row) > 1 else ones) for row in zip(*factors)]
    return result(sum_products(pairs, dtype, None), shape[: len(wanted)], dtype, _order(spread, len(wanted)))


def _lengths(labels: list[str], operands: Any) -> dict[str, int]:
    lengths: dict[str, int] = {}
    for own, array in zip(labels, operands):
        for letter, length in zip(own, array._shape):
            known = lengths.get(letter, 1)
            if length != array._shape[own.index(letter)] or (length != known and 1 not in (length, known)):
                raise ValueError("operands could not be broadcast together with remapped shapes")
            lengths[letter] = known if length == 1 else length
    return lengths


def _strides(own: str, array: ndarray, order: list[str]) -> tuple[int, ...]:
    """A repeated letter walks a diagonal."""
    axes = list(zip(own, array._shape, array._strides))
    return tuple([sum([stride for each, length, stride in axes if each == letter and length != 1]) for letter in order])


def _order(spread: list[ndarray], count: int) -> Any:
    return [axis for axis in result_order(spread[0]._shape, spread) if axis < count] if count > 1 else None
