# expect: SUCCESSFUL
# args: --function check --unwind 16
def quote(text: str) -> str:
    return "".join(c if c.isalnum() and c.isascii() else "".join(f"%{b:02X}" for b in c.encode()) for c in text)


def unquote(text: str) -> str:
    out, i = bytearray(), 0
    while i < len(text):
        if text[i] == "%":
            out.append(int(text[i + 1 : i + 3], 16))
            i += 3
        else:
            out.append(ord(text[i]))
            i += 1
    return out.decode()


def check(text: str) -> None:
    if len(text) <= 3 and text.isascii():
        assert unquote(quote(text)) == text
