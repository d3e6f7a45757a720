"""NumPy 2.5, on arrays of bools, integers, `float32` and `float64`. `docs/numpy.md` describes the model.

Each name loads its own part at first use. A name that NumPy has and the model lacks is a placeholder.
"""

from typing import Any

from _prim import note

from ...product._import.placeholders import placeholder
from . import _catalogue

__version__ = "2.5.5"


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return _catalogue.public_names()
    if _catalogue.IS_NUMPY_1 and name[:2] != "__":
        return placeholder("numpy", "is installed in version 1, and only version 2 is modelled", "numpy." + name)
    note("assumption", "numpy behaves as NumPy 2.5 does on 64-bit Linux")
    return _catalogue.find(name)
