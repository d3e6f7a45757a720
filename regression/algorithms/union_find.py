# expect: SUCCESSFUL
# args: --function check --unwind 8
class Groups:
    def __init__(self, size: int) -> None:
        self.parent = list(range(size))
        self.size = [1] * size

    def find(self, item: int) -> int:
        while self.parent[item] != item:
            self.parent[item] = self.parent[self.parent[item]]
            item = self.parent[item]
        return item

    def join(self, a: int, b: int) -> None:
        a, b = self.find(a), self.find(b)
        if a == b:
            return
        if self.size[a] < self.size[b]:
            a, b = b, a
        self.parent[b] = a
        self.size[a] += self.size[b]


def check(pairs: list[tuple[int, int]]) -> None:
    if len(pairs) > 4 or not all(0 <= a < 5 and 0 <= b < 5 for a, b in pairs):
        return
    groups = Groups(5)
    for a, b in pairs:
        groups.join(a, b)
    for a, b in pairs:
        assert groups.find(a) == groups.find(b)
    assert sum(groups.size[i] for i in range(5) if groups.find(i) == i) == 5
