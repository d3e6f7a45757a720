def shared_methods(s: bytearray[3, b"aB "]):
    return s.upper(), s.split(), s.partition(b"B"), s.find(b"a"), s.strip(), s + b"x", b"x" + s, s * 2, s == b"a", s < b"b"


def quoting(s: bytearray[2, b"a'\"\n"]):
    return repr(s), str(s)


def items(s: bytearray[3], at: int[-4, 4], byte: int[250, 257]):
    s[at] = byte
    return s, s[at], list(s), s[1:]


def deletion(s: bytearray[4], at: int[-4, 4]):
    del s[at]
    del s[:1]
    return s


def slice_assignment(s: bytearray[4], new: bytes[2], start: int[-2, 3], step: Literal[None, 2]):
    s[start:3:step] = new
    return s


def growth(s: bytearray[2], byte: int[-1, 256], more: bytes[2], at: int[-3, 3]):
    s.append(byte)
    s.extend(more)
    s.insert(at, 7)
    s += more
    s.reverse()
    return s


def shrinking(s: bytearray[3, b"ab"], at: int[-3, 3]):
    copy = s.copy()
    popped = s.pop(at)
    s.remove(97)
    copy.clear()
    return s, popped, copy


def view_reads(data: bytes[4], at: int[-4, 4]):
    view = memoryview(data)
    return view[1:].tobytes(), view[::-1].tolist(), view == data, len(view), bytes(view[:2]), view.readonly, view[at]


def view_writes(s: bytearray[4], byte: int[0, 255]):
    with memoryview(s) as view:
        view[0] = byte
        view[1:3] = b"xy"
    return s


def view_casts(a: int[0, 255], b: int[0, 255]):
    view = memoryview(bytes([a, b, b, a])).cast("h")
    return view.tolist(), view.itemsize, view.nbytes, view.shape, view.format, view.hex()


def released_view():
    view = memoryview(b"a")
    view.release()
    return view[0]
