"""The wheel, and the workflow as a module. test_conda.py installs from a git URL."""

import shutil
import subprocess
import sys

import pytest

from support.deployment import (
    InstalledRunner,
    ModuleRunner,
    get_expected_results,
    install_packages,
    list_differing_files,
    make_mixed_runner,
    make_story_runner,
    run_command,
)
from support.workflow import (
    QUICK_SETTINGS,
    ROOT,
    STORIES,
    WorkflowRunner,
    copy_workflow,
    parse_jobs,
)

USE_LIBRARY = """
import novel_topology
print(novel_topology.__file__)
print(len(novel_topology.read_corpus("novelists")))
"""


def assert_clone_uses_its_own_library(directory, python):
    """Edit a clone's library, and assert that a job under `python` runs the edit."""
    runner = WorkflowRunner(directory, copy_workflow(directory), corpus=str(STORIES))
    with (directory / "workflow_scripts/novel_topology/__init__.py").open("a") as module:
        module.write("import sys\nif 'clean_text' in sys.argv: open('imported', 'w').close()\n")
    _, *arguments = runner.build_command("results/words/salt-and-tar.tsv")
    run_command(python, *arguments, cwd=directory)
    assert (directory / "imported").exists()


@pytest.mark.slow
def test_wheel_in_new_environment_matches_local_results(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    run_command(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    environment = tmp_path / "new environment"
    bin_directory = install_packages(environment, *tmp_path.glob("*.whl"))
    program = bin_directory / "novel-topology"
    python = bin_directory / "python"
    assert run_command(program, "defaults") == (ROOT / "config.yaml").read_text()
    assert run_command(program, "snakefile").startswith(str(environment))

    library_path, novel_count = run_command(python, "-c", USE_LIBRARY, cwd=tmp_path).splitlines()
    assert library_path.startswith(str(environment))
    assert novel_count == "74"

    study_directory = tmp_path / "my study"
    run_command(program, "init", study_directory)
    process = subprocess.run([program, "run"], cwd=study_directory, capture_output=True, text=True)
    assert "books: holds no books" in process.stderr

    runner = make_story_runner(study_directory, InstalledRunner, root=bin_directory)
    assert "Group job" in runner.run("--profile=profiles/slurm", "--dry-run")
    runner.run()
    expected = get_expected_results(tmp_path_factory)
    assert list_differing_files(runner.read_published_files(), expected) == []
    assert parse_jobs(runner.run("results/comparison.tsv")) == []

    assert_clone_uses_its_own_library(tmp_path / "clone", python)


@pytest.mark.slow
def test_module_with_prefix_writes_under_it_and_reruns_only_a_new_book(tmp_path):
    runner = make_mixed_runner(tmp_path, ModuleRunner)
    runner.run("topology_all", "copy_comparison")
    assert "Salt and Tar" in (runner.results / "report.html").read_text()
    assert not (tmp_path / "results").exists()
    assert parse_jobs(runner.run("topology_all", "copy_comparison")) == []

    shutil.copy(STORIES / "Harbour/The Night Ferry.txt", tmp_path / "books/Author 1")
    jobs = parse_jobs(runner.run("copy_comparison"))
    assert [(rule, wildcards) for rule, wildcards in jobs if "novel=" in wildcards] == [
        ("topology_admit", "novel=the-night-ferry"),
        ("topology_clean_text", "novel=the-night-ferry"),
        ("topology_tag_mentions", "novel=the-night-ferry"),
    ]


@pytest.mark.slow
def test_module_without_prefix_provides_outputs_to_importing_rule(tmp_path):
    runner = ModuleRunner(tmp_path, corpus=str(STORIES), methods=["delta"], **QUICK_SETTINGS)
    runner.prefix = ""
    runner.run("copy_comparison")
    assert (tmp_path / "copy.tsv").read_bytes() == (runner.results / "comparison.tsv").read_bytes()
    assert parse_jobs(runner.run("copy_comparison")) == []
