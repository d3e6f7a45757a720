"""Inputs that are NumPy's arrays and scalars, and how the harness writes and compares such values."""

from typing import Any

from _prim import concretize, draw_bool, draw_float, draw_int, get_attribute, host, is_instance, note, type_of

from ...models.numpy import _scalars
from ...models.numpy._array import ndarray
from ...models.numpy._casting import narrow
from ...models.numpy._dtypes import BOOL, FLOAT32, FLOAT64, INT64, UINT8
from ...models.numpy._layout import size_of
from ...models.numpy._scalars import generic, make_scalar
from ...models.numpy._storage import make, owning
from ...models.numpy.random import default_rng
from .._harness.draws import any_list, most_items
from .._harness.inputs import Place, argument, one_of
from .._harness.spelling import sketch, spell_class, spelled

_UNSPECIFIED = (FLOAT64, INT64)
_OF_ABSTRACT = {
    "generic": _UNSPECIFIED,
    "number": _UNSPECIFIED,
    "inexact": (FLOAT64, FLOAT32),
    "floating": (FLOAT64, FLOAT32),
    "integer": (INT64, UINT8),
    "signedinteger": (INT64,),
    "unsignedinteger": (UINT8,),
}
_MOST_AXES = 2
"""Unless the annotation asks for more."""
_MOST_FIXED_ITEMS = 256
_MOST_SHOWN = 24


def _resolved(annotation: Any, place: Place) -> Any:
    """See through aliases, type variables and quotes."""
    for _ in range(16):
        form = type_of(annotation).__name__
        if form == "TypeVar":
            known = place.scope.variables.get(annotation)
            if known is None:
                return annotation.__constraints__ or annotation.__bound__
            annotation, place = known[0], place.seen_from(known[1])
        elif form == "TypeAliasType":
            annotation = annotation.__value__
        elif form == "str" or form == "ForwardRef":
            annotation = place.scope.evaluate(annotation if form == "str" else annotation.__forward_arg__)
        else:
            break
    return annotation


def _members(annotation: Any, place: Place) -> list[Any]:
    annotation = _resolved(annotation, place)
    if type_of(annotation).__name__ in ("UnionType", "_UnionGenericAlias"):
        annotation = annotation.__args__
    if type_of(annotation) is tuple:
        return [member for each in annotation for member in _members(each, place)]
    return [annotation]


def _is_open(annotation: Any) -> bool:
    return annotation is None or (is_instance(annotation, type) and annotation.__name__ == "Any")


def _dtypes(annotation: Any, place: Place) -> Any:
    """List the dtypes that a scalar type or a `dtype[...]` stands for, or give `None` if one is not modelled."""
    found: list[Any] = []
    for member in _members(annotation, place):
        cls = get_attribute(member, "__origin__", member)
        if _is_open(cls):
            more: Any = _UNSPECIFIED
        elif not is_instance(cls, type):
            return None
        elif cls is type_of(INT64):
            more = _dtypes(None if cls is member else member.__args__[0], place)
        elif cls.__module__ == "numpy" and cls.__name__ in _OF_ABSTRACT:
            more = _OF_ABSTRACT[cls.__name__]
        else:
            more = [kind for kind in [_dtype_of(cls)] if kind is not None and kind._is_storable]
        if not more:
            return None
        found += [kind for kind in more if kind not in found]
    return found


def _dtype_of(cls: Any) -> Any:
    builtin = {bool: BOOL, int: INT64, float: FLOAT64}.get(cls)
    return builtin or (get_attribute(cls, "_dtype", None) if issubclass(cls, generic) else None)


