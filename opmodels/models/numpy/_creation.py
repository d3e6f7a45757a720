"""Functions that make arrays."""

from typing import Any

from _prim import MISSING, havoc_bool, havoc_float, havoc_int, is_instance, iterate, to_index, type_of, unsupported
from _prim.numeric import ceil, divide, is_nan, to_float

from . import _errors
from ._array import ndarray
from ._calls import fix, operation, pin
from ._casting import cast_all, fit_all, narrow, pack
from ._catalogue import find
from ._conversion import to_array
from ._dtypes import BOOL, FLOAT32, FLOAT64, INT64, common_dtype, storable
from ._indexing import assign, to_item
from ._layout import is_dense, order_like, size_of, to_letter, to_shape
from ._scalars import generic
from ._storage import check_writeable, copy_of, make, owning, vector, view
from ._ufunc import kind_of, to_mask, to_operand
from ._unfixed import is_open


def _has_order(array: ndarray, order: Any) -> bool:
    letter = to_letter(order, "K")
    if letter == "F":
        return is_dense(array._shape[::-1], array._strides[::-1])
    return letter != "C" or is_dense(array._shape, array._strides)


@operation()
def array(
    object: Any, dtype: Any = None, *, copy: Any = True, order: Any = "K", subok: Any = False, ndmin: int = 0
) -> Any:
    wanted = storable(dtype)
    is_array = type_of(object) is ndarray

    def finish(made: ndarray) -> Any:
        is_reusable = (wanted is None or made._dtype is wanted) and _has_order(made, order)
        if copy is not None and not copy and not (is_array and is_reusable):
            raise ValueError("Unable to avoid copy while creating an array as requested.")
        if not is_reusable or (copy and is_array):
            made = copy_of(made, wanted, order)
        missing = ndmin - len(made._shape)
        return view(made, (1,) * missing + made._shape, (0,) * missing + made._strides) if missing > 0 else made

    return pin(object if is_array else to_array(object, wanted), finish)


@operation()
def asarray(a: Any, dtype: Any = None, order: Any = None, *, copy: Any = None) -> Any:
    return array(a, dtype, copy=copy, order=order)


@operation()
def ascontiguousarray(a: Any, dtype: Any = None) -> Any:
    return array(a, dtype, copy=None, order="C", ndmin=1)


@operation()
def asfortranarray(a: Any, dtype: Any = None) -> Any:
    return array(a, dtype, copy=None, order="F", ndmin=1)


@operation("a")
def copy(a: ndarray, order: Any = "K", subok: Any = False) -> Any:
    return copy_of(a, None, order)


@operation()
def astype(x: Any, dtype: Any, /, *, copy: Any = True) -> Any:
    if not is_instance(x, (ndarray, generic)):
        to_array(x)
        raise TypeError("Input should be a NumPy array or scalar.")
    return x.astype(dtype, copy=copy)


def _filled(shape: Any, dtype: Any, order: Any, value: Any) -> ndarray:
    """`value` is `MISSING` for memory that is not initialised."""
    size = size_of(shape)
    if value is not MISSING:
        return owning(make([pack(value, dtype)] * size, shape, dtype, order))
    values = [_garbage(dtype) for _ in range(size)] if is_open() else [pack(0, dtype)] * size
    return owning(make(values, shape, dtype, order))


def _garbage(dtype: Any) -> Any:
    if dtype.kind == "f":
        return narrow(havoc_float()) if dtype is FLOAT32 else havoc_float()
    return havoc_bool() if dtype is BOOL else havoc_int(dtype._low, dtype._high)


def _new(shape: Any, dtype: Any, order: Any, value: Any) -> ndarray:
    lengths, letter = to_shape(shape), to_letter(order, "C")
    if letter not in "CF":
        raise ValueError("only 'C' or 'F' order is permitted")
    return _filled(lengths, storable(dtype, FLOAT64), range(len(lengths))[::-1] if letter == "F" else None, value)


def _like(model: ndarray, dtype: Any, order: Any, shape: Any, value: Any) -> ndarray:
    lengths = model._shape if shape is None else to_shape(shape)
    layout = order_like(model._shape, model._strides, order)
    if len(lengths) != len(model._shape):
        if order not in ("K", "C"):
            unsupported("a numpy array like another, with an order and another number of dimensions")
        layout = None
    return _filled(lengths, storable(dtype, model._dtype), layout, value)


@operation()
def zeros(shape: Any, dtype: Any = None, order: Any = "C") -> Any:
    return _new(shape, dtype, order, 0)


@operation()
def ones(shape: Any, dtype: Any = None, order: Any = "C") -> Any:
    return _new(shape, dtype, order, 1)


