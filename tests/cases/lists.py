class Index:
    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


class Stack(list):
    def top(self):
        return self[-1]


def _failure(action):
    try:
        action()
    except Exception as error:
        return type(error), str(error)


def append_extend(xs: list[int], ys: list[int], x: int):
    xs.append(x)
    xs.extend(ys)
    xs.extend(y for y in ys if y > 0)
    return xs


def extend_with_itself(xs: list[int]):
    xs.extend(xs)
    xs += xs
    return xs


def insert(xs: list[int], at: int[-5, 5], x: int | None):
    xs.insert(at, x)
    return xs


def insert_far(xs: list[int, 1], at: int[-2**64, 2**64]):
    xs.insert(at, 0)
    return xs


def pop_last(xs: list[int]):
    return xs.pop(), xs


def pop_at(xs: list[int], at: int[-5, 5]):
    return xs.pop(at), xs


def remove(xs: list[int[0, 2]], x: int[0, 2]):
    xs.remove(x)
    return xs


def count(xs: list[int[0, 2] | None], x: int[0, 2] | bool):
    return xs.count(x), tuple(xs).count(x)


def index(xs: list[int[0, 1]], x: int[0, 1], start: int[-4, 4], stop: int[-4, 4]):
    return xs.index(x), tuple(xs).index(x, start), xs.index(x, start, stop)


def reverse_copy_clear(xs: list[int]):
    copy = xs.copy()
    xs.reverse()
    backwards = list(xs)
    xs.clear()
    return copy, backwards, xs, list(reversed(copy)), list(reversed(tuple(copy)))


def repeat(xs: list[int, 2], count: int[-1, 3]):
    alias = xs
    xs *= count
    return alias, [1, 2].__mul__(Index(count))


def delete_item(xs: list[int], at: int[-5, 5]):
    del xs[at]
    return xs


def assign_slice(xs: list[int], start: int[-4, 4] | None, stop: int[-4, 4] | None, new: list[int, 2]):
    xs[start:stop] = new
    return xs


def assign_extended_slice(xs: list[int, 4], start: int[-4, 4] | None, step: Literal[-2, -1, 0, 2], new: list[int, 2]):
    xs[start::step] = new
    return xs


def delete_slice(xs: list[int, 4], start: int[-4, 4] | None, stop: int[-4, 4] | None, step: Literal[None, -2, -1, 2]):
    del xs[start:stop:step]
    return xs


def slice_object(xs: list[int], start: int[-4, 4] | None, stop: int[-4, 4]):
    return xs[slice(start, Index(stop))], tuple(xs)[Index(stop) :]


def subclass(xs: list[int], x: int):
    stack = Stack(xs)
    stack += [x]
    return type(stack).__name__, stack.top(), stack == xs, stack > xs, stack + xs, stack[1:], len(stack), x in stack


def shrinks_under_reversed(xs: list[int], at: int[0, 2]):
    seen = []
    for x in reversed(xs):
        seen.append(x)
        if len(seen) == at:
            xs.clear()
    return seen


def texts():
    xs = [1, "a", (2,), ()]
    xs.append(xs)
    return repr(xs), str((1, 2)), repr(dict[str, list[int | None]])


def messages():
    return [
        _failure(lambda: [].pop()),
        _failure(lambda: [1].pop(2)),
        _failure(lambda: [1].remove(2)),
        _failure(lambda: [1].index("a")),
        _failure(lambda: (1,).index(2)),
        _failure(lambda: [1]["a"]),
        _failure(lambda: (1,)[1.0]),
        _failure(lambda: [1] + (2,)),
        _failure(lambda: [1] * 1.5),
        _failure(lambda: [1, 2].__setitem__(slice(None, None, 2), [])),
        _failure(lambda: [1, 2].__setitem__(slice(1), 5)),
        _failure(lambda: hash([])),
        _failure(lambda: reversed({1})),
    ]


def zip_of_one_iterator(xs: list[int, 4]):
    source = iter(xs)
    return list(zip(source, source)), list(zip(range(2), xs, (1, 2, 3))), list(enumerate(reversed(xs), 2**63 - 2))
