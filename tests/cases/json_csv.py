import csv
import io
import json


def written_text(text: str[2, 'a"\n\x7fé😀'], only_ascii: bool):
    return json.dumps(text, ensure_ascii=only_ascii)


def written_values(value: int[-99, 99] | bool | None, items: list[bool, 2]):
    return json.dumps({"a": [value, items], value: ()})


def written_options():
    value = {"b": [1.5, float("inf"), {}], "a": {"c": {1}}, "é": []}
    return json.dumps(value, indent=2, sort_keys=True, default=list), json.dumps([1, {2: 3}], separators=(",", ":"))


def unwritable():
    cycle, found = [], []
    cycle.append(cycle)
    for value in (cycle, {(): 1}, [b""], float("nan")):
        try:
            json.dumps(value, allow_nan=False)
        except (TypeError, ValueError) as error:
            found.append(repr(error))
    return found


def read_short(text: str[3, '[]1" ,']):
    try:
        return json.loads(text, parse_float=str)
    except json.JSONDecodeError as error:
        return error.msg, error.pos


def read_documents():
    found = []
    for text in (
        '{"a": [1, -0.5e1, true, null], "a\\u00e9\\n": {"\\ud83d\\ude00": -Infinity}}', b' [ ] ', "01", "1.", "-", "1e",
        "[1,]", '{"a":1,}', '{"a" 1}', "{1:2}", '"\\x"', '"\\u12"', '"\\u1234', '"a\nb"', '"a\\', "[1\n 2]", "",
    ):
        try:
            found.append(json.loads(text))
        except ValueError as error:
            found.append(str(error))
    return found


def csv_read(line: str[3, 'a,"\n']):
    return list(csv.reader([line]))


def csv_round_trip():
    stream = io.StringIO()
    table = csv.DictWriter(stream, ["a", "b"], delimiter=";")
    table.writeheader()
    table.writerows([{"a": 'x;"y"', "b": None}, {"a": 1.5, "b": "two\nlines"}])
    return stream.getvalue(), list(csv.DictReader(stream.getvalue().splitlines(True), delimiter=";"))


def _attempt(function, *arguments, **keywords):
    try:
        return function(*arguments, **keywords)
    except (csv.Error, TypeError, ValueError) as error:
        return type(error).__name__


def _written(row, **options):
    stream = io.StringIO()
    csv.writer(stream, **options).writerow(row)
    return stream.getvalue()


def csv_read_escapes(line: str[3, 'a,"\\\n']):
    return _attempt(list, csv.reader([line, "b"], escapechar="\\"))


def csv_read_typed():
    lines = ['1,"2",,""', "x", ' ,"a"b']
    return [_attempt(list, csv.reader([line], quoting=quoting)) for quoting in range(6) for line in lines]


def csv_write_escapes(field: str[2, 'a,"\\ '], doubles: bool):
    options = {"escapechar": "\\", "doublequote": doubles}
    return _written([field], **options), _attempt(_written, [field], quoting=csv.QUOTE_NONE, **options)


def csv_write_typed():
    rows = [1.5, "a", None, "", 2j], [None], [""], ['"'], []
    styles = {}, {"doublequote": False}, {"delimiter": " ", "skipinitialspace": True}
    return [_attempt(_written, row, quoting=n, **style) for n in range(6) for row in rows for style in styles]


def csv_dialects():
    faults = {"delimiter": ""}, {"quotechar": ","}, {"escapechar": "\n"}, {"quoting": 9}, {"lineterminator": 1}
    unquoted = csv.reader([], quotechar=None).dialect
    return [_attempt(csv.reader, [], **fault) for fault in faults], unquoted.quoting, unquoted.delimiter


def read_wide():
    return [json.loads('["é"]'.encode(name)) for name in ("utf-16", "utf-16-be", "utf-32", "utf-32-le", "utf-8-sig")]
