class Squares:
    def __getitem__(self, index):
        if index > 3:
            raise IndexError
        return index * index

    def __len__(self):
        return 4


def enumerate_skips(xs: list[int[-2, 2]], start: int):
    return list(enumerate(filter(None, xs), start))


def zips(xs: list[int], ys: list[int], strict: bool):
    return list(zip(xs, ys, strict=strict))


def zip_consumes_in_order(xs: list[int], ys: list[int[-2, 2]]):
    left = iter(xs)
    return list(zip(left, (y for y in ys if y > 0))), list(left), list(zip())


def maps(xs: list[int], ys: list[int]):
    return list(map(abs, xs)), list(map(max, xs, ys)), list(filter(lambda x: x % 2, xs))


def map_ends_at_stop_iteration(xs: list[int]):
    source = iter(xs)
    return list(map(lambda _: next(source), range(2)))


def sentinel(xs: list[int[0, 2]]):
    return list(iter(iter(xs).__next__, 0))


def by_index():
    return list(Squares()), list(reversed(Squares())), 4 in Squares(), list(reversed("abc"))


def any_all(xs: list[int[0, 1] | None]):
    return any(xs), all(xs)


def extremes(xs: list[int], x: int, y: int):
    return max(x, y), min(x, y, 0), max(xs, default=None), min(xs, key=lambda item: item % 3)


def extremes_of_floats(x: float, y: float):
    return max(x, y), min(x, y), max([y, x, 0])


def sum_of_ints(xs: list[int | bool], start: int):
    return sum(xs), sum(xs, start), sum([[x] for x in xs], [])


def sum_of_floats(x: float, y: float, z: int[-3, 3]):
    return sum([x, y]), sum([z, x, y, z])


def sum_compensates():
    tenths = [0.1] * 10
    return sum(tenths), sum([1e100, 1.0, -1e100]), sum([2**70, -(2**70), *tenths]), sum(tenths, True), sum([1e308] * 3)


def range_queries(start: int[-4, 4], stop: int[-4, 4], step: int[-3, 3], x: int[-4, 4]):
    numbers = range(start, stop, step)
    return len(numbers), bool(numbers), x in numbers, numbers.count(x), numbers == range(start, x), numbers.index(x)


def range_items(start: int[-4, 4], stop: int[-4, 4], step: Literal[-2, 1, 3], at: int[-3, 3]):
    numbers = range(start, stop, step)
    return list(reversed(numbers)), numbers[at:], numbers[::-2], numbers[at]


def slice_indices(start: int[-6, 6] | None, stop: int[-6, 6] | None, step: int[-2, 2] | None, size: int[-1, 4]):
    return slice(start, stop, step).indices(size)


def hashes(x: int[-2**70, 2**70], flag: bool):
    return hash(x) + 0, hash(flag) + 0


def hashes_of_constants():
    values = (0.5, -1.0, 1e300, 5e-324, float("inf"), None, (), (1, (2.5, None)), "", range(3), slice(1, 2))
    return [hash(value) + 0 for value in values]
