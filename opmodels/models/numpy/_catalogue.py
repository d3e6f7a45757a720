"""Says which part of the model has each of NumPy's names, and which names the model lacks."""

from typing import Any

from _prim import MISSING, host, instance_dict, load_model

from ...product._import.placeholders import placeholder
from .._lazy import left_out

# A part may add an underscore to a name, to keep it apart from a builtin or a parameter.
PARTS = {
    "_arithmetic": (
        "absolute add bitwise_and bitwise_or bitwise_xor ceil conjugate copysign deg2rad degrees divide divmod equal "
        "fabs floor floor_divide fmax fmin fmod frexp gcd greater greater_equal heaviside invert isfinite isinf isnan "
        "lcm left_shift less less_equal logical_and logical_not logical_or logical_xor maximum minimum modf multiply "
        "negative nextafter not_equal positive rad2deg radians reciprocal remainder right_shift rint sign signbit sqrt "
        "square subtract trunc"
    ),
    "_array": "ndarray",
    "_constants": "e euler_gamma inf little_endian nan newaxis pi",
    "_counting": "bincount digitize histogram",
    "_creation": (
        "arange array asarray ascontiguousarray asfortranarray astype copy copyto empty empty_like eye fromfunction "
        "fromiter full full_like identity indices ix_ linspace logspace meshgrid ones ones_like tri zeros zeros_like"
    ),
    "_dtypes": "dtype",
    "_einsum": "einsum",
    "_elementary": (
        "arccos arccosh arcsin arcsinh arctan arctan2 arctanh cbrt cos cosh exp exp2 expm1 float_power hypot log log10 "
        "log1p log2 logaddexp power sin sinh tan tanh"
    ),
    "_errors": "errstate geterr seterr",
    "_iteration": "apply_along_axis c_ flatiter index_exp ndenumerate ndindex nditer r_ s_ vectorize",
    "_joining": (
        "append array_split column_stack concatenate delete dstack hsplit hstack insert pad repeat roll split stack "
        "tile unstack vsplit vstack"
    ),
    "_kinds": "can_cast finfo iinfo iscomplexobj isrealobj issubdtype iterable promote_types result_type",
    "_numeric": (
        "allclose angle array_equal array_equiv clip diff ediff1d fix gradient imag interp isclose isneginf isposinf "
        "nan_to_num polyval real round trapezoid"
    ),
    "_printing": "printoptions set_printoptions",
    "_products": "convolve correlate cross dot inner kron matmul outer tensordot vdot",
    "_reductions": (
        "all any argmax argmin count_nonzero cumprod cumsum max min nanargmax nanargmin nancumprod nancumsum nanmax "
        "nanmin nanprod nansum prod ptp sum trace"
    ),
    "_scalars": (
        "False_ True_ bool bytes_ character complex128 complex64 complexfloating datetime64 flexible float16 float32 "
        "float64 floating generic inexact int16 int32 int64 int8 integer isscalar longdouble number object_ "
        "signedinteger str_ timedelta64 uint16 uint32 uint64 uint8 unsignedinteger void"
    ),
    "_selection": (
        "argwhere compress diag diag_indices extract fill_diagonal flatnonzero nonzero put put_along_axis putmask "
        "ravel_multi_index select take take_along_axis tril tril_indices trim_zeros triu triu_indices unravel_index "
        "where"
    ),
    "_sets": "intersect1d isin setdiff1d union1d unique",
    "_shapes": (
        "atleast_1d atleast_2d atleast_3d broadcast_arrays broadcast_shapes broadcast_to diagonal expand_dims flip "
        "fliplr flipud matrix_transpose may_share_memory moveaxis ndim ravel reshape rot90 shape shares_memory size "
        "squeeze swapaxes transpose"
    ),
    "_sorting": "argpartition argsort lexsort partition searchsorted sort",
    "_statistics": (
        "average corrcoef cov mean median nanmean nanmedian nanpercentile nanquantile nanstd nanvar percentile "
        "quantile std var"
    ),
    "_ufunc": "ufunc",
}
ALIASES = {
    "abs": "absolute", "acos": "arccos", "acosh": "arccosh", "amax": "max", "amin": "min", "around": "round",
    "asanyarray": "asarray", "asin": "arcsin", "asinh": "arcsinh", "atan": "arctan", "atan2": "arctan2",
    "atanh": "arctanh", "bitwise_invert": "invert", "bitwise_left_shift": "left_shift", "bitwise_not": "invert",
    "bitwise_right_shift": "right_shift", "bool_": "bool", "byte": "int8", "cdouble": "complex128",
    "concat": "concatenate", "conj": "conjugate", "csingle": "complex64", "double": "float64",
    "float128": "longdouble", "half": "float16", "int_": "int64", "intc": "int32", "intp": "int64", "long": "int64",
    "mod": "remainder", "permute_dims": "transpose", "pow": "power", "short": "int16", "single": "float32",
    "true_divide": "divide", "ubyte": "uint8", "uint": "uint64", "uintc": "uint32", "uintp": "uint64",
    "ulong": "uint64", "ushort": "uint16",
}  # fmt: skip
MODULES = ("exceptions", "lib", "linalg", "random", "testing", "typing")
LEFT_OUT = (
    "ScalarType apply_over_axes array2string array_repr array_str asarray_chkfinite asmatrix bartlett base_repr "
    "binary_repr bitwise_count blackman block bmat broadcast busday_count busday_offset busdaycalendar char choose "
    "clongdouble common_type complex256 core ctypeslib cumulative_prod cumulative_sum datetime_as_string datetime_data "
    "diag_indices_from diagflat dsplit dtypes einsum_path emath f2py fft format_float_positional "
    "format_float_scientific from_dlpack frombuffer fromfile frompyfunc fromregex fromstring genfromtxt geomspace "
    "get_include get_printoptions getbufsize geterrcall hamming hanning histogram2d histogram_bin_edges histogramdd i0 "
    "info is_busday iscomplex isdtype isfortran isnat isreal kaiser ldexp load loadtxt logaddexp2 longlong ma "
    "mask_indices matrix matvec memmap mgrid min_scalar_type mintypecode nested_iters ogrid packbits piecewise place "
    "poly poly1d polyadd polyder polydiv polyfit polyint polymul polynomial polysub real_if_close rec recarray record "
    "require resize rollaxis roots save savetxt savez savez_compressed sctypeDict setbufsize seterrcall setxor1d "
    "show_config show_runtime sinc sort_complex spacing strings test tril_indices_from triu_indices_from typecodes "
    "typename ulonglong unique_all unique_counts unique_inverse unique_values unpackbits unwrap vander vecdot vecmat"
)
_OF_EARLIER_RELEASES = "chararray in1d row_stack trapz"
"""NumPy 2.0 had these, so they are no sure mistake."""

_PART_OF = {name: "numpy." + part for part in PARTS for name in PARTS[part].split()}


def _is_numpy_1() -> bool:
    for folder in host.library()["installed"]:
        if host.is_file(folder + "/numpy/__init__.py"):
            return not host.is_file(folder + "/numpy/_expired_attrs_2_0.py")
    return False


IS_NUMPY_1 = _is_numpy_1()
"""Whether that is the installed version, whose scalars promote by other rules."""


def find(name: str) -> Any:
    name = ALIASES.get(name, name)
    if name in _PART_OF:
        members = instance_dict(load_model(_PART_OF[name]))
        found = members.get(name + "_", MISSING)
        return members[name] if found is MISSING else found
    if name in MODULES:
        return load_model("numpy." + name)
    if name in LEFT_OUT.split():
        return placeholder("numpy", "is modelled without it", "numpy." + name)
    if name[:1] == "_" or name in _OF_EARLIER_RELEASES.split():
        return left_out("numpy", name)
    raise AttributeError(f"module 'numpy' has no attribute '{name}'")


def public_names() -> list[str]:
    return [*_PART_OF, *ALIASES, *MODULES, *LEFT_OUT.split()]
