import io
import logging
import queue
import warnings


def _attempt(function, *arguments):
    try:
        return function(*arguments)
    except Exception as error:
        return type(error)


def text_writes(first: str[3], position: int[-1, 5], second: str[2]):
    stream = io.StringIO()
    stream.write(first)
    stream.seek(position)
    return stream.write(second), stream.tell(), stream.getvalue()


def text_lines(text: str[4, "a\r\n"], newline: Literal[None, "", "\n", "\r\n"]):
    stream = io.StringIO(text, newline)
    return stream.readline(), stream.readline(1), stream.read()


def byte_reads(data: bytes[4, b"a\n"], offset: int[-5, 5], whence: int[0, 3], size: int[-1, 3] | None):
    stream = io.BytesIO(data)
    return stream.readline(), stream.seek(offset, whence), stream.read(size), stream.truncate(), stream.getvalue()


def stream_protocols():
    with io.StringIO("a\nb\nc") as text, io.BytesIO(b"a\nb\nc") as data:
        seen = text.readlines(2), data.readlines(2), list(text), _attempt(text.write, b""), _attempt(data.write, "")
        print(1, 2, file=text)
        data.writelines([b"x", bytearray(b"y")])
        values = text.getvalue(), data.getvalue(), isinstance(text, io.TextIOBase), _attempt(text.fileno)
    return seen, values, text.closed, _attempt(text.read), _attempt(text.flush), _attempt(data.flush)


def queues(items: list[int[0, 5]], most: int[0, 3]):
    results = []
    for waiting in queue.Queue(most), queue.LifoQueue(most), queue.PriorityQueue(most):
        results.append([_attempt(waiting.put_nowait, item) for item in items])
        results.append((waiting.full(), waiting.qsize(), _attempt(waiting.get_nowait), waiting.empty()))
    return results


def queue_tasks():
    waiting, simple = queue.Queue(), queue.SimpleQueue()
    waiting.put(1)
    simple.put(2)
    waiting.shutdown()
    steps = waiting.get, waiting.get, waiting.task_done, waiting.task_done, waiting.join, simple.get, simple.get_nowait
    return [_attempt(step) for step in steps], _attempt(simple.get, True, 0), _attempt(simple.get, True, -1)


def log_levels(threshold: int[0, 50], level: int[0, 50]):
    stream = io.StringIO()
    handler = logging.StreamHandler(stream)
    handler.setFormatter(logging.Formatter("%(name)s %(message)s %(tag)s"))
    logger = logging.Logger("job", threshold)
    logger.addHandler(handler)
    logger.log(level, "%s of %d", "one", 2, extra={"tag": "x"})
    return logger.isEnabledFor(level), stream.getvalue()


def log_tree():
    child, parent = logging.getLogger("tree.a.b"), logging.getLogger("tree")
    seen = []

    class Collect(logging.Handler):
        def emit(self, record):
            seen.append((record.levelname, record.getMessage()))

    parent.handlers[:] = [Collect()]
    parent.setLevel("INFO")
    child.debug("hidden", bad=1)
    child.info("%(a)s", {"a": 1})
    logging.LoggerAdapter(child, {"k": 1}).exception("failed")
    errors = _attempt(lambda: child.info("", bad=1)), _attempt(lambda: child.info("", extra={"name": 1})), _attempt(child.setLevel, "x")
    return seen, errors, child.parent is parent, repr(child), logging.getLevelName(30)


def warning_filters(action: Literal["error", "ignore", "always"], text: Literal["old api", "other"]):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        warnings.filterwarnings(action, "OLD", DeprecationWarning)
        warnings.warn(text, DeprecationWarning)
        warnings.warn(text)
    return [(each.category, str(each.message)) for each in caught], _attempt(warnings.warn, "", int)
