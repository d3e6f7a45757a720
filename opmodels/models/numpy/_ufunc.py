"""Universal functions: how one finds its dtype, broadcasts its operands and stores its result."""

from typing import Any

from _prim import MISSING, choose, is_concrete, is_instance, new_object, type_of, unsupported

from . import _errors, _folding
from ._absent import leave_out
from ._array import ndarray
from ._calls import pin_all
from ._casting import cast_all, fit_all, pack
from ._catalogue import find
from ._conversion import to_array
from ._dtypes import BOOL, FLOAT32, FLOAT64, INT8, INT32, allows, common_dtype, is_integer, storable
from ._layout import Shape, common_shape, size_of, spell_shape
from ._scalars import False_, True_, generic, make_scalar
from ._storage import check_writeable, items, make, owning, result_order, store, stretched


class UFuncTypeError(TypeError):
    __module__ = "numpy._core._exceptions"


class Loops:
    """What a ufunc does to items. A loop takes them and then the dtype, and its result is brought into the dtype."""

    on_bools: Any = None
    on_ints: Any = None
    on_floats: Any = None
    refuses_bools: Any = None
    """The class of the error, where bools are not taken as `int8`."""
    identity: Any = None
    is_predicate = False
    """It gives bools. Integers are then compared exactly, whatever their dtypes."""
    gives_int32 = False
    is_logical = False
    """It takes the truth of its operands."""
    is_reorderable = False
    widens = False
    """A reduction works in 64 bits."""
    prepare: Any = None
    """Gives the loop for floats afresh for each call, from the operands and whether Python's operator is on scalars."""
    signals = False
    """Its floats can overflow or be invalid."""
    pole: Any = None
    may_vanish: Any = None
    doubts: Any = None
    """Gives, from the operands, where each fault may come of a step that the result does not show."""
    divides = False
    """A zero as its second integer is a fault."""

    def __init__(self, **members: Any) -> None:
        self.__dict__.update(members)


class ufunc:
    __module__ = "numpy"
    __name__: str
    nin: int
    nout = 1
    signature = None
    _loops: Any
    _parts: Any = None
    """The ufuncs that give each result, where there are several."""

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        raise TypeError("cannot create 'numpy.ufunc' instances")

    @property
    def identity(self) -> Any:
        return self._loops.identity

    @property
    def nargs(self) -> int:
        return self.nin + self.nout

    def __repr__(self) -> str:
        return f"<ufunc '{self.__name__}'>"

    def __call__(
        self,
        *operands: Any,
        out: Any = None,
        where: Any = True,
        dtype: Any = None,
        casting: Any = "same_kind",
        **more: Any,
    ) -> Any:
        for key in more:
            unsupported(f"the argument `{key}` of numpy.{self.__name__}")
        if not self.nin <= len(operands) <= self.nargs:
            raise TypeError(f"{self.__name__}() takes from {self.nin} to {self.nargs} positional arguments")
        if len(operands) > self.nin:
            if out is not None:
                raise TypeError("cannot specify 'out' as both a positional and keyword argument")
            out = operands[self.nin]
        if type_of(out) is tuple and len(out) == 1:
            out = out[0]
        if out is not None and (self.nout > 1 or out is ...):
            unsupported(f"this `out` of numpy.{self.__name__}")
        if out is not None and type_of(out) is not ndarray:
            to_array(out)
            raise TypeError("return arrays must be of ArrayType")
        if where is not True and out is None:
            unsupported(f"the argument `where` of numpy.{self.__name__} without `out`")
        mask = None if where is True else to_mask(where)
        values = [_operand(operands[position], self.nin == 1) for position in range(self.nin)]
        wanted = storable(dtype)
        return pin_all(
            (out, mask, wanted, *values), lambda all: _run(self, all[3:], all[0], all[1], all[2], casting, False)
        )

    def reduce(self, *arguments: Any, **keywords: Any) -> Any:
        return _folding.reduce(self, *arguments, **keywords)

    def accumulate(self, *arguments: Any, **keywords: Any) -> Any:
        return _folding.accumulate(self, *arguments, **keywords)

    def outer(self, *arguments: Any, **keywords: Any) -> Any:
        return _folding.outer(self, *arguments, **keywords)

    def at(self, *arguments: Any) -> None:
        _folding.at(self, *arguments)


leave_out(ufunc, "reduceat resolve_dtypes", "ntypes types")


