"""Recursion that the input steers, where the engine prunes paths and shortens lists beyond what the facts show."""


class _Node:
    def __init__(self, key):
        self.key, self.left, self.right, self.height = key, None, None, 1


def _height(node):
    return node.height if node else 0


def _insert(node, key):
    if node is None:
        return _Node(key)
    if key < node.key:
        node.left = _insert(node.left, key)
    elif key > node.key:
        node.right = _insert(node.right, key)
    node.height = 1 + max(_height(node.left), _height(node.right))
    return node


def _tree(keys):
    root = None
    for key in keys[:4]:
        root = _insert(root, key)
    return root


def _listed(node):
    return [] if node is None else _listed(node.left) + [(node.key, node.height)] + _listed(node.right)


def _walk(node):
    if node is not None:
        yield node.key
        yield from _walk(node.left)
        yield from _walk(node.right)


def _quick(items):
    if not items:
        return []
    pivot, *rest = items
    return _quick([x for x in rest if x < pivot]) + [pivot] + _quick([x for x in rest if x >= pivot])


def _spread(count, step):
    return [] if count <= 0 else [count] * (count % 2) + _spread(count - step, step)


def joined_lists(keys: list[int]):
    return _listed(_tree(keys))


def nested_generators(keys: list[int]):
    return list(_walk(_tree(keys)))


def text_keys(a: str, b: str, c: str):
    return _listed(_tree([a, "m", b, c]))


def partitions(items: list[int]):
    return _quick(items[:4])


def narrow_arguments(count: int[-1, 5], step: int[1, 3], scale: float):
    items = _spread(count, step)
    return items + items[:1], [scale * item > 2 for item in items]
