# expect: SUCCESSFUL
# args: --function check --unwind 8
from dataclasses import dataclass


@dataclass
class Tree:
    key: int
    left: "Tree | None" = None
    right: "Tree | None" = None


def add(tree: Tree | None, key: int) -> Tree:
    if tree is None:
        return Tree(key)
    if key < tree.key:
        tree.left = add(tree.left, key)
    elif key > tree.key:
        tree.right = add(tree.right, key)
    return tree


def walk(tree: Tree | None):
    if tree is not None:
        yield from walk(tree.left)
        yield tree.key
        yield from walk(tree.right)


def check(keys: list[int]) -> None:
    if len(keys) > 5:
        return
    root = None
    for key in keys:
        root = add(root, key)
    assert list(walk(root)) == sorted(set(keys))
