"""Programs that exist only to be timed against CPython. Each stresses one part of the evaluator."""

KERNELS = {
    "loops": """
def main():
    total = 0
    for i in range(1500):
        j = 0
        while j < 1000:
            if (i + j) % 3 == 0:
                total += i * j
            j += 1
    print(total)
main()
""",
    "calls": """
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
print(fib(29))
""",
    "dicts": """
def main():
    counts = {}
    for i in range(600_000):
        key = i * 7919 % 5003
        counts[key] = counts.get(key, 0) + 1
    print(sum(key * count for key, count in counts.items()))
main()
""",
    "strings": """
def main():
    size = 0
    for i in range(100_000):
        line = f"item {i}, shelf {i % 40}"
        words = line.upper().replace(",", "").split()
        size += len("-".join(words)) + line.find("shelf")
    print(size)
main()
""",
    "objects": """
class Point:
    def __init__(self, x, y):
        self.x = x
        self.y = y
    def moved(self, other):
        return Point((self.x + other.x) % 1000, (self.y + other.y) % 1000)
def main():
    position, step = Point(0, 0), Point(3, 7)
    for _ in range(400_000):
        position = position.moved(step)
    print(position.x, position.y)
main()
""",
    "exceptions": """
class Refused(Exception):
    pass
def check(n):
    if n % 3 == 0:
        raise Refused("a multiple of three", n)
    return n
def main():
    caught, table = 0, {0: 1}
    for i in range(200_000):
        try:
            check(i)
            caught += table[i % 2]
        except Refused as error:
            caught += error.args[1]
        except KeyError:
            caught += 1
    print(caught)
main()
""",
    "dataclasses": """
from dataclasses import dataclass, field
@dataclass(frozen=True, order=True)
class Key:
    shelf: int
    row: int
@dataclass
class Item:
    key: Key
    count: int = 1
    tags: list = field(default_factory=list)
def main():
    total, last = 0, Item(Key(0, 0))
    for i in range(100_000):
        item = Item(Key(i % 7, i % 5), count=i % 3)
        total += item.count + (item == last) + (item.key < last.key)
        last = item
    print(total)
main()
""",
    "regexes": r"""
import re
ENTRY = re.compile(r"(\w+)=(\d+);")
def main():
    total = 0
    for i in range(30_000):
        line = f"shelf={i % 40}; count={i}; note"
        total += int(ENTRY.search(line).group(2)) + len(ENTRY.findall(line))
        total += len(re.sub(r"\s+", "_", line)) + (re.fullmatch(r"[a-z]+", line) is None)
    print(total)
main()
""",
    "heapq": """
import heapq
def main():
    heap, total = [], 0
    for i in range(200_000):
        heapq.heappush(heap, (i * 7919 % 10007, i))
        if i % 3 == 0:
            total += heapq.heappop(heap)[0]
    print(total)
main()
""",
    "generators": """
def walk(depth):
    if depth == 0:
        yield 1
    else:
        yield from walk(depth - 1)
        yield depth
        yield from walk(depth - 1)
def main():
    doubled = (2 * n for n in walk(16))
    print(sum(n for n in doubled if n % 3))
main()
""",
    "json": """
import json
def main():
    order = {"id": 7, "paid": True, "note": None, "lines": [{"name": f"item {i}", "price": i / 4} for i in range(10)]}
    size = 0
    for i in range(8_000):
        order["id"] = i
        size += len(json.loads(json.dumps(order))["lines"])
    print(size)
main()
""",
    "deque": """
from collections import deque
def main():
    waiting, recent, total = deque(range(100)), deque(maxlen=8), 0
    for i in range(500_000):
        waiting.append(i)
        recent.append(waiting.popleft())
        total += recent[0] + len(waiting)
    print(total)
main()
""",
    "lists": """
def main():
    total = 0
    for size in range(300, 700):
        items = [i * 7919 % 1009 for i in range(size)]
        ordered = sorted(items)
        for at in range(1, size):
            items[at] += items[at - 1] % 3
        total += sum(a * b for a, b in zip(items, ordered)) + len(set(items[::2]))
    print(total)
main()
""",
    "substrings": """
def main():
    text, found = "a" * 200_000, 0
    for size in range(1000, 1100):
        found += text.find("a" * size + "b") + ("a" * size + "b" + "a" * size in text)
    print(found)
main()
""",
}
