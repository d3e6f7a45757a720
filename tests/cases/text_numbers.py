def parse_decimal(s: str[4, "0019-+_ \x1c\u0663\xb2\u2003"]):
    return int(s)


def parse_with_base(s: str[4, "0011xbo_-fZ"], base: Literal[0, 2, 8, 16, 36]):
    return int(s, base)


def parse_bytes(s: bytes[3, b"019 -_\xa0"]):
    return int(s)


def parse_float(s: str[4, "0115..e-_ \u0663"]):
    return float(s)


def parse_named_float(s: Literal["inf", "-Infinity", "+nan", "infinit", " NAN ", "1e400", "1_0.0_1e1_0", "1._5", ".", "1e"]):
    return float(s)


def write_int(n: int[-100000, 100000]):
    return str(n), repr(n), f"{n}"


def round_trip(n: int, other: int[-20, 20]):
    return int(str(n)), str(n) == str(other), str(other) == "-7", str(other) == "07"


def int_specs(n: int[-5000, 5000], spec: Literal["5d", "<+6", "^ 7", "08,", "#x", "#010_b", "*=7X", "o"]):
    return format(n, spec)


def character_spec(n: int[-1, 0x110000]):
    return format(n, ">2c")


def str_specs(s: str[3, "ab"], width: int[0, 4]):
    return f"{s:*^5.2}|{s:>{width}}|{s!r:6}|{s:03}"


def percent(n: int[-300, 300], s: str[2, "ab"]):
    return "%d|%5d|%-5d|%05d|%+.3d|%#x|%s|%3.1s|%r|%%" % (n, n, n, n, n, n, s, s, s)


def percent_mapping(n: int[-9, 9]):
    return "%(a)s %(b)03d" % {"a": n, "b": n}


def braces(n: int[-30, 30], s: str[2, "ab"]):
    return "{} {!r:>5} {{}} {x[0]} {y.real:{w}d}".format(n, s, x=[s], y=n, w=4), "{1}{0}".format(n, s)


def whole_floats(n: int[-1000, 1000]):
    return str(float(n)), f"{float(n):.1f}"


def chosen_floats(x: Literal[0.1, -2.5, 1e22, 1e-7]):
    return str(x), f"{x:.2f}|{x:10.3e}|{x:g}"


def fixed_places_near_a_tie(n: int[-4000, 4000]):
    return f"{n / 200:.2f}", f"{n / 20:.1f}", f"{n / 2:.0f}"


def digit_limit():
    results = []
    for convert in (lambda: len(str(10**4299)), lambda: str(10**4300), lambda: int("1" * 4301), lambda: int("1" * 4301, 2) > 0):
        try:
            results.append(convert())
        except ValueError as error:
            results.append(str(error))
    return results
