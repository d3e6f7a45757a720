# expect: FAILED AssertionError
# args: --function check --unwind 8
class Node:
    def __init__(self, key: int) -> None:
        self.key, self.left, self.right, self.height = key, None, None, 1


def height(n):
    return n.height if n else 0


def fix(n):
    n.height = 1 + max(height(n.left), height(n.right))
    return n


def right(n):
    top, n.left = n.left, n.left.right
    top.right = fix(n)
    return fix(top)


def left(n):
    top, n.right = n.right, n.right.left
    top.left = fix(n)
    return fix(top)


def insert(n, key):
    if n is None:
        return Node(key)
    if key < n.key:
        n.left = insert(n.left, key)
    else:
        n.right = insert(n.right, key)
    tilt = height(n.left) - height(n.right)
    if tilt > 1:
        if key >= n.left.key:
            n.left = left(n.left)
        return right(n)
    if tilt < -1:
        return left(n)
    return fix(n)


def balanced(n):
    return n is None or abs(height(n.left) - height(n.right)) <= 1 and balanced(n.left) and balanced(n.right)


def check(keys: list[int]) -> None:
    if len(keys) > 6:
        return
    root = None
    for key in keys:
        root = insert(root, key)
    assert balanced(root)