@operation()
def empty(shape: Any, dtype: Any = None, order: Any = "C") -> Any:
    return _new(shape, dtype, order, MISSING)


@operation()
def full(shape: Any, fill_value: Any, dtype: Any = None, order: Any = "C") -> Any:
    if dtype is None:
        fill_value = to_array(fill_value)
    return _fill(zeros(shape, fill_value._dtype if dtype is None else dtype, order), fill_value)


def _fill(made: ndarray, value: Any) -> ndarray:
    copyto(made, value, "unsafe")
    return made


@operation("a")
def zeros_like(a: ndarray, dtype: Any = None, order: Any = "K", subok: Any = True, shape: Any = None) -> Any:
    return _like(a, dtype, order, shape, 0)


@operation("a")
def ones_like(a: ndarray, dtype: Any = None, order: Any = "K", subok: Any = True, shape: Any = None) -> Any:
    return _like(a, dtype, order, shape, 1)


@operation("prototype")
def empty_like(prototype: ndarray, /, dtype: Any = None, order: Any = "K", subok: Any = True, shape: Any = None) -> Any:
    return _like(prototype, dtype, order, shape, MISSING)


@operation("a")
def full_like(
    a: ndarray, fill_value: Any, dtype: Any = None, order: Any = "K", subok: Any = True, shape: Any = None
) -> Any:
    return _fill(_like(a, dtype, order, shape, 0), fill_value)


@operation()
def copyto(dst: Any, src: Any, casting: Any = "same_kind", where: Any = True) -> None:
    if type_of(dst) is not ndarray:
        raise TypeError(f"copyto() argument 1 must be a numpy.ndarray, not {type(dst).__name__}")
    source = to_operand(src)
    if type_of(source) is int or type_of(source) is float:
        source = to_array(source, common_dtype((dst._dtype, type_of(source))))
    source = to_array(source)
    check_writeable(dst)
    converted = source.astype(dst._dtype, casting=casting, copy=False)
    if where is not True:
        if converted._data is dst._data or to_mask(where)._data is dst._data:
            unsupported("numpy.copyto with a mask, within one array")
        converted = find("where")(find("broadcast_to")(to_mask(where), dst._shape), converted, dst)
    assign(dst, converted)


def _number(value: Any) -> Any:
    operand = to_operand(value)
    if type_of(operand) is ndarray:
        if operand._shape:
            unsupported("a numpy range whose ends are arrays")
        return operand[()]
    return operand


