"""The pre-commit hook through pre-commit itself, and the steps of the GitHub action through bash."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from .conftest import ROOT

BUG = "def share(cents: int, people: int):\n    return cents // people\n"
UNDECIDED = "def stop():\n    breakpoint()\n"


@pytest.mark.heavy
def test_the_hook_stops_a_commit_only_for_an_error(project, tmp_path_factory):
    def commit(folder):
        git = ["git", "-c", "user.name=tests", "-c", "user.email=tests@example.org"]
        subprocess.run([*git, "add", "."], cwd=folder, check=True)
        return subprocess.run([*git, "commit", "-m", "x"], cwd=folder, env=environment, capture_output=True, text=True)

    hooks = tmp_path_factory.mktemp("hooks")
    path = f"{Path(project.binary).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**project.environment, "PATH": path, "PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("home"))}
    for folder in [hooks, project.folder]:
        subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks)
    commit(hooks)
    revision = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=hooks, text=True).strip()

    def configure(*flags):
        repository = {"repo": str(hooks), "rev": revision, "hooks": [{"id": "verify", "args": list(flags)}]}
        project.write(".pre-commit-config.yaml", yaml.safe_dump({"repos": [repository]}))

    configure()
    subprocess.run([sys.executable, "-m", "pre_commit", "install"], cwd=project.folder, env=environment, check=True)
    project.write("my shop.py", BUG)
    refused = commit(project.folder)
    assert refused.returncode == 1 and "my shop.py:2:12: error[division-by-zero]" in refused.stderr
    project.write("my shop.py", UNDECIDED)
    assert commit(project.folder).returncode == 0
    configure("--fail-on", "unknown")
    project.write("other.py", UNDECIDED)
    assert commit(project.folder).returncode == 1


@pytest.fixture
def step(project, tmp_path_factory):
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    temporary = tmp_path_factory.mktemp("runner")

    def run(name, **given):
        (found,) = (each for each in action["runs"]["steps"] if each.get("id") == name)
        inputs = {key: given.get(key.replace("-", "_"), it["default"]) for key, it in action["inputs"].items()}
        values = {f"${{{{ inputs.{key} }}}}": str(value) for key, value in inputs.items()}
        environment = project.environment | {key: values[value] for key, value in found["env"].items()}
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", found["run"]]
        environment["RUNNER_TEMP"] = str(temporary)
        return subprocess.run(command, cwd=project.folder, env=environment, capture_output=True, text=True)

    run.prefix = temporary / "verifypy"
    return run


def test_the_action_annotates_and_takes_its_inputs_as_text(project, step):
    (step.prefix / "bin").mkdir(parents=True)
    (step.prefix / "bin" / "verify").symlink_to(project.binary)
    project.write("my shop/a.py", BUG)
    project.write("b.py", UNDECIDED)
    done = step("scan")
    assert done.returncode == 1 and done.stdout.startswith("::error file=my shop/a.py,line=2,")
    assert step("scan", paths="b.py").returncode == 0
    assert step("scan", paths="b.py", fail_on="unknown").returncode == 3
    assert step("scan", paths="'my shop'\nb.py", args="--allow ZeroDivisionError").returncode == 0
    assert step("scan", paths="$(touch made)").returncode == 2
    assert step("scan", paths="'b.py").returncode != 0
    assert sorted(path.name for path in project.folder.iterdir()) == ["b.py", "my shop"]


@pytest.mark.heavy
def test_the_action_installs_a_wheel_and_sees_the_packages_of_the_job(project, step):
    wheels = sorted((ROOT / "dist").glob("verifypy-*.whl"))
    if not wheels:
        pytest.skip("there is no wheel; run `make wheel`")
    assert step("install", wheel=wheels[-1]).returncode == 0
    del project.environment["VERIFYPY_PYTHON"]
    project.environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    project.write("a.py", "import iniconfig\ndef f():\n    assert iniconfig.COMMENTCHARS == ''\n")
    assert step("scan").returncode == 1
