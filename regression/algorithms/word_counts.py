# expect: SUCCESSFUL
# args: --function check --unwind 8
from collections import Counter


def top(words: list[str]) -> str | None:
    counts: dict[str, int] = {}
    for word in words:
        counts[word] = counts.get(word, 0) + 1
    return max(counts, key=counts.get) if counts else None


def check(words: list[str]) -> None:
    if len(words) > 5:
        return
    best = top(words)
    if words:
        assert best == Counter(words).most_common(1)[0][0]
        assert all(words.count(best) >= words.count(w) for w in words)
