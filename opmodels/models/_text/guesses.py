"""Stands for a text that a model cannot work out. That only adds behaviours, so a proof still holds."""

from _prim import havoc_int
from _prim.text import char_of, join_texts


def some_text(shortest: int, longest: int, first: int, last: int) -> str:
    """Allow any text with a length and code points in these concrete ranges."""
    return join_texts("", [char_of(havoc_int(first, last)) for _ in range(longest)])[: havoc_int(shortest, longest)]
