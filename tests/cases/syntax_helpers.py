"""Syntax that is lowered to calls of the `_runtime` models."""


def except_star():
    out = []
    try:
        try:
            raise ExceptionGroup("g", [ValueError(1), TypeError(2), KeyError(3)])
        except* ValueError as e:
            out.append(e)
            raise
        except* TypeError as e:
            raise OSError("x")
    except BaseException as e:
        out.append(e)
    try:
        try:
            raise ValueError(1)
        except* ValueError as e:
            out.append(e)
            raise
    except BaseException as e:
        out.append(e)
    return repr((out,))


def generic_definitions():
    class A[T: int = bool]:
        x = 1
        type B = x

        def m[V](self, a: T, b: V = x) -> "A":
            return T, V

    type L[K] = list[K]
    return repr(
        (
            A.__type_params__,
            A.B.__value__,
            A().m(1),
            A.__type_params__[0].__bound__,
            A.__type_params__[0].__default__,
            L[int],
            A.m.__annotations__,
            A.__orig_bases__,
        )
    )


def evaluation():
    a = 1

    def g():
        return a, locals()

    ns = {}
    exec("x=1\ndef f(): return x\nclass C: y:int=2\nz=[x for _ in 'a']", ns)
    return repr(
        (
            eval("a+1"),
            g(),
            ns["f"](),
            ns["z"],
            ns["C"].__module__,
            [eval("q") for q in (1, 2)],
            dir(),
            eval(compile("1+1", "f", "eval")),
        )
    )


def coroutines():
    class M:
        async def __aenter__(s):
            return 1

        async def __aexit__(s, *a):
            return True

    class Y:
        def __await__(s):
            return (yield 5)

    async def ag():
        yield await Y()
        yield 2

    async def main():
        async with M() as m:
            raise ValueError
        return m, [x async for x in ag()]

    c = main()
    r = [c.send(None)]
    try:
        c.send(7)
    except StopIteration as e:
        return r, e.value


def patterns():
    class P:
        __match_args__ = ("x", "y")

        def __init__(s, x, y):
            s.x = x
            s.y = y

    def m(v):
        match v:
            case P(0, y=[a, *b]):
                return a, b
            case {"k": int(n) | str(n), **r}:
                return n, r
            case [1, *_, z]:
                return z
            case ():
                return "e"
            case float() | None:
                return "f"
            case _:
                return "o"

    return repr(([m(v) for v in (P(0, (1, 2)), {"k": "a", "j": 1}, [1, 2, 3], "", [], None, range(1, 5))],))


def nested_f_strings():
    w = 5
    d = {"a": 1.5}
    return repr((f"{d['a']=:>{w}.2f}|{'x'!r:^{w}}|{f'{w = }'}|{{}}|{1, 2}",))


def yield_from():
    def a():
        try:
            x = yield 1
            yield x
        except KeyError:
            return 9

    def b():
        r = yield from a()
        yield r
        yield from [7]

    g = b()
    return next(g), g.send(3), g.throw(KeyError), next(g)


def metaclass():
    class M(type):
        @classmethod
        def __prepare__(m, n, b, **k):
            return {"z": k}

        def __new__(m, n, b, ns, **k):
            return super().__new__(m, n, b, ns)

    class A(metaclass=M, q=1):
        """Doc
        more
        """

        del z

        def f(s):
            s.v = 1
            return __class__

    return repr(
        (
            A().f().__qualname__,
            A.__static_attributes__,
            A.__doc__,
        )
    )


def spreading():
    def f(*a, **k):
        return a, k

    return repr(
        (
            f(*[1], 2, *"a", x=1, **{"y": 2}),
            {**{1: 2}, 3: 4},
            (*[1], 2),
            {*[1], 2},
        )
    )


def exception_name_is_unbound():
    try:
        1 / 0
    except Exception as e:
        pass
    return e
