"""The model as its users meet it: inputs, counterexamples, flags, and what it lacks."""

import numpy as np
import pytest

HEADER = "from typing import Any, Literal\nimport numpy as np\nfrom numpy.typing import ArrayLike, NDArray\n"


def check(project, parameters, body, *flags):
    return project.verify(f"{HEADER}def f({parameters}):\n    {body}\n", "--function", "f", *flags)


@pytest.mark.parametrize(
    ("parameters", "body", "exception"),
    [
        ("a: np.ndarray", "a.max()", ValueError),
        ("a: np.ndarray", "len(a)", TypeError),
        ("a: np.ndarray", "assert a.dtype == float", AssertionError),
        ("a: NDArray", "assert a.shape != (0, 2)", AssertionError),
        ("a: NDArray[Any]", "assert a.shape != (3, 3)", AssertionError),
        ("a: NDArray[np.uint8]", "assert (a + 10 >= a).all()", AssertionError),
        ("a: NDArray[np.float64]", "assert np.isfinite(a).all()", AssertionError),
        ("a: NDArray[np.floating[Any]]", "assert a.itemsize == 8", AssertionError),
        ("a: NDArray[np.bool_ | np.int8]", "-a", TypeError),
        ("a: 'np.ndarray[tuple[int], np.dtype[np.int8]]', b: NDArray[np.int8]", "a + b", ValueError),
        ("a: np.ndarray[tuple[int, int, Literal[3]], np.dtype[np.uint8]]", "a[0, 0, 2]", IndexError),
        ("a: NDArray[np.int8]", "match a:\n        case [_, _]: a[2]", IndexError),
        ("x: np.int8", "assert abs(x) >= 0", AssertionError),
        ("x: ArrayLike", "x.shape", AttributeError),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_a_counterexample_fails_on_the_real_numpy(project, parameters, body, exception):
    call = check(project, parameters, body)["violations"][0]["call"]
    scope = {}
    exec((project.folder / "prog.py").read_text(), scope)
    with pytest.raises(exception):
        eval(call, scope)


def test_a_counterexample_is_small_and_plain(project):
    report = check(project, "a: NDArray[np.uint8]", "assert (a + 10 >= a).all()")
    assert report["violations"][0]["call"] == "f(np.array([246], dtype=np.uint8))"


def test_a_counterexample_imports_numpy_if_the_module_has_no_name_for_it(project):
    report = project.verify("from numpy import ndarray\ndef f(a: ndarray): a.min()", "--function", "f")
    assert eval(report["violations"][0]["call"], {"f": lambda a: a}).size == 0


def test_a_proof_lists_its_shapes_and_dtypes(project):
    report = check(project, "a: np.ndarray", "assert a.T.shape == a.shape[::-1]")
    assert report["verdict"] == "SUCCESSFUL"
    listed = " ".join(map(str, report["assumptions"]))
    assert "float64 or int64" in listed and "up to 4 items" in listed and "3 by 3" in listed and "NumPy 2.5" in listed


def test_more_items_give_longer_arrays(project):
    assert check(project, "a: NDArray[np.int8]", "assert a.ndim != 1 or a.size < 5")["verdict"] == "SUCCESSFUL"
    report = check(project, "a: NDArray[np.int8]", "assert a.ndim != 1 or a.size < 5", "--max-items", "10")
    assert report["verdict"] == "FAILED"


@pytest.mark.parametrize(
    ("use", "name"),
    [
        ("np.polyfit(a, a, 1)", "numpy.polyfit"),
        ("np.fft.fft(a)", "numpy.fft"),
        ("np.linalg.svd(a)", "numpy.linalg.svd"),
        ("np.random.default_rng().poisson(1)", "poisson"),
        ("a.tobytes()", "numpy.ndarray.tobytes"),
        ("a.strides", "numpy.ndarray.strides"),
        ("a.view(np.uint8)", "numpy.ndarray.view"),
        ("a.sum(out=np.zeros(()))", "`out` of numpy.sum"),
        ("np.sum(a, 0, None, None)", "numpy.sum"),
        ("np.add(a, a, order='F')", "`order` of numpy.add"),
        ("np.pad(a, 1, 'mean')", "'mean'"),
        ("a.astype(complex)", "complex128"),
        ("np.zeros(2, 'datetime64[s]')", "datetime64"),
        ("np.array(['a'])", "dtype str"),
        ("np.array([2**70])", "int64"),
        ("np.sqrt(a.astype(np.uint8))", "float16"),
        ("a.view(type('Sub', (np.ndarray,), {}))", "numpy.ndarray.view"),
        ("np.sum(type('Frame', (), {'__array__': lambda self: a})())", "Frame"),
        ("bytes(a)", "__bytes__"),
        ("memoryview(a)", "__buffer__"),
    ],
)
def test_what_the_model_lacks_is_unknown_by_name(project, use, name):
    report = project.verify(f"import numpy as np\na = np.ones(2)\ntry:\n    {use}\nexcept Exception:\n    pass")
    assert report["verdict"] == "UNKNOWN"
    assert name in report["unknowns"][0]["detail"]


def test_importing_what_the_model_lacks_costs_nothing(project):
    source = """
        import numpy.fft, numpy.ma.core, numpy._core.multiarray
        from numpy import polyfit, matrix, char, trapz
        from numpy.linalg import svd
        from numpy.lib import recfunctions
        from numpy.polynomial.chebyshev import chebval
        from numpy.typing import DTypeLike
        from numpy.random import PCG64
        from numpy import *
        class Tagged(ndarray): pass
        assert zeros(2).sum() == 0 and not isinstance([], ndarray)
    """
    assert project.verify(source)["verdict"] == "SUCCESSFUL"


@pytest.mark.parametrize("use", ["np.float_", "np.NaN", "np.ones(1).append(1)", "np.ones(1).ptp()"])
def test_a_name_that_numpy_lacks_is_an_attribute_error(project, use):
    with pytest.raises(AttributeError):
        eval(use, {"np": np})
    assert project.verify(f"import numpy as np\n{use}")["violations"][0]["exception"] == "AttributeError"


def test_numpy_1_is_not_taken_for_numpy_2(project):
    project.write("env/pyvenv.cfg", "version = 3.13.0")
    project.write("env/lib/python3.13/site-packages/numpy/__init__.py", "")
    project.environment["VIRTUAL_ENV"] = str(project.folder / "env")
    del project.environment["VERIFYPY_PYTHON"]
    assert project.verify("from numpy import float_")["verdict"] == "SUCCESSFUL"
    report = project.verify("import numpy as np\nnp.ones(1, np.uint8) + 300")
    assert "version 1" in report["unknowns"][0]["detail"]


@pytest.mark.parametrize(
    ("body", "flag", "exception"),
    [
        ("np.array([x], np.int8) + 1", "--overflow-check", "OverflowError"),
        ("np.array([x, x], np.int8).sum(dtype=np.int8)", "--overflow-check", "OverflowError"),
        ("np.array([x], np.int8) @ np.array([x], np.int8)", "--overflow-check", "OverflowError"),
        ("np.array([x]) / np.array([x])", "--nan-check", "FloatingPointError"),
    ],
)
def test_the_arithmetic_checks_see_into_arrays(project, body, flag, exception):
    assert check(project, "x: np.int8", body)["verdict"] == "SUCCESSFUL"
    assert check(project, "x: np.int8", body, flag)["violations"][0]["exception"] == exception
    assert check(project, "x: np.int8", f"with np.errstate(all='ignore'): {body}", flag)["verdict"] == "SUCCESSFUL"


def test_a_size_with_too_many_values_is_searched_but_not_proved(project):
    assert check(project, "n: int", "np.zeros(abs(n)).max()")["violations"][0]["call"] == "f(0)"
    assert check(project, "n: int", "np.zeros(abs(n)).sum()")["verdict"] == "UNKNOWN"
    assert check(project, "n: int", "np.zeros(n % 40).sum()")["verdict"] == "SUCCESSFUL"


def test_printing_an_input_is_harmless(project):
    assert check(project, "a: np.ndarray", "print(a, f'{a!r} {a.sum():.2f}')")["verdict"] == "SUCCESSFUL"


def test_numbers_with_no_seed_are_inputs(project):
    assert check(project, "", "assert 0 <= np.random.rand(2).min() < 1")["verdict"] == "SUCCESSFUL"
    assert check(project, "", "assert np.random.default_rng().integers(1, 7, 2).sum() < 12")["verdict"] == "FAILED"


@pytest.mark.heavy
def test_a_normal_number_has_no_bound(project):
    assert check(project, "", "assert np.random.randn() < 5")["verdict"] == "UNKNOWN"
