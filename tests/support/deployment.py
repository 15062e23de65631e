"""The small study that every deployment must reproduce, and runners for those deployments."""

import fcntl
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from support.mentions import write_corpus
from support.workflow import QUICK_SETTINGS, ROOT, STORIES, WorkflowRunner

# Together, these two methods use every rule of the default target.
METHODS = ["paper", "hybrid"]
IMPORTING_SNAKEFILE = """\
module topology:
    snakefile: {snakefile!r}
    config: {config!r}
    {prefix_directive}

use rule * from topology as topology_*

rule copy_comparison:
    input: rules.topology_compare_methods.output.comparison
    output: "copy.tsv"
    shell: "cp {{input:q}} {{output}}"
"""


class InstalledRunner(WorkflowRunner):
    """Runs the `novel-topology` command of the bin/ directory `root`."""

    def build_command(self, *arguments):
        (self.directory / "config.yaml").write_text(json.dumps(self.settings))
        return [Path(self.root, "novel-topology"), "run", "--cores=2", *arguments]


class ModuleRunner(WorkflowRunner):
    """Runs another workflow, which imports this one as a module and copies one of its tables."""

    prefix = "first study"

    def build_command(self, *arguments):
        snakefile = IMPORTING_SNAKEFILE.format(
            snakefile=str(ROOT / "Snakefile"),
            config=self.settings,
            prefix_directive=f"prefix: {self.prefix!r}" if self.prefix else "",
        )
        (self.directory / "Snakefile").write_text(snakefile)
        self.results = self.directory / self.prefix / "results"
        return [sys.executable, "-m", "snakemake", "--cores=2", *arguments]


def build_once(tmp_path_factory, name, build):
    """Return a directory that `build` fills once for all of pytest's workers."""
    base_directory = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        base_directory = base_directory.parent
    directory = base_directory / name
    with directory.with_suffix(".lock").open("a+") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not os.fstat(lock.fileno()).st_size:
            build(directory)
            lock.write("built")
    return directory


def make_story_runner(directory, runner_class=WorkflowRunner, **options):
    """Return a runner for a copy of the test stories."""
    shutil.copytree(STORIES, directory / "books", dirs_exist_ok=True)
    return runner_class(directory, corpus="books", methods=METHODS, **QUICK_SETTINGS, **options)


def make_mixed_runner(directory, runner_class=WorkflowRunner):
    """Return a runner for six mention tables and one story, which needs only one NER job."""
    write_corpus(directory / "books", [3, 3])
    shutil.copy(STORIES / "Harbour/Salt and Tar.txt", directory / "books/Author 0")
    return runner_class(directory, corpus="books", methods=["counts"], **QUICK_SETTINGS)


def get_expected_results(tmp_path_factory):
    """Return the published files of an uninterrupted local run of `make_story_runner`."""
    directory = build_once(tmp_path_factory, "local", lambda path: make_story_runner(path).run())
    return WorkflowRunner(directory).read_published_files()


def list_differing_files(actual, expected):
    """List the keys that are missing from either mapping, or whose contents differ."""
    return sorted(name for name in actual | expected if actual.get(name) != expected.get(name))


def inject_job_fault(runner, monkeypatch, fault, rule, substring=""):
    """Fail the next job of `rule` whose JSON arguments contain `substring`.

    `fault` is "kill", "disk_full" or "missing:MODULE".
    """
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests/support/fault_injection"))
    request = {"fault": fault, "rule": rule, "substring": substring}
    (runner.directory / "fault.json").write_text(json.dumps(request))


def inject_job_kill(runner, monkeypatch, rule, substring=""):
    """Send SIGKILL to the next matching job, as the kernel does when memory runs out."""
    inject_job_fault(runner, monkeypatch, "kill", rule, substring)


def run_command(*command, **options):
    """Assert that a command succeeds, and return its standard output."""
    process = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert process.returncode == 0, process.stdout[-3000:] + process.stderr[-3000:]
    return process.stdout


def read_pins(file_name):
    """Return each package's version in a requirements file."""
    return dict(re.findall(r"^([\w.-]+)==(\S+)", (ROOT / file_name).read_text(), re.M))


def install_packages(environment, *packages):
    """Install into a new virtual environment, at the pinned versions, and return its bin/."""
    run_command(sys.executable, "-m", "venv", "--without-pip", environment)
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin/python"]
    options = ["--no-compile", "--constraint", ROOT / "requirements.txt"]
    run_command(*pip, "install", *options, *packages)
    return environment / "bin"


def link_interpreter(environment):
    """Make `environment` a symlink to the running environment, and return its interpreter."""
    environment.symlink_to(sys.prefix)
    return environment / "bin/python"


def read_rule_bodies():
    """Return the source of each rule in rules/, by its name."""
    source = "".join(path.read_text() for path in (ROOT / "rules").glob("*.smk"))
    return dict(re.findall(r"^rule (\w+):\n((?: .*\n)*)", source, re.M))
