"""Chains of `yield from`, which pass values on without running until something happens at their end."""


def _through(inner, depth):
    if depth == 0:
        return (yield from inner)
    result = yield from _through(inner, depth - 1)
    yield "after", depth, result
    return result


def forks_at_the_end(n: int[0, 3]):
    def leaf():
        yield 0
        yield 1
        for step in range(n):
            yield step * n
        return n

    return list(_through(leaf(), 3))


def some_inputs_raise(n: int[-1, 2]):
    def leaf():
        yield 0
        yield 1
        yield 6 // n
        yield 2

    chain, seen = _through(leaf(), 2), []
    try:
        seen.extend(chain)
    except ZeroDivisionError:
        seen.append("raised")
    return seen, list(chain), chain.gi_running


def a_handler_in_the_middle(n: int[0, 2]):
    def leaf():
        yield 0
        yield 1
        yield [7][n]

    def middle():
        try:
            yield from _through(leaf(), 1)
        except IndexError:
            yield "caught"

    return list(_through(middle(), 1))


def sends_and_throws(n: int[0, 3]):
    def leaf():
        total = 0
        while total < 4:
            try:
                total += yield total
            except KeyError:
                total -= 1
        return total

    chain = _through(leaf(), 2)
    return next(chain), chain.send(1), chain.send(1), chain.throw(KeyError), chain.send(n), chain.send(1)


def every_link_is_running(n: int[0, 1]):
    def leaf():
        yield 0
        yield 1
        yield outer.gi_running, inner.gi_running
        yield next((outer, inner)[n])

    inner = _through(leaf(), 1)
    outer = _through(inner, 1)
    seen = [next(outer) for _ in range(3)]
    try:
        next(outer)
    except ValueError as error:
        seen.append(str(error))
    return seen, list(outer), list(inner)


def a_delegate_that_was_finished_meanwhile(n: int[0, 4]):
    inner = (step for step in range(5))
    outer = _through(inner, 2)
    seen = [next(outer), next(outer)]
    seen.extend([next(inner, None) for _ in range(n)])
    return seen, list(outer)


def a_delegate_that_is_no_generator(n: int[0, 3]):
    return list(_through(iter([0, 1, 2, n]), 2))


def stop_iteration_at_the_end(n: int[0, 1]):
    def leaf():
        yield 0
        yield 1
        yield next(iter([1][n:]))

    return list(_through(leaf(), 2))
