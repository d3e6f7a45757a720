# expect: SUCCESSFUL
# args: --function check --unwind 16
def find(text: str, pattern: str) -> int:
    if not pattern:
        return 0
    fail, k = [0] * len(pattern), 0
    for i in range(1, len(pattern)):
        while k and pattern[i] != pattern[k]:
            k = fail[k - 1]
        k += pattern[i] == pattern[k]
        fail[i] = k
    k = 0
    for i, c in enumerate(text):
        while k and c != pattern[k]:
            k = fail[k - 1]
        k += c == pattern[k]
        if k == len(pattern):
            return i - k + 1
    return -1


def check(text: str, pattern: str) -> None:
    if len(text) <= 7 and len(pattern) <= 4:
        assert find(text, pattern) == text.find(pattern)
