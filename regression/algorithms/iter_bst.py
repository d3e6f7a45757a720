# expect: SUCCESSFUL
# args: --function check --unwind 8
class Node:
    def __init__(self, key: int) -> None:
        self.key = key
        self.left: Node | None = None
        self.right: Node | None = None


class Tree:
    def __init__(self) -> None:
        self.root: Node | None = None

    def add(self, key: int) -> None:
        if self.root is None:
            self.root = Node(key)
            return
        node = self.root
        while key != node.key:
            side = "left" if key < node.key else "right"
            if getattr(node, side) is None:
                setattr(node, side, Node(key))
            node = getattr(node, side)

    def keys(self) -> list[int]:
        out, stack, node = [], [], self.root
        while stack or node:
            while node:
                stack.append(node)
                node = node.left
            node = stack.pop()
            out.append(node.key)
            node = node.right
        return out


def check(keys: list[int]) -> None:
    if len(keys) > 5:
        return
    tree = Tree()
    for key in keys:
        tree.add(key)
    assert tree.keys() == sorted(set(keys))