def define(name: str, arity: int, **loops: Any) -> Any:
    made = new_object(ufunc)
    made.__name__, made.nin, made._loops = name, arity, Loops(**loops)
    return made


def define_pair(name: str, first: Any, second: Any) -> Any:
    made = define(name, first.nin)
    made.nout, made._parts = 2, (first, second)
    return made


def to_mask(where: Any) -> Any:
    if type_of(where) is ndarray and where._dtype is not BOOL:
        raise TypeError(f"Cannot cast array data from {where._dtype!r} to dtype('bool') according to the rule 'safe'")
    return to_array(where, BOOL)


def _operand(value: Any, is_alone: bool) -> Any:
    """Give an array, a scalar of NumPy's, or a Python int or float, which takes its dtype from the others."""
    cls = type_of(value)
    if cls is bool:
        return choose(value, True_, False_)
    if cls is ndarray or cls is float or (cls is int and not is_alone) or is_instance(value, generic):
        return value
    return to_array(value)


def to_operand(value: Any) -> Any:
    return _operand(value, False)


def kind_of(operand: Any) -> Any:
    cls = type_of(operand)
    return cls if cls is int or cls is float else operand._dtype


def shape_of(operand: Any) -> Any:
    return operand._shape if type_of(operand) is ndarray else ()


def column(operand: Any, shape: Shape, dtype: Any) -> list[Any]:
    """List an operand's items, broadcast and cast. Without a dtype they stay as they are."""
    cls = type_of(operand)
    if cls is ndarray:
        return stretched(operand, shape, dtype)
    if cls is int or cls is float:
        return [operand if dtype is None else pack(operand, dtype)] * size_of(shape)
    return cast_all([operand._value], operand._dtype, dtype or operand._dtype) * size_of(shape)


def apply_operator(function: Any, operands: Any, is_in_place: bool) -> Any:
    values = [_operand(operand, False) for operand in operands]
    if function.__name__ == "power" and type_of(values[0]) is ndarray and values[0]._dtype is BOOL:
        if type_of(values[1]) is int and values[1] == 2:
            return find("square")(values[0], values[0] if is_in_place else None)
    return pin_all(
        values, lambda ready: _run(function, ready, ready[0] if is_in_place else None, None, None, "same_kind", True)
    )


def resolve(function: Any, kinds: Any, wanted: Any = None) -> Any:
    """Give the dtype that a ufunc works in."""
    loops, name = function._loops, function.__name__
    if loops.is_predicate and wanted is not None:
        if wanted is not BOOL:
            unsupported(f"the argument `dtype` of numpy.{name}")
        wanted = None
    if loops.is_logical:
        return BOOL
    dtype = wanted or common_dtype(kinds)
    if loop_for(loops, dtype) is not None:
        return dtype
    if dtype is BOOL and loops.refuses_bools is not None:
        raise loops.refuses_bools(f"numpy boolean {name} is not supported")
    if wanted is not None:
        raise TypeError(f"No loop matching the specified signature and casting was found for ufunc {name}")
    if dtype.kind == "f":
        raise (loops.refuses_bools or TypeError)(f"ufunc '{name}' not supported for the input types")
    if loops.on_ints is not None:
        return INT8
    sizes = [kind.itemsize for kind in kinds if kind is not int]
    if name == "divide" or name == "float_power" or not sizes or (int in kinds and dtype.itemsize == 8):
        return FLOAT64
    if max(sizes) == 1:
        unsupported(f"the numpy dtype float16, which numpy.{name} gives for {dtype.name}")
    return FLOAT32 if max(sizes) == 2 else FLOAT64


def loop_for(loops: Any, dtype: Any) -> Any:
    if dtype.kind == "f":
        return loops.on_floats
    return loops.on_bools if dtype is BOOL else loops.on_ints


