"""The docs' code runs, their links lead somewhere, and the reference is complete."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

import novel_topology as nt
from support.deployment import run_command
from support.workflow import ROOT, STORIES

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def read_code_blocks(page, language=r"\w*"):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


@pytest.fixture
def reader_directory(tmp_path, monkeypatch):
    """A directory with the files that the docs assume."""
    for name in ("my_books", "tests/stories"):
        shutil.copytree(STORIES, tmp_path / name)
    shutil.copy(STORIES / "Harbour/Salt and Tar.txt", tmp_path / "mystery.txt")
    for name in ("Snakefile", "rules", "envs", "workflow_scripts", "profiles"):
        (tmp_path / name).symlink_to(ROOT / name)
    monkeypatch.setenv("MPLBACKEND", "agg")
    return tmp_path


def test_worked_example_runs(reader_directory):
    output = run_command(
        sys.executable,
        "-c",
        "\n".join(read_code_blocks("docs/example.md", "python")),
        cwd=reader_directory,
    )
    assert "Captain Hargreaves" in output
    assert re.search(r"Harbour +Parlour +100.0 +60.97 +100.0", output)


def test_readme_python_runs(reader_directory):
    output = run_command(
        sys.executable,
        "-c",
        "\n".join(read_code_blocks("README.md", "python")),
        cwd=reader_directory,
    )
    scores = [float(score) for score in re.findall(r"[01]\.\d*", output.splitlines()[-1])]
    assert "Barnaby" in output
    assert len(scores) == 5
    assert sum(scores) / 5 > 0.7


@pytest.mark.parametrize("line", "".join(read_code_blocks("README.md", "sh")).splitlines())
def test_readme_command_plans_as_typed(reader_directory, line):
    """The slow tests execute each of these runs."""
    program, *arguments = shlex.split(line, comments=True)
    if program == "make":
        assert ".venv/bin/python -m" in run_command("make", "--dry-run", *arguments, cwd=ROOT)
    elif program == "source":
        subprocess.run(["bash", "-c", f"{line} && command -v snakemake"], cwd=ROOT, check=True)
    else:
        plan = run_command(
            sys.executable, "-m", program, *arguments, "--dry-run", cwd=reader_directory
        )
        assert re.search("^ *rule (report|replication):", plan, re.M)


def test_readme_has_only_tested_code_blocks():
    assert len(read_code_blocks("README.md")) == len(read_code_blocks("README.md", "(?:sh|python)"))


def test_library_reference_lists_every_public_name():
    reference = (ROOT / "docs/library.md").read_text()
    assert [name for name in nt.__all__ if not re.search(rf"[`.]{name}[`(]", reference)] == []
    assert all(getattr(nt, name).__doc__ for name in nt.__all__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
        anchors = [
            re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
        ]
        assert not anchor or anchor in anchors, f"{path}#{anchor}"
