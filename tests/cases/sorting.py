class Spy:
    def __init__(self, value, log):
        self.value, self.log = value, log

    def __lt__(self, other):
        self.log.append((self.value, other.value))
        return self.value < other.value


def ints(xs: list[int, 4], reverse: bool):
    return sorted(xs, reverse=reverse)


def stable(xs: list[int[0, 9], 4], reverse: bool):
    xs.sort(key=lambda x: x // 4, reverse=reverse)
    return xs


def pairs(xs: list[tuple[int[0, 2], str[1, "ab"]]]):
    return sorted(xs)


def mixed_numbers(xs: list[int[0, 2] | bool]):
    return sorted(xs)


def floats(xs: list[float]):
    return sorted(xs)


def unlike_classes(xs: list[tuple[int[0, 1], int[0, 1] | None]]):
    return sorted(xs)


def comparisons_made(a: int[0, 2], b: int[0, 2], c: int[0, 2], d: int[0, 2]):
    log = []
    return [spy.value for spy in sorted(Spy(x, log) for x in (a, b, c, d))], log


def comparisons_made_on_longer_lists():
    log, seed = [], 1
    for size in range(2, 14):
        values = []
        for _ in range(size):
            seed = seed * 48271 % 2147483647
            values.append(seed % 4)
        sorted([Spy(value, log) for value in values], reverse=size % 2)
    return log


def comparisons_made_in_merges():
    logs, seed = [], 1
    for size, spread, drift in [(64, 50, 0), (150, 40, 1), (300, 1000, 0), (400, 9, -1), (333, 120, 2)]:
        log, values = [], []
        for index in range(size):
            seed = seed * 48271 % 2147483647
            values.append(Spy(seed % spread + drift * (index % 170), log))
        values.sort()
        logs.append((len(log), hash(tuple(log)) + 0, hash(tuple(spy.value for spy in values)) + 0))
    return logs


def partial_order():
    return sorted([{3}, {1, 2}, {1}, set(), {1, 2, 3}, {2}])


def modified_meanwhile():
    xs, seen = [2, 1], []
    try:
        xs.sort(key=lambda x: (seen.append(len(xs)), xs.append(0), x))
    except ValueError as error:
        return xs, seen, str(error)
