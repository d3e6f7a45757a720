"""State that differs between branches, and that a join could confuse."""
import sys


def _attempt(function):
    try:
        return function()
    except Exception as error:
        return type(error)


class _Box:
    def __init__(self, value=None):
        self.value = value


def fresh_objects_keep_their_identity(p: bool, q: bool):
    old = _Box(0)
    first = _Box(1) if p else old
    second = first if q else _Box(2)
    third = _Box(3)
    second.value += 10
    return first is second, second is third, old.value, first.value, third.value


def objects_as_keys(p: bool, q: bool):
    a, b = _Box(), _Box()
    table = {a if p else _Box(): 1, b if q else a: 2}
    return len(table), table.get(a), table.get(b)


def attribute_order(p: bool, q: bool):
    box = _Box()
    if p:
        box.a, box.b = 1, 2
    else:
        box.b, box.a = 3, 4
    if q:
        del box.value
        box.value = 5
    return list(vars(box).items())


def insertion_order(p: bool, q: bool, key: int[0, 2]):
    table = {}
    if p:
        table[0] = table[1] = "p"
    else:
        table[1] = table[0] = "n"
    if q:
        table[key] = table.pop(key, "new")
    return list(table.items()), table.popitem()


def equal_keys_keep_the_first(p: bool, key: int[0, 1] | bool | Literal[1.0, 0.0, -0.0]):
    table = {(True if p else 1): "a", 0.0: "b"}
    table[key] = "c"
    return table


def class_is_changed(p: bool, q: bool):
    class A:
        def name(self):
            return "a"

    class B(A):
        pass

    value = B()
    before = value.name()
    if p:
        A.name = lambda self: "patched"
    if q:
        B.__len__ = lambda self: 0
    return before, value.name(), bool(value)


def classes_made_in_branches(p: bool):
    def make(number):
        class Made:
            tag = number

        return Made

    first = make(1) if p else make(2)
    second = make(3)
    return first.tag, second.tag, first is second, isinstance(first(), second)


def closures_made_in_branches(n: int[0, 3]):
    def counter(start):
        def bump():
            nonlocal start
            start += 1
            return start

        return bump

    made = [counter(0)]
    for i in range(n):
        made.append(made[-1] if i == 1 else counter(10 * i))
    return [each() for each in made]


def defaults_made_in_branches(p: bool, x: int):
    if p:
        def collect(item, seen=[x]):
            return seen.append(item) or seen
    else:
        def collect(item, seen=[]):
            return seen.append(-item) or seen
    collect(1)
    return collect(2)


def global_exists_on_one_side(p: bool):
    global len
    if p:
        len = lambda value: -1
    return len([1, 2])


def import_on_one_side(p: bool):
    if p:
        import colorsys
        colorsys.mark = 1
    import colorsys
    found = getattr(colorsys, "mark", 0)
    vars(colorsys).pop("mark", None)
    return found


def model_state_on_one_side(p: bool):
    if p:
        import decimal
        decimal.getcontext().prec = 3
    import decimal
    return str(decimal.Decimal(1) / 3)


def generator_at_different_points(n: int[0, 4], p: bool):
    log = []

    def steps():
        try:
            log.append((yield 1))
            for i in (2, 3):
                try:
                    yield i
                except KeyError:
                    log.append("caught")
        finally:
            log.append("end")

    made = steps()
    for _ in range(n):
        next(made, None)
    result = _attempt(lambda: made.throw(KeyError()) if p else made.send("sent"))
    made.close()
    return result, log


def iterator_of_a_changing_list(xs: list[int[0, 3]], n: int[0, 4], p: bool):
    items = iter(xs)
    seen = [next(items, None) for _ in range(n)]
    if p:
        xs.append(9)
    else:
        del xs[:1]
    return seen, list(items)


def exception_being_handled(p: bool, q: bool):
    def current():
        return type(sys.exception())

    seen = []
    try:
        try:
            raise KeyError() if p else IndexError()
        except LookupError:
            try:
                if q:
                    raise ValueError()
            except ValueError:
                seen.append(current())
            seen.append(current())
            raise
        finally:
            seen.append(current())
    except KeyError as error:
        seen.append(error.__context__)
    return seen, current()


def exception_object_is_shared(p: bool, q: bool):
    kept = ValueError(1)
    try:
        if p:
            raise kept
        raise ValueError(2) if q else kept
    except ValueError as error:
        error.args = (3,)
    return kept.args


