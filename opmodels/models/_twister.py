"""MT19937, the generator of Matsumoto and Nishimura, which makes a seeded `random` deterministic."""

_SIZE = 624
_OFFSET = 397
_WORD = 0xFFFFFFFF


class Twister:
    def __init__(self, seed: int) -> None:
        """Start from a non-negative seed, whose 32-bit words are the key, the lowest first."""
        key = [(seed >> shift) & _WORD for shift in range(0, max(seed.bit_length(), 1), 32)]
        words = [19650218]
        for index in range(1, _SIZE):
            words.append((1812433253 * _folded(words[-1]) + index) & _WORD)
        key_rounds = max(_SIZE, len(key))
        for turn in range(key_rounds + _SIZE - 1):
            index = turn % (_SIZE - 1) + 1
            before = _folded(words[index - 1])
            if turn < key_rounds:
                at = turn % len(key)
                words[index] = ((words[index] ^ before * 1664525) + key[at] + at) & _WORD
            else:
                words[index] = ((words[index] ^ before * 1566083941) - index) & _WORD
            if index == _SIZE - 1:
                words[0] = words[index]
        words[0] = 0x80000000
        self.words = words
        self.position = 0

    def word(self) -> int:
        """Advance the recurrence by one word, and temper it."""
        words, index = self.words, self.position
        self.position = (index + 1) % _SIZE
        mixed = (words[index] & 0x80000000) | (words[self.position] & 0x7FFFFFFF)
        value = words[(index + _OFFSET) % _SIZE] ^ (mixed >> 1) ^ (mixed & 1) * 0x9908B0DF
        words[index] = value
        value ^= value >> 11
        value ^= (value << 7) & 0x9D2C5680
        value ^= (value << 15) & 0xEFC60000
        return value ^ (value >> 18)

    def bits(self, count: int) -> int:
        result = 0
        for shift in range(0, count, 32):
            result |= (self.word() >> max(shift + 32 - count, 0)) << shift
        return result

    def below(self, bound: int) -> int:
        while True:
            value = self.bits(bound.bit_length())
            if value < bound:
                return value

    def fraction(self) -> int:
        """Return the numerator of a float's worth of randomness, over 2**53."""
        return (self.bits(27) << 26) | self.bits(26)


def _folded(word: int) -> int:
    return word ^ (word >> 30)
