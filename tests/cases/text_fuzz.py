"""Seeded random specs, templates and patterns. Each case returns what they give, or their errors' messages."""

import re
import struct

ROUNDS = 150


class _Random:
    def __init__(self, seed):
        self.state = seed

    def below(self, bound):
        self.state = (self.state * 48271 + 11) % 2147483647
        return self.state // 7 % bound

    def pick(self, choices):
        return choices[self.below(len(choices))]

    def text(self, tokens, most):
        return "".join([self.pick(tokens) for _ in range(self.below(most + 1))])


def _fuzz(make, apply):
    random = _Random(1)
    results = []
    for _ in range(ROUNDS):
        arguments = make(random)
        try:
            results.append((arguments, apply(*arguments)))
        except Exception as error:
            results.append((arguments, type(error).__name__, str(error)))
    return results


_VALUES = [0, 7, -42, 1234567, 10**25, True, "", "text", "\xe9", None]
_VALUES += [0.0, -0.0, 0.5, -2.675, 1234567.891, 1e16, 1e-5, -0.0004, 99999.95, float("inf"), float("nan")]


def _spec(random):
    parts = [["<", ">", "^", "=", "*^", "0=", "0<"], "+- ", "z", "#", "0", ["1", "8", "13"], ",_", [".0", ".2", ".17"]]
    flags = "".join([random.pick(part) for part in parts if random.below(4) == 0])
    return flags + random.pick(["", "", "", "d", "f", "g", *"bcdeEfFgGnosxX%?"])


def format_specs():
    return _fuzz(lambda random: (random.pick([*_VALUES, 1.5 - 2j, 3j]), _spec(random)), format)


def spec_fields():
    return _fuzz(lambda random: (random.pick(_VALUES), _spec(random)), lambda value, spec: f"{value:{spec}}")


def malformed_specs():
    return _fuzz(lambda random: (random.pick(_VALUES), random.text("<=+ z#019,_.dfs\u0663", 4)), format)


def _percent(random):
    field = "%" + random.text("-+ #0", 1) + random.pick(["", "", "6", "*", ".2", "9.3", ".", "(a)", "l"])
    values = tuple([random.pick([*_VALUES[:4], *_VALUES[5:]]) for _ in range(random.pick([0, 1, 1, 1, 1, 2]))])
    return "<" + field + random.pick("sssdddiuxXofffegGcra%y") + ">", tuple([3 if "*" in field else v for v in values[:1]]) + values[1:]


def percent_templates():
    return _fuzz(_percent, lambda template, values: template % values)


def brace_templates():
    tokens = ["{", "{", "}", "}", "{}", "{0}", "{1:5}", "{:>4}", "0", "1", "x", ":", "!", "!r", ".", ".real", "[", "]", "[0]"]
    return _fuzz(lambda random: (random.text(tokens, 5),), lambda text: (text.format(3, "ab", 4), text.format(3, x="c")))


def numerals():
    tokens = ["0", "0", "1", "9", "_", "-", "+", " ", "x", "b", "f", "\u0663", "\x1c"]
    return _fuzz(lambda random: (random.text(tokens, 5), random.pick([0, 0, 2, 10, 16])), int)


def float_numerals():
    tokens = ["0", "1", "25", ".", "e", "E-", "_", "-", " ", "inf", "nan", "inity", "\u0663", "308"]
    return _fuzz(lambda random: (random.text(tokens, 4),), lambda text: repr(float(text)))


def _pattern(random, depth):
    kind = random.below(10 if depth else 3)
    if kind < 3:
        return random.pick(["a", "a", "b", "b", ".", "[^a]", r"\w", "^", "$", r"\b", "", r"\1"][: 12 if kind else 7])
    inner = _pattern(random, depth - 1)
    if kind < 5:
        return inner + _pattern(random, depth - 1)
    if kind == 5:
        return inner + "|" + _pattern(random, depth - 1)
    if kind == 6:
        return random.pick(["(", "(", "(", "(?=", "(?!", "(?>", "(?i:"]) + inner + ")"
    return random.pick(["(", "(?:"]) + inner + ")" + random.pick(["*", "+", "?", "{2}", "{1,2}", "*?", "+?", "??"])


def _matches(pattern, text):
    return [(found.regs, found.lastindex) for found in re.finditer(pattern, text)]


def patterns():
    return _fuzz(lambda random: (_pattern(random, 4), random.text("aabB ", 5)), _matches)


def malformed_patterns():
    tokens = r"a b ( ( ) ) (?: (? (?< (?<= (?P<n> (?P=n) (?(1) (?i) (?x) (?- i : (?# [ ] ^ - | * + ? { } {2} {3,1} \1 \d \q \x4 \477 #"
    return _fuzz(lambda random: (random.text(tokens.split(), 5), "ab a"), _matches)


def replacement_templates():
    tokens = ["\\", "\\", "g", "<", ">", "g<1>", "g<n>", "0", "1", "2", "7", "n", "q", "-"]
    return _fuzz(lambda random: (random.text(tokens, 4),), lambda template: re.sub("(?P<n>a)(x)?", template, "bab"))


def struct_formats():
    return _fuzz(lambda random: (random.pick(["", "<", ">", "@"]) + random.text("bhiqxsp?023 z", 4),), struct.calcsize)
