def _shape(exception):
    if isinstance(exception, BaseExceptionGroup):
        return type(exception), exception.message, [_shape(member) for member in exception.exceptions]
    return repr(exception)


def _drive(awaitable):
    try:
        while True:
            awaitable.send(None)
    except StopIteration as stop:
        return stop.value


def arguments(x: int[0, 99]):
    return ValueError(x, 2).args, str(KeyError(x)), StopIteration(x).value, SystemExit(x).code, SystemExit().code


def texts():
    errors = [ValueError(), ValueError("a"), ValueError("a", 1), KeyError("a"), ImportError("m", name="n")]
    errors += [OSError(2, "gone", "f"), OSError(13, "no"), OSError("x"), SyntaxError("bad", ("d/f.py", 3, 1, "x"))]
    errors += [UnicodeDecodeError("utf-8", b"\xff", 0, 1, "why"), UnicodeEncodeError("ascii", "a\xe9b", 1, 3, "why")]
    return [(str(error), repr(error)) for error in errors]


def chaining(explicit: bool):
    try:
        try:
            raise KeyError(1)
        except KeyError as first:
            if explicit:
                raise ValueError from first
            raise ValueError
    except ValueError as error:
        error.add_note("seen")
        links = repr(error.__cause__), repr(error.__context__), error.__suppress_context__
        return links, error.__notes__, error.__traceback__ is None, ValueError().__traceback__


def groups(by_key: bool):
    group = BaseExceptionGroup("all", [ValueError(1), ExceptionGroup("inner", [KeyError(2), TypeError(3)])])
    if by_key:
        return [_shape(part) for part in group.split(KeyError)], str(group)
    return _shape(group.subgroup(lambda error: error.args == (3,))), group.subgroup(OSError)


def generator_methods(action: int[0, 3]):
    def echo():
        try:
            received = yield 1
            yield received
        except KeyError:
            return "thrown"
        except GeneratorExit:
            return "closed"

    generator = echo()
    if action == 0:
        return generator.send(1)
    next(generator)
    if action == 1:
        return generator.send(5), generator.gi_suspended, generator.close()
    try:
        return generator.throw(KeyError if action == 2 else ValueError("x"))
    except StopIteration as stop:
        return stop.value, generator.__name__


def asynchronous(x: int):
    async def numbers(log):
        try:
            log.append((yield x))
            yield 2
        finally:
            log.append("closed")

    async def main():
        log = []
        source = aiter(numbers(log))
        log.append(await anext(source))
        log.append(await source.asend("sent"))
        await source.aclose()
        return log, await anext(source, "over")

    return _drive(main())
