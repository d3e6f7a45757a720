"""Reaches every native shortcut, on arguments that it takes and on those that it must leave to its model.

These cases also run with `--no-shortcuts`, and `tests/cli/test_shortcuts.py` checks that no shortcut is left out.
"""

import heapq
import json
import re
from collections import deque


def _attempt(function, *arguments):
    try:
        return function(*arguments)
    except Exception as error:
        return type(error)


def searching(text: str[4, "ab "], part: str[2, "ab"], at: int[-3, 4]):
    methods = (text.find, text.rfind, text.index, text.count, text.startswith, text.endswith)
    return [_attempt(method, part, at) for method in methods], text.index(text), text.find(part)


def cutting(text: str[3, "a ,"], part: str[1, "a,"]):
    stripped = text.strip(), text.lstrip(part), text.rstrip(part)
    return stripped, text.split(), text.partition(","), text.replace("a", part), part.join([text, "x"])


def casing(text: str[2, "aB1 é"]):
    return text.lower(), text.upper(), text.title(), text.capitalize()


def classifying(text: str[2, "aB1 é"]):
    return text.isalpha(), text.isalnum(), text.isdigit(), text.isspace(), text.islower(), text.isupper()


def padding(text: str[2, "-+1"], width: int[-1, 4]):
    return text.ljust(width), text.rjust(width, "."), text.zfill(width)


def byte_strings(data: bytes[3, b"a ,"], part: bytes[1, b"a,"]):
    found = data.find(part), data.rfind(part), data.count(part), data.startswith(part), data.endswith(part)
    return found, data.strip(), data.split(), part.join([data, b"x"]), _attempt(data.decode), "é".encode()


def byte_arrays(data: bytes[2], at: int[-3, 3], byte: int[-1, 256]):
    array = bytearray(data)
    array.append(7)
    array[0] = array[-1]
    outcomes = _attempt(array.append, byte), _attempt(array.__setitem__, at, byte), _attempt(array.__getitem__, at)
    return outcomes, array, bytes([1, 2]), _attempt(bytes, [byte])


def conversions(number: int[-300, 300]):
    texts = str(number), repr(number), f"{number:>5}", "{}".format(number), "%d" % number
    return texts, int(texts[0]), float(number), int(2.5), float("2.5"), ord(chr(abs(number)))


def sequences(items: list[int[-3, 3]], item: int[-3, 3]):
    items.append(item)
    found = items.count(item), tuple(items).count(item), min(items), max(items), sum(items), sorted(items)
    return found, list(enumerate(items)), list(zip(items, reversed(items))), _attempt(items.pop, item), [1].pop()


def tables(keys: list[int[0, 3]], key: int[0, 3]):
    members = set(keys)
    members.add(key + 1)
    members.discard(key)
    return members, dict.fromkeys(keys, 1).get(key), {"a": 1}.get("b", key)


def heaps(items: list[int[0, 3] | float], item: int[0, 3]):
    heapq.heapify(items)
    heapq.heappush(items, item)
    return heapq.heappushpop(items, 2), heapq.heapreplace(items, 1), heapq.heappop(items), items


def heaps_of_pairs(first: int[0, 2], second: int[0, 2] | None):
    heap = [(n % 3, n) for n in range(9)]
    heapq.heapify(heap)
    return _attempt(heapq.heappush, heap, (first, second)), _attempt(heapq.heappop, heap), heap


def deques(item: int[0, 9], at: int[-4, 4]):
    seen = []
    for queue in (deque(), deque([1, 2], 2), deque(maxlen=0), deque(range(40)), deque(range(40), 40)):
        queue.appendleft(item)
        queue.append(item + 1)
        seen.append((_attempt(queue.popleft), _attempt(queue.pop), _attempt(queue.pop), len(queue)))
        seen.append((_attempt(queue.__getitem__, at), list(queue)[:3], list(reversed(queue))[:3]))
    return seen


def deque_changed_while_iterated(changes: bool):
    queue = deque([1, 2, 3])
    for _ in queue:
        if changes:
            queue.append(queue.popleft())


def json_written(which: int[0, 6]):
    values = ({"b": [1, 2.5, None], "a": {}}, {2: True, 1: ()}, 'é\n"\x7f\U0001f600', 1e999, 2**70, {(): 1}, [[], [0]])
    for at, value in enumerate(values):
        if at == which:
            return json.dumps(value), json.dumps(value, indent=1, sort_keys=True, ensure_ascii=False)


def json_read():
    texts = r'{"a": [1, -0, 2.5e1, null], "a": true}|"\ud83d\ude00\n\/"|"\ud83d"|[1,]|01|1.|-|NaN|"\x"|{1: 2}|[] 1| 1E400'
    return [_attempt(json.loads, text) for text in (*texts.split("|"), "1" * 30, '"\t"', "")]


def regexes(text: str[3, "a1 "]):
    pattern = re.compile("(?P<letter>a)|(1)?")
    found = pattern.search(text)
    groups = found.group(), found.group(1), found[2], _attempt(found.group, 3), found.group("letter"), found.span()
    return groups, pattern.match(text) is None, re.fullmatch("a1", text) is None


def regex_scans(text: str[2, "a1 "]):
    found = re.findall("a*", text), re.findall("(a)|1", text), re.findall("(a)(1)?", text)
    return found, re.sub("a|", "-", text), re.sub("(a)", r"\1\1", text), re.sub("a*", "", text, count=1)


class _Refusal(Exception):
    def __init__(self, code):
        super().__init__("refused", code)


def exceptions(code: int):
    return ValueError(code, 2), _Refusal(code), _attempt(lambda: KeyError(code=code))


def _inner(count):
    for _ in range(count):
        received = yield count
        if received == 2:
            raise LookupError(received)
    return "done"


def _outer(count):
    try:
        yield (yield from _inner(count))
    except LookupError:
        yield "caught"


def _outermost(count):
    yield from _outer(count)


def delegation(count: int[0, 2], sent: int[1, 2] | None):
    walker = _outermost(count)
    return next(walker), _attempt(walker.send, sent), list(walker), list(_outermost(count))