def finally_overrides(n: int[0, 4]):
    def run():
        for i in range(3):
            try:
                if i == n:
                    return "body"
                1 // (n - 3)
            finally:
                if n == 1:
                    continue
                if n == 3 and i == 0:
                    break
        else:
            return "else"
        return "after"

    return run()


def nan_identity(x: float, p: bool):
    other = x if p else x + 0.0
    return x in [other], [x] == [other], len({x: 1, other: 2}), (x,).count(other)


def bool_is_not_int(p: bool, q: bool, x: int[0, 1]):
    value = q if p else x
    return value, value & True, str(value), value is True, isinstance(value, bool), [value * 1, +value, max(value, 0)]


def signed_zeros(p: bool):
    value = 0.0 if p else -0.0
    return value, str(value), [0, value][p], (value,) if p else (0.0,)


def facts_end_with_their_branch(x: int, y: int):
    if 0 <= x < 4:
        inside = [0] * x
    else:
        inside = []
    if x == y:
        same = y - x
    else:
        same = x
    return inside, same, x % 4 == x, x >> 2, (x & 255) + (y if y < 0 else 0)


def facts_do_not_survive_a_handler(x: int, xs: list[int]):
    try:
        xs[x]
        10 // x
    except (IndexError, ZeroDivisionError):
        pass
    return x, x == 0, -3 <= x < 3


def message_is_fixed_when_raised(xs: list[int[0, 9], 2], x: int[0, 9]):
    text = f"{xs} {x}"
    try:
        raise ValueError("%s" % xs)
    except ValueError as error:
        xs.append(x)
        return text, str(error)


def formatting_runs_user_code(p: bool):
    calls = []

    class Loud:
        def __repr__(self):
            calls.append(1)
            return "x" if p else None

    _attempt(lambda: f"{[Loud()]}")
    _attempt(lambda: print(Loud()))
    return calls


def unused_text_can_still_fail(x: int[0, 3] | None | str[1]):
    f"{x:d}"


def unused_hash_can_still_fail(p: bool):
    hash((1, [] if p else 2))


def long_number_cannot_be_printed(x: int[0, 2]):
    str(x * 10**4299 * 5)


def recursion_depth(n: Literal[10, 5000]):
    def down(k):
        return 0 if k == 0 else 1 + down(k - 1)

    return down(10) if n == 10 else down(5000)


def unbounded_loop(n: int[0, 40]):
    steps = 0
    while n > 0:
        n, steps = n - 2, steps + 1
    return n, steps


def base_depends_on_input(p: bool):
    class Made(_Box if p else dict):
        tag = 1

    return Made.tag, isinstance(Made(), _Box), Made.__mro__[1]


def cached_by_value(xs: list[int[0, 2]]):
    from functools import cache

    calls = []
    remembered = cache(lambda x: calls.append(x) or x)
    return [remembered(x) for x in xs], calls


def keywords_depend_on_input(name: Literal["a", "b", "c"], xs: list[int[0, 2], 2]):
    def take(a=0, /, b=1, *rest, c=2, **more):
        return a, b, rest, c, more

    return take(*xs, **{name: 5})


def attribute_name_depends_on_input(name: Literal["a", "b"]):
    box = _Box()
    box.a = 1
    setattr(box, name, 2)
    return box.a, hasattr(box, "b")


def ends_of_a_chosen_table(p: bool, table: dict[int[0, 3], int[0, 3]]):
    chosen = {7: 0} if p else table
    return list(reversed(chosen)), list(reversed(chosen.items())), chosen.popitem(), chosen


def ends_of_a_chosen_container(p: bool, xs: list[int[0, 3]]):
    from collections import OrderedDict, deque

    ordered = OrderedDict({7: 0}) if p else OrderedDict.fromkeys(xs)
    items, queue, only = ([7], deque([7]), {7}) if p else (xs, deque(xs), set(xs[:1]))
    backwards = [list(reversed(each)) for each in (ordered, items, queue)]
    return backwards, ordered.popitem(), sorted(items), items.pop(), queue.pop(), only.pop()


def whole_texts_keep_their_order(a: str, b: str, pick: bool):
    first = a if pick else "k"
    last = max(first, b, "ka")
    return sorted([first, b, "", last]).index(last), {first: 1, "k": 2, b: 3}[last if last != "ka" else b], a <= last
