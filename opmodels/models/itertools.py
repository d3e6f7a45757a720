"""Iterator building blocks. Each passes a `SKIP` of its source on, so positions stay concrete where they can."""

from typing import Any

from ._lazy import find, names

_PARTS: dict[str, tuple[str, ...]] = {
    "_itertools.sources": ("chain", "count", "cycle", "repeat", "tee"),
    "_itertools.filters": ("islice", "compress", "dropwhile", "filterfalse", "takewhile"),
    "_itertools.transforms": ("accumulate", "pairwise", "batched", "starmap", "zip_longest"),
    "_itertools.grouping": ("groupby",),
    "_itertools.selections": ("product", "combinations", "permutations", "combinations_with_replacement"),
}


def __getattr__(name: str) -> Any:
    return names(_PARTS) if name == "__all__" else find("itertools", _PARTS, name)