@operation()
def arange(first: Any = None, /, stop: Any = None, step: Any = None, dtype: Any = None, *, start: Any = None) -> Any:
    if first is not None and start is not None:
        raise TypeError("argument for arange() given by name ('start') and position (position 0)")
    if stop is None:
        if first is None:
            raise TypeError("arange() requires stop to be specified.")
        stop = first
    elif first is not None:
        start = first
    start, stop, step = _number(0 if start is None else start), _number(stop), _number(1 if step is None else step)
    kinds = [to_array(each)._dtype for each in (start, stop, step)]
    kind = storable(dtype) or common_dtype([INT64, *kinds])
    if kind is BOOL or BOOL in kinds:
        unsupported("numpy.arange of bools")
    span = stop - start
    if type_of(span) is int and type_of(step) is int and step != 0 and abs(span) < 1 << 53:
        count = -(-span // step)
    else:
        ratio = float(span / step)
        if not abs(ratio) < 2.0**63:
            raise ValueError("arange: cannot compute length" if is_nan(ratio) else "Maximum allowed size exceeded")
        count = int(span != 0 and (span > 0) == (step > 0)) if ratio == 0 else ceil(ratio)
    return fix(max(count, 0), lambda length: owning(vector(_steps(start, step, length, kind), kind)))


def _steps(start: Any, step: Any, count: int, dtype: Any) -> list[Any]:
    """NumPy stores two items, and takes their difference as the step."""
    values = [pack(_plain(start + step if at else start), dtype) for at in range(min(count, 2))]
    if count > 2:
        first = values[0]
        gap = values[1] - first
        if dtype is FLOAT32:
            return values + [narrow(first + narrow(at * narrow(gap))) for at in range(2, count)]
        values += fit_all([first + at * gap for at in range(2, count)], dtype)
    return values


def _plain(number: Any) -> Any:
    return number._value if is_instance(number, generic) else number


@operation()
def linspace(
    start: Any, stop: Any, num: Any = 50, endpoint: Any = True, retstep: Any = False, dtype: Any = None
) -> Any:
    count = to_index(num)
    if count < 0:
        raise ValueError(f"Number of samples, {count}, must be non-negative.")
    start, stop = _number(start), _number(stop)
    if common_dtype((kind_of(start), kind_of(stop), float)) is not FLOAT64:
        unsupported("numpy.linspace of float32")
    first, last = pack(start, FLOAT64), pack(stop, FLOAT64)
    _errors.refuse_extremes("numpy.linspace", [first, last])
    gaps = count - 1 if endpoint else count
    span = last - first
    step = divide(span, to_float(gaps)) if gaps > 0 else float("nan")
    if gaps <= 0:
        values = [at * span + first for at in range(count)]
    else:
        values = [(at / gaps * span if step == 0 else at * step) + first for at in range(count)]
    if endpoint and count > 1:
        values[-1] = last
    made = vector(values, FLOAT64)
    kind = storable(dtype, FLOAT64)
    if kind is not FLOAT64:
        made = (find("floor")(made) if kind.kind in "iu" else made).astype(kind)
    return (made, to_array(step)[()] if gaps > 0 else step) if retstep else made


@operation()
def logspace(start: Any, stop: Any, num: Any = 50, endpoint: Any = True, base: Any = 10.0, dtype: Any = None) -> Any:
    made = find("power")(_number(base), linspace(start, stop, num, endpoint))
    return made if dtype is None else made.astype(dtype)


def _matrix(rows: Any, columns: Any, dtype: Any, is_set: Any) -> ndarray:
    shape = to_shape((rows, rows if columns is None else columns))
    kind = storable(dtype, FLOAT64)
    flags = [is_set(column - row) for row in range(shape[0]) for column in range(shape[1])]
    return owning(make(cast_all(flags, BOOL, kind), shape, kind))


@operation()
def eye(N: Any, M: Any = None, k: Any = 0, dtype: Any = float) -> Any:
    return _matrix(N, M, dtype, lambda diagonal: diagonal == k)


@operation()
def identity(n: Any, dtype: Any = None) -> Any:
    return eye(n, dtype=dtype)


@operation()
def tri(N: Any, M: Any = None, k: Any = 0, dtype: Any = float) -> Any:
    return _matrix(max(N, 0), max(N if M is None else M, 0), dtype, lambda diagonal: diagonal <= k)


@operation()
def fromiter(iter: Any, dtype: Any, count: Any = -1) -> Any:
    kind = storable(dtype, FLOAT64)
    if count < -1:
        unsupported("numpy.fromiter with a count below -1")
    values: list[Any] = []
    source = iterate(iter)
    while count < 0 or len(values) < count:
        item = next(source, MISSING)
        if item is MISSING:
            break
        values.append(to_item(item, kind))
    if len(values) < count:
        raise ValueError(f"iterator too short: Expected {count} but iterator had only {len(values)} items.")
    return owning(vector(values, kind))


@operation()
def indices(dimensions: Any, dtype: Any = int) -> Any:
    shape = to_shape(tuple(dimensions))
    made = zeros((len(shape), *shape), dtype)
    for axis, length in enumerate(shape):
        made[axis] = _along(arange(length, dtype=dtype), axis, len(shape))
    return made


def _along(values: Any, axis: int, ndim: int) -> Any:
    return values.reshape([values.size if each == axis else 1 for each in range(ndim)])


@operation()
def fromfunction(function: Any, shape: Any, *, dtype: Any = float) -> Any:
    return function(*indices(shape, dtype))


@operation("xi")
def meshgrid(*xi: ndarray, copy: Any = True, sparse: Any = False, indexing: Any = "xy") -> Any:
    if indexing not in ("xy", "ij"):
        raise ValueError("Valid values for `indexing` are 'xy' and 'ij'.")
    if not copy:
        unsupported("numpy.meshgrid with copy=False")
    swaps = indexing == "xy" and len(xi) > 1
    grids = [_along(x, 1 - axis if swaps and axis < 2 else axis, len(xi)) for axis, x in enumerate(xi)]
    shape = find("broadcast_shapes")(*[grid.shape for grid in grids])
    return tuple([(grid if sparse else find("broadcast_to")(grid, shape)).copy() for grid in grids])


@operation("args")
def ix__(*args: ndarray) -> Any:
    found = []
    for axis, each in enumerate(args):
        if len(each._shape) != 1:
            raise ValueError("Cross index must be 1 dimensional")
        if each._shape == (0,) and each._dtype is FLOAT64:
            unsupported("numpy.ix_ of an empty array of floats")
        found.append(_along(each.nonzero()[0] if each._dtype is BOOL else each, axis, len(args)))
    return tuple(found)
