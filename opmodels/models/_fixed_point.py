"""Format specifications for `Decimal`: padding, signs, grouping and the `f` and `%` types."""

import _prim


class Specification:
    """A concrete specification. One outside the modelled part, valid or not, is not `is_plain`."""

    def __init__(self, text: str) -> None:
        if not _prim.is_concrete(text):
            _prim.unsupported("a format specification that depends on the input")
        self.rest = text
        self.fill = " "
        if len(text) > 1 and text[1] in "<>=^":
            self.fill, self.rest = text[0], text[1:]
        self.align = self._take("<>=^", 1)
        self.sign = self._take("+- ", 1)
        self.zero = self._take("0", 1)
        width = self._take("0123456789", 6)
        self.grouping = self._take(",", 1)
        has_point = self._take(".", 1)
        precision = self._take("0123456789", 6)
        self.kind = self._take("fF%", 1)
        is_odd_width = width[:1] == "0" or (self.zero and (self.align or not width))
        is_odd_precision = bool(has_point) != bool(precision) or (precision[:1] == "0" and precision != "0")
        is_odd = self.rest or is_odd_width or is_odd_precision or (precision and not self.kind) or self.fill == "\0"
        self.is_plain = not is_odd
        self.width = int(width or "0")
        self.precision = int(precision) if precision else None

    def _take(self, allowed: str, most: int) -> str:
        count = 0
        while count < most and count < len(self.rest) and self.rest[count] in allowed:
            count += 1
        taken, self.rest = self.rest[:count], self.rest[count:]
        return taken

    def fixed(self, negative: bool, scaled: int, places: int) -> str:
        """Write `scaled / 10**places`."""
        whole, fraction = divmod(scaled, 10**places)
        tail = "." + str(fraction).zfill(places) if places else ""
        return self.number(negative, whole, tail + "%" if self.kind == "%" else tail)

    def number(self, negative: bool, whole: int, tail: str) -> str:
        sign = "-" if negative else self.sign.strip("-")
        if self.zero:
            digits = format(whole, "0" + str(max(1, self.width - len(sign) - len(tail))) + self.grouping)
            return sign + digits + tail
        body = format(whole, self.grouping) + tail
        if self.align == "=":
            return sign + body.rjust(self.width - len(sign), self.fill)
        return format(sign + body, self.fill + (self.align or ">") + str(self.width or ""))
