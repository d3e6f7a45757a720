# expect: SUCCESSFUL
# args: --function check --unwind 8
class Entry:
    def __init__(self, key=None, value=None):
        self.key, self.value, self.prev, self.next = key, value, self, self


class Cache:
    def __init__(self, capacity: int) -> None:
        self.capacity, self.index, self.head = capacity, {}, Entry()

    def _unlink(self, e):
        e.prev.next, e.next.prev = e.next, e.prev

    def _front(self, e):
        e.prev, e.next = self.head, self.head.next
        self.head.next.prev = e
        self.head.next = e

    def put(self, key, value):
        if key in self.index:
            self._unlink(self.index[key])
        elif len(self.index) == self.capacity:
            last = self.head.prev
            self._unlink(last)
            del self.index[last.key]
        self.index[key] = Entry(key, value)
        self._front(self.index[key])

    def order(self):
        e = self.head.next
        while e is not self.head:
            yield e.key
            e = e.next


def check(keys: list[str]) -> None:
    if len(keys) > 5:
        return
    cache = Cache(3)
    for at, key in enumerate(keys):
        cache.put(key, at)
    assert list(cache.order()) == list(dict.fromkeys(reversed(keys)))[:3]
