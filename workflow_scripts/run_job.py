"""Run one job of the workflow. Every rule calls this, and so can a user.

Usage: python run_job.py JOB LOG < ARGUMENTS

JOB is a module of jobs/, and ARGUMENTS is a JSON object with the keyword arguments of its `main`.
`snakemake --printshellcmds` prints each job's command.
"""

import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path


def import_installed_library() -> None:
    """Import the library that the wheel installs beside the workflow.

    Adding its directory to sys.path would expose the host's other packages to a conda environment.
    """
    spec = PathFinder.find_spec("novel_topology", [str(Path(__file__).resolve().parents[2])])
    if spec and spec.loader:
        sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[spec.name])


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    if not Path(__file__).with_name("novel_topology").is_dir():
        import_installed_library()
    from orchestration.runtime.runner import run_job

    job_name, log_path = sys.argv[1:]
    run_job(job_name, Path(log_path), sys.stdin.read())


if __name__ == "__main__":
    main()
