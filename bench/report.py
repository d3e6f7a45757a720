"""Renders the results as Markdown, and as a cactus plot."""

import html
import math
import statistics

from bench.checkers import Attempt
from bench.targets import MEGABYTE, Row

WIDTH, HEIGHT, MARGIN = 640, 400, 56
COLOURS = ("#0072b2", "#d55e00", "#009e73")
# The plot's time axis, in powers of ten.
DECADES = range(-3, 3)


def table(header: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(cells)} |\n" for cells in [header, ["---"] * len(header), *rows])


def markdown(rows: list[Row], attempts: dict[str, dict[str, list[Attempt]]]) -> str:
    verdicts = {True: "yes", False: "no", None: "not measured"}
    targets = [[row.what, row.target, row.measured, verdicts[row.met]] for row in rows]
    text = table(["What", "Target", "Measured", "Met"], targets)
    summaries = [[group, name, *summary(own)] for group, known in attempts.items() for name, own in known.items()]
    if summaries:
        header = ["Programs", "Checker", "Right", "Wrong", "Unknown", "Median when right", "Slowest", "Peak memory"]
        text += "\n" + table(header, summaries)
    return text


def summary(attempts: list[Attempt]) -> list[str]:
    counts = [str(sum(each.outcome == outcome for each in attempts)) for outcome in ("right", "wrong", "unknown")]
    times = times_when_right(attempts)
    typical = [f"{statistics.median(times):.3f} s", f"{times[-1]:.2f} s"] if times else ["", ""]
    return [*counts, *typical, f"{max(each.memory for each in attempts) // MEGABYTE} MB"]


def times_when_right(attempts: list[Attempt]) -> list[float]:
    return sorted(each.cpu for each in attempts if each.outcome == "right")


def cactus(group: str, checkers: dict[str, list[Attempt]]) -> str:
    """An SVG of how many programs each checker gets right within a given time for each."""
    total = max(map(len, checkers.values()))

    def x(count: float) -> float:
        return round(MARGIN + (WIDTH - 2 * MARGIN) * count / total, 1)

    def y(seconds: float) -> float:
        share = (math.log10(max(seconds, 10 ** DECADES[0])) - DECADES[0]) / (len(DECADES) - 1)
        return round(HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * share, 1)

    def label(left: float, top: float, text: object, anchor: str, colour: str = "black") -> str:
        return f'<text x="{left}" y="{top}" text-anchor="{anchor}" fill="{colour}">{html.escape(str(text))}</text>'

    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>']
    for seconds in (10.0**decade for decade in DECADES):
        parts.append(f'<path d="M{x(0)} {y(seconds)}H{x(total)}" stroke="#ddd"/>')
        parts.append(label(MARGIN - 6, y(seconds) + 4, f"{seconds:g} s", "end"))
    parts += [label(x(count), HEIGHT - MARGIN + 18, count, "middle") for count in (0, total // 2, total)]
    parts.append(label(WIDTH / 2, HEIGHT - 14, f"{group} answered rightly within that CPU time each", "middle"))
    for index, ((name, attempts), colour) in enumerate(zip(checkers.items(), COLOURS, strict=False)):
        points = " ".join(f"{x(count)},{y(cpu)}" for count, cpu in enumerate(times_when_right(attempts), 1))
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(label(MARGIN + 110 * index, MARGIN - 20, name, "start", colour))
    frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13"'
    return "\n".join([f"<svg {frame}>", *parts, "</svg>\n"])
