# expect: SUCCESSFUL
# args: --function check --unwind 16
def quote(field: str) -> str:
    if "," in field or '"' in field:
        return '"' + field.replace('"', '""') + '"'
    return field


def parse(line: str) -> list[str]:
    fields, current, quoted, i = [], "", False, 0
    while i < len(line):
        c = line[i]
        if quoted:
            if c == '"' and line[i + 1 : i + 2] == '"':
                current += '"'
                i += 1
            elif c == '"':
                quoted = False
            else:
                current += c
        elif c == '"':
            quoted = True
        elif c == ",":
            fields.append(current)
            current = ""
        else:
            current += c
        i += 1
    return [*fields, current]


def check(a: str, b: str) -> None:
    if len(a) > 2 or len(b) > 2:
        return
    assert parse(quote(a) + "," + quote(b)) == [a, b]
