"""Parts of generated programs that do not depend on the library under test."""

import random
import textwrap

KINDS = ("plain", "plain", "plain", "coroutine", "generator")


def choices(text):
    return [choice for line in text.strip().splitlines() for choice in line.strip().split(" | ")]


def comparison(rng: random.Random, *names: str) -> str:
    return f"{rng.choice(names)} {rng.choice(['>=', '>=', '!=', '!=', '<='])} {rng.choice([-1, 0, 1, 2])}"


def indented(lines: list[str]) -> str:
    return textwrap.indent("\n".join(lines), "    ")


def function(decorators: list[str], kind: str, head: str, body: list[str], result: str) -> list[str]:
    ending = [f"yield {result}", f"yield {result} - 1"] if kind == "generator" else [f"return {result}"]
    return [*decorators, f"{'async ' * (kind == 'coroutine')}def {head}:", indented([*body, *ending])]


def driven(kind: str, call: str) -> str:
    return {"plain": call, "coroutine": f"finish({call})", "generator": f"list({call})"}[kind]


def program(header: str, definitions: list[str], steps: list[str]) -> str:
    """Each step is an expression. The definitions are made on each run, since making them may fail too."""
    observations = [f"seen.append(attempt(lambda: {step}))" for step in steps]
    body = indented([*definitions, *observations])
    return f"""{header}
def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        log.append("logged")
        return function(*args, **kwargs)
    return wrapper

log = []

def steps(n, seen):
{body}

def observe(n):
    seen = []
    ending = attempt(steps, n, seen)
    return [*seen, ending, log]
"""
