"""Programs that are generated at a given size."""


def branches(count: int) -> str:
    step = "if nondet_bool():\n    total += 1\n"
    return f"total = 0\n{step * count}assert total <= {count}\n"


def iterations(count: int) -> str:
    return (
        f"best = 0\nfor _ in range({count}):\n    value = nondet_int()\n"
        "    if value > best:\n        best = value\nassert best >= 0\n"
    )


def lines(count: int) -> str:
    body = "".join(f"x = (x * 3 + {index}) % 1009\n" for index in range(count))
    return f"x = nondet_int()\n{body}assert x < 1009\n"


SCALING = {"branches": (branches, 200), "iterations": (iterations, 1000), "lines": (lines, 1000)}


def insertion_sort(count: int) -> str:
    return f"""
items = [nondet_int() for _ in range({count})]
for i in range(1, len(items)):
    key = items[i]
    j = i - 1
    while j >= 0 and items[j] > key:
        items[j + 1] = items[j]
        j -= 1
    items[j + 1] = key
for i in range(len(items) - 1):
    assert items[i] <= items[i + 1]
"""


def insertion_sort_by_hand(count: int) -> str:
    """The same claim in SMT-LIB, as a person would write it over the integers."""
    items = [f"x{index}" for index in range(count)]
    script = [f"(declare-const {item} Int)" for item in items]
    for i in range(1, count):
        key, moving = items[i], "true"
        for j in range(i, 0, -1):
            script.append(f"(define-fun m{i}_{j} () Bool (and {moving} (> {items[j - 1]} {key})))")
            script.append(f"(define-fun a{i}_{j} () Int (ite m{i}_{j} {items[j - 1]} (ite {moving} {key} {items[j]})))")
            items[j], moving = f"a{i}_{j}", f"m{i}_{j}"
        script.append(f"(define-fun a{i}_0 () Int (ite {moving} {key} {items[0]}))")
        items[0] = f"a{i}_0"
    return "\n".join([*script, f"(assert (not (<= {' '.join(items)})))", "(check-sat)\n"])


SMALL_BODIES = (
    "return x + {n}",
    "if x > {n}:\n        return x - y\n    return y",
    "return max(x, y) * {n}",
    "return x // (abs(y) + {n})",
)


def small_functions(count: int) -> str:
    """A module that imports a little of the library, as most do."""
    bodies = (SMALL_BODIES[n % len(SMALL_BODIES)].format(n=n + 1) for n in range(count))
    functions = (f"def f{n}(x: int, y: int) -> int:\n    {body}\n" for n, body in enumerate(bodies))
    return "import math\n\n\n" + "\n\n".join(functions)


def shared_counter(threads: int) -> str:
    """Each thread adds an input to a total under a lock, twice. It keeps to what ESBMC models of `threading`."""
    update = "    lock.acquire()\n    total = total + amount\n    lock.release()\n"
    text = "import threading\n\ntotal: int = 0\nlock = threading.Lock()\namount: int = nondet_int()\n"
    text += (
        "__ESBMC_assume(amount >= 0 and amount <= 100)\n\n\ndef add() -> None:\n    global total\n"
        + update * 2
        + "\n\n"
    )
    for statement in ("t{} = threading.Thread(target=add)\n", "t{}.start()\n", "t{}.join()\n"):
        text += "".join(map(statement.format, range(threads)))
    return text + f"assert total == {2 * threads} * amount\n"
