# expect: SUCCESSFUL
# args: --function check --unwind 8
class Trie:
    def __init__(self) -> None:
        self.children: dict[str, Trie] = {}
        self.is_word = False

    def add(self, word: str) -> None:
        node = self
        for char in word:
            node = node.children.setdefault(char, Trie())
        node.is_word = True

    def has(self, word: str) -> bool:
        node = self
        for char in word:
            if char not in node.children:
                return False
            node = node.children[char]
        return node.is_word


def check(words: list[str], probe: str) -> None:
    if len(words) > 2 or any(len(w) > 3 for w in words) or len(probe) > 3:
        return
    trie = Trie()
    for word in words:
        trie.add(word)
    assert trie.has(probe) == (probe in words)
