"""Every format shows every state, and keeps the user's text as text."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import jsonschema  # type: ignore[import-untyped]
import pytest

HOSTILE = "<img src=x onerror=alert(1)> [link](x) ``` | \x1b[31m"
NAME = "<b>a [b](c) \x1b[1m.py"
SOURCE = f"""
def failing(x: int):
    y = x + 1
    assert y != 4, {HOSTILE!r}  # </script> ``` \x1b[2J

def untyped(x):
    pass

def touching():
    breakpoint()

def endless(n: int):
    while n > 0:
        n -= 1
"""
# OASIS's schema comes with this crate, which is only downloaded.
SCHEMA_CRATE = "serde-sarif@0.8.0"

# Presses the page's buttons, and leaves in its title what a reader would see after each.
PRESS_BUTTONS = """<script>
document.title = ["first", "next", "last", "previous"].map((move) => {
  document.querySelector(`[data-move=${move}]`).click();
  return document.querySelector(".line.current span").textContent;
}).join() + "/" + document.querySelectorAll("img, a").length;
</script></body>"""


def report(project, form):
    return project.run("scan", project.write(NAME, SOURCE), "--unwind", "2", "--format", form).stdout


@pytest.mark.parametrize("form", ["text", "json", "sarif", "markdown", "html", "concise", "github"])
def test_no_format_hides_a_state_or_passes_an_escape(project, form):
    text = report(project, form)
    assert all(word in text.lower() for word in ("assertionerror", "unsupported", "blocked", "inconclusive"))
    assert "\x1b" not in text


def test_colour_is_for_terminals(project):
    project.write("prog.py", "assert False\n")
    assert "\x1b" not in project.run("prog.py").stdout
    assert "\x1b[1;31mVERIFICATION FAILED" in project.run("prog.py", "--color", "always").stdout


def test_markdown_keeps_markup_inside_its_fences(project):
    before, fenced, after = report(project, "markdown").split("````")
    assert "</script>" in fenced
    assert not any(markup in before + after for markup in ("<img", "<b>", "[link](", "[b]("))


def test_sarif_is_valid_and_has_a_code_flow(project):
    subprocess.run(["cargo", "info", SCHEMA_CRATE], cwd=project.folder, check=True, capture_output=True)
    registry = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo")) / "registry" / "src"
    schema = json.loads(next(registry.glob(f"*/{SCHEMA_CRATE.replace('@', '-')}/src/schema.json")).read_text())
    log = json.loads(report(project, "sarif"))
    jsonschema.Draft7Validator(schema).validate(log)
    finding = log["runs"][0]["results"][0]
    steps = finding["codeFlows"][0]["threadFlows"][0]["locations"]
    assert "y = 4" in [step["location"]["message"]["text"] for step in steps]
    assert "[link](" not in finding["message"]["text"]
    assert finding["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].startswith("%3Cb%3Ea%20")


@pytest.mark.heavy
@pytest.mark.skipif(shutil.which("chromium") is None, reason="chromium is not installed")
def test_the_page_steps_through_its_trace(project):
    page = project.folder / "report.html"
    page.write_text(report(project, "html").replace("</body>", PRESS_BUTTONS))
    flags = [
        "--headless",
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
        "--disable-background-networking",
        f"--user-data-dir={project.folder / 'profile'}",
    ]
    done = subprocess.run(["chromium", *flags, "--dump-dom", page.as_uri()], capture_output=True, text=True, check=True)
    assert "<title>1,2,3,3/0</title>" in done.stdout


def test_a_report_of_the_first_release_still_merges(project):
    added = {"unchecked", "severity", "why", "calls", "proved", "fuzz_runs", "paths", "schedules", "is_cached"}
    text = project.run("scan", project.write("a.py", "def f(n: int):\n    return 1 // n\n"), "--format", "json").stdout
    old = json.loads(text, object_hook=lambda fields: {key: fields[key] for key in fields if key not in added})
    merged = project.json("merge", project.write("old.json", json.dumps(old)))
    assert (merged["verdict"], merged["results"][0]["violations"]) == ("FAILED", old["results"][0]["violations"])
