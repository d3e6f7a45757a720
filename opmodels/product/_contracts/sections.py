"""Finds the sections of PEP 316 in a docstring, and tells them from prose that only looks like one."""

from _prim import is_instance

from .clauses import syntax_error

_KEYWORDS = ("pre", "post", "raises", "inv")
_OPERATOR_WORDS = ("and", "async", "await", "else", "for", "if", "in", "is", "lambda", "not", "or")
# Under these titles of Google's and NumPy's styles, `name: text` describes a parameter or a result.
_TITLES = (
    *("args", "arguments", "attributes", "keyword args", "keyword arguments", "kwargs", "methods", "options"),
    *("other parameters", "parameters", "params", "return", "returns", "yield", "yields"),
)


class Section:
    """`frame` is what stands in the brackets of `post[a, b]:`."""

    def __init__(self, keyword: str, frame: str | None, first: str, indent: int) -> None:
        self.keyword = keyword
        self.frame = frame
        self.expressions = [first] if first else []
        self.is_block = not first
        self.indent = indent

    def take(self, line: str, indent: int, follows_blank: bool) -> bool:
        """Add a line that is no heading, if it belongs here."""
        text, is_deeper = line.strip(), indent > self.indent
        if self.expressions and self._continues(text, is_deeper and self.indent >= 0):
            self.expressions[-1] += "\n" + text
            return True
        if not is_deeper:
            return False
        if self.indent < 0:
            # The first line has lost its indentation, so only their form tells the conditions that follow it.
            if self.expressions and (has_sentence(text) or is_words(text) or syntax_error(text)):
                return self.is_block and not follows_blank and self._add(text)
        elif self.expressions and (follows_blank or not self.is_block) and has_sentence(text):
            return True
        return self._add(text)

    def _add(self, text: str) -> bool:
        self.expressions.append(text)
        return True

    def _continues(self, text: str, is_deeper: bool) -> bool:
        last = self.expressions[-1]
        if has_sentence(text) or not (is_deeper or text.split()[0] in ("and", "or") or syntax_error(last)):
            return False
        if text.split()[0] in ("and", "or"):
            return True
        is_sum = not self.is_block and text[0] in "+-"
        return bool(is_sum or syntax_error(last) or syntax_error(text))


def sections_of(docstring: object, parameters: tuple[str, ...]) -> list[Section]:
    if not is_instance(docstring, str) or not any(word in docstring for word in ("pre", "post", "inv")):  # type: ignore[operator]
        return []
    lines = str(docstring).splitlines()
    sections: list[Section] = []
    current = None
    title_indent = None
    for number, whole in enumerate(lines):
        line = _without_comment(whole)
        # The first line has lost its indentation, and the compiler has removed what the others share.
        indent = len(line) - len(line.lstrip()) if number else -1
        if not line.strip():
            continue
        if current is not None and current.expressions and _is_open(current.expressions[-1]):
            current.expressions[-1] += "\n" + line
            continue
        if title_indent is not None and indent <= title_indent:
            title_indent = None
        heading = _heading(line, indent)
        if heading is not None:
            is_entry = _is_entry(heading, parameters, title_indent is not None)
            current = None if is_entry else heading
            sections += [] if is_entry else [heading]
        elif current is None or not current.take(line, indent, not lines[number - 1].strip()):
            current = None
            if line.strip().removesuffix(":").lower() in _TITLES:
                is_underlined = "".join(lines[number + 1 : number + 2]).strip().startswith("---")
                title_indent = indent - 1 if is_underlined else indent
    # A lone `raises:` is ordinary documentation.
    return sections if any(section.keyword != "raises" for section in sections) else []


def _heading(line: str, indent: int) -> Section | None:
    head, colon, rest = line.strip().removeprefix(":").partition(":")
    keyword, bracket, frame = head.partition("[")
    if not colon or keyword.rstrip() not in _KEYWORDS or (bracket and not frame.rstrip().endswith("]")):
        return None
    return Section(keyword.rstrip(), frame.rstrip()[:-1] if bracket else None, rest.removeprefix(":").strip(), indent)


def _is_entry(heading: Section, parameters: tuple[str, ...], is_under_title: bool) -> bool:
    """Tell whether a heading only describes something that happens to be called `pre`, `post` or `inv`."""
    is_parameter = heading.keyword in parameters
    if heading.frame is not None or not (is_parameter or is_under_title):
        return False
    if heading.is_block:
        return is_parameter and is_under_title
    text = heading.expressions[0]
    if has_sentence(text):
        return True
    # What is left is a word, a type or a condition. A condition is about a parameter, the result or `self`.
    subjects = (*parameters, "self", "_", "__return__", "__old__")
    return not any([word in subjects for word in words_of(text)]) and not any([sign in text for sign in "<>="])


def _code_of(text: str) -> str:
    """Blank out what stands in quotes. An apostrophe that nothing closes is no quote."""
    code, position = "", 0
    while position < len(text):
        character, end = text[position], position + 1
        if character in "'\"":
            close = end
            while close < len(text) and text[close] != character:
                close += 2 if text[close] == "\\" else 1
            end = close + 1 if close < len(text) else end
        code += character if end == position + 1 else '"' * (end - position)
        position = end
    return code


def _without_comment(line: str) -> str:
    return line[: (_code_of(line) + "#").index("#")].rstrip() if "#" in line else line


def _is_open(expression: str) -> bool:
    code = _code_of(expression)
    depth = sum([code.count(bracket) for bracket in "([{"]) - sum([code.count(bracket) for bracket in ")]}"])
    return depth > 0 or expression.endswith("\\")


def words_of(text: str) -> list[str]:
    """List the names and numbers in a text, without Python's operators."""
    spaced = "".join([character if character.isalnum() or character == "_" else " " for character in _code_of(text)])
    return [word for word in spaced.split() if word not in _OPERATOR_WORDS]


def is_words(text: str) -> bool:
    return all([part.rstrip(",.").isalpha() for part in text.split()])


def has_sentence(text: str) -> bool:
    """Tell whether two words stand side by side, as they do in no expression."""
    parts = _code_of(text).split()
    for left, right in zip(parts, parts[1:]):
        ending = words_of(left)[-1:] if left[-1].isalnum() and left not in _OPERATOR_WORDS else []
        beginning = words_of(right)[:1] if right[0].isalpha() else []
        if ending and beginning and left.endswith(ending[0]) and right.startswith(beginning[0]):
            return True
    return False