def _longest(ndim: int) -> int:
    """Bound an axis. Each operation runs once for each shape, so there must be few."""
    items = most_items()
    return min(items, max((items + 1) // 2 if ndim == 1 else (items + 1) // 3 if ndim == 2 else items // 4, 2))


def _shapes_like(lengths: list[Any]) -> list[tuple[int, ...]]:
    """`None` stands for any length."""
    shapes: list[tuple[int, ...]] = [()]
    for length in lengths:
        choices = range(_longest(len(lengths)) + 1) if length is None else length
        shapes = [(*shape, each) for shape in shapes for each in choices]
    return shapes


def _shapes(annotation: Any, place: Place) -> tuple[list[tuple[int, ...]], str]:
    """List the shapes that a type such as `tuple[int, Literal[3]]` allows, and say how they are bounded."""
    shapes: list[tuple[int, ...]] = []
    limits = []
    for member in _members(annotation, place):
        axes: Any = member.__args__ if get_attribute(member, "__origin__", None) is tuple else (...,)
        if any([each is ... or type_of(each).__name__ == "_UnpackGenericAlias" for each in axes]):
            if len(axes) > 2:
                return [], ""
            # Vectors come first, since a counterexample shrinks to the first.
            shapes += [shape for ndim in (*range(1, _MOST_AXES + 1), 0) for shape in _shapes_like([None] * ndim)]
            limits.append(f"a vector of up to {_longest(1)} items, a matrix of up to {_longest(2)} by {_longest(2)}")
            limits.append("has no axes")
        else:
            resolved = [_resolved(each, place) for each in axes]
            lengths = [each.__args__ if type_of(each).__name__ == "_LiteralGenericAlias" else None for each in resolved]
            shapes += _shapes_like(lengths)
            free = f" of up to {_longest(len(axes))} items where the length is open" if None in lengths else ""
            limits.append(f"{len(axes)}-dimensional with axes{free}" if free else "of the given shape")
    return shapes, ", or ".join(limits)


def _any_item(dtype: Any) -> Any:
    if dtype.kind == "f":
        return narrow(draw_float()) if dtype is FLOAT32 else draw_float()
    if dtype is BOOL:
        return draw_bool()
    bits = min(host.int_bits() or 64, 8 * dtype.itemsize)
    return draw_int(-(1 << (bits - 1)), (1 << (bits - 1)) - 1) if dtype.kind == "i" else draw_int(0, (1 << bits) - 1)


def _names(dtypes: Any) -> str:
    return " or ".join([dtype.name for dtype in dtypes])


def _any_array(cls: Any, arguments: Any, place: Place) -> Any:
    dtypes = _dtypes(argument(arguments, 1) if arguments and len(arguments) > 1 else None, place)
    shapes, limits = _shapes(argument(arguments, 0) if arguments else None, place)
    most = max([size_of(shape) for shape in shapes], default=0)
    if dtypes is None or not shapes or most > _MOST_FIXED_ITEMS:
        return place.lacks_values("is a numpy array whose dtype or shape is not modelled")
    note("assumption", f"an array in `{place.name}` is of {_names(dtypes)}, and is {limits} (--max-items)")
    note("assumption", "an array that is an input is writeable and C-contiguous, and has its own memory")

    choice = draw_int(0, len(shapes) - 1)

    def of_dtype(dtype: Any) -> Any:
        # Every shape reads the same items, so that their formulas share terms.
        values = [_any_item(dtype) for _ in range(most)]
        return concretize(lambda at: owning(make(values, shapes[at], dtype)), choice, len(shapes))

    return one_of(dtypes, of_dtype)


def _any_scalar(cls: Any, arguments: Any, place: Place) -> Any:
    dtypes = _dtypes(cls, place)
    if dtypes is None:
        return place.lacks_values(f"has the type numpy.{cls.__name__}, which is not modelled")
    if cls.__name__ in _OF_ABSTRACT:
        note("assumption", f"a numpy.{cls.__name__} in `{place.name}` is a {_names(dtypes)}")
    return one_of(dtypes, lambda dtype: make_scalar(_any_item(dtype), dtype))


def _any_array_like(cls: Any, arguments: Any, place: Place) -> Any:
    note("assumption", f"an ArrayLike in `{place.name}` is an array, a float, or a short list of floats")
    makers = [
        lambda: any_list(draw_int(0, _longest(1)), draw_float),
        lambda: _any_array(ndarray, None, place),
        draw_float,
    ]
    return one_of(makers, lambda build: build())


def _any_generator(cls: Any, arguments: Any, place: Place) -> Any:
    return spelled(default_rng(), lambda: _name("random.default_rng") + "()")


def _name(name: str) -> str:
    """Spell one of NumPy's names, by the way that the module has to them."""
    prefix, _, _ = spell_class(_scalars.void).rpartition(".")
    return (prefix or "__import__('numpy')") + "." + name


def _spell_array(array: Any, name: Any = _name) -> str:
    text = f"{name('array')}({sketch(array.tolist())}, dtype={name(array.dtype.name)})"
    return f"{text}.reshape{array.shape}" if 0 in array.shape[:-1] else text


def render(value: Any) -> str | None:
    """Show an array, a scalar or a dtype in a trace, whatever the program's print options are."""
    if type_of(value) is ndarray:
        if value.size > _MOST_SHOWN:
            return f"<an array of {value.dtype.name} with the shape {value.shape}>"
        return _spell_array(value, lambda name: "np." + name)
    return repr(value) if is_instance(value, (generic, type_of(INT64))) else None


def state(value: Any) -> Any:
    """Give what a program can see of an array, a scalar or a dtype, as plain data. Otherwise give `None`."""
    if is_instance(value, (ndarray, generic)):
        return value.dtype.name, value.shape, value.ravel().tolist()
    return value.name if type_of(value) is type_of(INT64) else None


_SCALARS = [cls.__name__ for cls in _scalars.CLASSES.values()]
BUILDERS = {
    "ndarray": _any_array,
    "ArrayLike": _any_array_like,
    "Generator": _any_generator,
    **dict.fromkeys([*_SCALARS, *_OF_ABSTRACT], _any_scalar),
}
SPELLERS = {
    "ndarray": _spell_array,
    **dict.fromkeys(_SCALARS, lambda value: f"{_name(value.dtype.name)}({sketch(value.item())})"),
}