def _run(function: Any, operands: Any, out: Any, mask: Any, wanted: Any, casting: str, is_operator: bool) -> Any:
    if function._parts is not None:
        return tuple([_run(part, operands, None, None, wanted, casting, is_operator) for part in function._parts])
    loops, name = function._loops, function.__name__
    if out is not None:
        check_writeable(out, "output array")
    kinds = [kind_of(operand) for operand in operands]
    dtype = FLOAT64 if name == "float_power" and wanted is None else resolve(function, kinds, wanted)
    produced = BOOL if loops.is_predicate else INT32 if loops.gives_int32 else dtype
    if wanted is not None or casting != "same_kind":
        _check_inputs(name, kinds, dtype, casting)
    is_exact = loops.is_predicate and not loops.is_logical and all([_is_whole(kind) for kind in kinds])
    if not is_exact:
        operands = [_packed(operand, dtype) for operand in operands]
    if out is not None and not allows(produced, out._dtype, casting):
        raise UFuncTypeError(
            f"Cannot cast ufunc '{name}' output from {produced!r} to {out._dtype!r} with casting rule '{casting}'"
        )
    arrays = [each for each in (*operands, mask, out) if type_of(each) is ndarray]
    shape = common_shape([array._shape for array in arrays]) if arrays else ()
    if out is not None and out._shape != shape:
        raise ValueError(
            f"non-broadcastable output operand with shape {spell_shape(out._shape)} doesn't match the broadcast "
            f"shape {spell_shape(shape)}"
        )
    is_scalar = is_operator and not arrays
    columns = [column(operand, shape, None if is_exact else dtype) for operand in operands]
    chosen = None if mask is None else stretched(mask, shape)
    if chosen is not None:
        if out._dtype is not produced and _errors.is_watched():
            unsupported(f"the faults of numpy.{name} with `where` and an `out` of another dtype")
        # Items that are left out must not be faults, and one is harmless to every loop.
        one = pack(1, dtype)
        columns = [[choose(is_in, value, one) for is_in, value in zip(chosen, values)] for values in columns]
    loop = loops.on_ints if is_exact else loop_for(loops, dtype)
    if loops.prepare is not None and dtype.kind == "f":
        loop = loops.prepare(operands, is_scalar)
    if len(columns) == 1:
        exact = [loop(x, dtype) for x in columns[0]]
    else:
        exact = [loop(x, y, dtype) for x, y in zip(columns[0], columns[1])]
    values = fit_all(exact, produced)
    if out is not None:
        stored = cast_all(values, produced, out._dtype)
        store(out, stored if chosen is None else [choose(*each) for each in zip(chosen, stored, items(out))])
    if produced is not BOOL and _errors.is_watched():
        _report_faults(loops, "scalar " + name if is_scalar else name, columns, exact, values, dtype, is_scalar)
    if out is not None:
        return out
    return (
        owning(make(values, shape, produced, result_order(shape, arrays)))
        if shape
        else make_scalar(values[0], produced)
    )


def _packed(operand: Any, dtype: Any) -> Any:
    cls = type_of(operand)
    return make_scalar(pack(operand, dtype), dtype) if cls is int or cls is float else operand


def _is_whole(kind: Any) -> bool:
    return kind is int or (kind is not float and is_integer(kind))


def _check_inputs(name: str, kinds: Any, dtype: Any, casting: str) -> None:
    for position, kind in enumerate(kinds):
        if kind is int or kind is float:
            if casting not in ("same_kind", "safe", "unsafe"):
                unsupported(f"numpy.{name} on a Python number with casting='{casting}'")
            kind = common_dtype((kind, dtype))
        if not allows(kind, dtype, casting):
            raise UFuncTypeError(
                f"Cannot cast ufunc '{name}' input {position} from {kind!r} to {dtype!r} with casting rule '{casting}'"
            )


def _report_faults(loops: Any, name: str, columns: Any, exact: Any, values: Any, dtype: Any, is_scalar: bool) -> None:
    if dtype.kind == "f":
        if loops.signals:
            _errors.check_floats(name, list(zip(*columns)), values, dtype, loops.pole, loops.may_vanish)
        for row in zip(*columns) if loops.doubts is not None else ():
            for fault, may_happen in loops.doubts(*row, dtype).items():
                _errors.refuse_doubt(fault, may_happen, "these operands of numpy." + name)
        return
    by_zero = wraps = False
    for position in range(len(values)):
        by_zero |= loops.divides and columns[1][position] == 0
        wraps |= exact[position] != values[position]
    _errors.report("divide", by_zero, name)
    # The integers of arrays wrap in silence, except in a division.
    _errors.report("over", wraps & (loops.divides or (is_scalar and name != "scalar power")), name)


def only_value(operand: Any) -> Any:
    """Give the value of an operand with no axes that is the same on every input, or `MISSING`."""
    if shape_of(operand):
        return MISSING
    value = column(operand, (), None)[0]
    return value if is_concrete(value) else MISSING
