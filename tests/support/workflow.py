"""Run the real workflow in a temporary directory."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from novel_topology.io.tables import read_records

ROOT = Path(__file__).parents[2]
STORIES = ROOT / "tests/stories"
LOGS = ".snakemake/log/*.log"
JOB = r"^(?:local)?rule (\w+):\n((?: {4}.*\n)*)"
QUICK_SETTINGS = {
    "cv": {"iterations": 5, "all_author_iterations": 2},
    "statistics": {"permutations": 19},
}


def copy_workflow(target):
    """Return a copy of the workflow that a test may edit."""
    ignore = shutil.ignore_patterns("__pycache__")
    for name in ("rules", "workflow_scripts", "envs", "profiles", "resources"):
        shutil.copytree(ROOT / name, target / name, symlinks=True, ignore=ignore)
    for name in ("Snakefile", "config.yaml"):
        shutil.copy(ROOT / name, target)
    return target


class WorkflowRunner:
    """Runs the Snakefile of `root` in `directory`, with `settings` as its configuration."""

    def __init__(self, directory, root=ROOT, **settings):
        self.directory = directory
        self.root = root
        self.results = directory / "results"
        self.settings = settings
        directory.mkdir(parents=True, exist_ok=True)

    def build_command(self, *arguments):
        (self.directory / "study.json").write_text(json.dumps(self.settings))
        return [
            *(sys.executable, "-m", "snakemake", "--snakefile", str(self.root / "Snakefile")),
            *("--configfile", "study.json", "--cores=2", *map(str, arguments)),
        ]

    def run(self, *arguments, expect_failure=False):
        """Return what Snakemake printed, followed by the list of jobs from its log."""
        earlier_logs = set(self.directory.glob(LOGS))
        command = self.build_command(*arguments)
        process = subprocess.run(command, cwd=self.directory, capture_output=True, text=True)
        self.printed = process.stderr + process.stdout
        self.log = "".join(log.read_text() for log in set(self.directory.glob(LOGS)) - earlier_logs)
        assert bool(process.returncode) == expect_failure, self.log[-4000:] + self.printed[-4000:]
        assert "Traceback" not in self.log + self.printed, self.log[-6000:] + self.printed[-6000:]
        if parse_jobs(self.printed):
            return self.printed
        job_entries = re.finditer(rf"{JOB}|^total +\d+\n", self.log, re.M)
        return "".join([self.printed, "\n", *(entry[0] for entry in job_entries)])

    def read_table(self, name):
        return read_records(self.results / name)

    def read_published_files(self):
        """Return the bytes of the results that users read, by path."""
        patterns = ["*.tsv", "*.html", "figures/*", "verdicts/*"]
        patterns += [f"{row['method']}/*.tsv*" for row in self.read_table("comparison.tsv")]
        patterns += [f"mentions/{row['novel']}.tsv" for row in self.read_table("novels.tsv")]
        paths = (path for pattern in patterns for path in self.results.glob(pattern))
        return {str(path.relative_to(self.results)): path.read_bytes() for path in paths}


def parse_jobs(output):
    """Return the jobs of a run as sorted pairs of rule and wildcards."""
    jobs = []
    for rule, details in re.findall(JOB, output, re.M):
        wildcards = re.search(r"wildcards: (.*)", details)
        jobs.append((rule, wildcards[1] if wildcards else ""))
    return sorted(jobs)
