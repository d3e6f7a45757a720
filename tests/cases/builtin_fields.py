def _attempt(function):
    try:
        return function()
    except Exception as error:
        return type(error)


def memory_layout(data: bytes[3]):
    whole, stepped = memoryview(data), memoryview(data)[::2]
    return [(view.c_contiguous, view.f_contiguous, view.contiguous, view.ndim, view.obj, view.strides, view.suboffsets) for view in (whole, stepped)]


def memory_read_only(data: bytearray[2]):
    view = memoryview(data).toreadonly()
    view[0] = 1


def property_copies(value: int):
    first = property(lambda self: value)
    second = first.deleter(len).getter(lambda self: -value)
    return first.fdel, second.fdel is len, second.fset, second.fget(None)


def range_fields(stop: int, step: int[-2, 2]):
    return slice(stop).stop, slice(0, stop, step).step, range(0, stop, step).stop, range(0, stop, step).step


def format_from_mapping(value: int[0, 20], key: Literal["a", "b"]):
    return "<{a}>".format_map({key: value})


def os_error_fields(number: Literal[2, 11, 999]):
    error = OSError(number, "text", "from", None, "to")
    return type(error), error.errno, error.strerror, error.filename, error.filename2, _attempt(lambda: error.characters_written)


def exception_fields(value: int):
    syntax = SyntaxError("text", ("file", value, 2, "source", 3, 4))
    group = ExceptionGroup("text", [KeyError()]).derive([KeyboardInterrupt(value)])
    return (
        (syntax.filename, syntax.lineno, syntax.offset, syntax.end_lineno, syntax.end_offset, syntax.print_file_and_line),
        (type(group), group.exceptions, group.with_traceback(None) is group),
        (AttributeError(obj=value).obj, ImportError(name_from="a").name_from),
        (UnicodeDecodeError("ascii", b"a", 0, 1, "why").object, UnicodeTranslateError("a", 0, 1, "why").object),
    )


def generator_fields(steps: int[0, 2]):
    def inner():
        yield made.gi_running

    made = inner()
    return [next(made, None) for _ in range(steps)], made.gi_running, made.gi_suspended


def coroutine_fields(starts: bool):
    class Pause:
        def __await__(self):
            yield

    async def task():
        await Pause()

    made = task()
    if starts:
        made.send(None)
    return made.cr_running, made.cr_suspended, made.cr_origin


def throw_into_async_generator(value: int):
    async def numbers():
        try:
            yield 1
        except KeyError as error:
            yield error.args

    def finish(step):
        try:
            step.send(None)
        except StopIteration as stop:
            return stop.value

    made = numbers()
    return finish(made.asend(None)), made.ag_running, made.ag_suspended, finish(made.athrow(KeyError(value)))


def code_of_suspended():
    def plain():
        yield

    async def waiting():
        pass

    async def both():
        yield

    return plain().gi_code.co_name, waiting().cr_code.co_name, both().ag_code.co_name
