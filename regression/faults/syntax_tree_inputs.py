# expect: SUCCESSFUL
# args: --function check --unwind 6 --max-depth 2
"""Every member of a recursive union is an object, so only its leaves can end the nesting."""

from dataclasses import dataclass


@dataclass
class Number:
    value: int


@dataclass
class Sum:
    left: "Number | Sum"
    right: "Number | Sum"


def height(tree: Number | Sum) -> int:
    return 0 if isinstance(tree, Number) else 1 + max(height(tree.left), height(tree.right))


def check(tree: Number | Sum) -> None:
    assert height(tree) <= 2
