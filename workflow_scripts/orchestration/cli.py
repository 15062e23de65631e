"""The `novel-topology` command."""

import argparse
import os
import shlex
import sys
from pathlib import Path

_WORKFLOW_DIRECTORY = Path(__file__).resolve().parents[2]
_SNAKEFILE = _WORKFLOW_DIRECTORY / "Snakefile"
# Both paths are relative to a study's directory, and also to the workflow's.
_CONFIG_PATH = Path("config.yaml")
_SLURM_PROFILE_PATH = Path("profiles/slurm/config.yaml")
# With one of these options, a profile or an executor decides the number of cores.
_EXECUTOR_OPTIONS = ("--profile", "--workflow-profile", "--executor", "-e", "--jobs", "-j")
_CONFIG_TEMPLATE = """\
# This study's settings. The rest keep their defaults, which `novel-topology defaults` prints.

corpus: books  # a directory of Author/Title.txt, a table, or novelists for the paper's 74 books
unknown: []  # books to attribute: files or directories
"""


def create_study(directory: Path) -> None:
    """Write config.yaml, books/ and the Slurm profile, without overwriting any file."""
    config_path = directory / _CONFIG_PATH
    if config_path.exists():
        sys.exit(f"{config_path} exists, so nothing was changed. Choose another directory.")
    books_directory = directory / "books"
    books_directory.mkdir(parents=True, exist_ok=True)
    profile_path = directory / _SLURM_PROFILE_PATH
    if not profile_path.exists():
        profile_path.parent.mkdir(parents=True, exist_ok=True)
        profile_path.write_bytes((_WORKFLOW_DIRECTORY / _SLURM_PROFILE_PATH).read_bytes())
    with config_path.open("x", encoding="utf-8") as stream:
        stream.write(_CONFIG_TEMPLATE)
    print(f"Put the books in {books_directory}, as Author/Title.txt. Then:")
    print(f"  cd {shlex.quote(str(directory))} && novel-topology run")


def run_study(arguments: list[str]) -> None:
    """Replace this process with Snakemake, for the study in the working directory."""
    if not _CONFIG_PATH.is_file():
        sys.exit(
            f"{Path.cwd()} has no {_CONFIG_PATH}. "
            "Change to a study's directory, or create one with `novel-topology init DIRECTORY`."
        )
    # --configfile takes a list, so it goes first, where it cannot consume the user's targets.
    options = ["--configfile", str(_CONFIG_PATH), "--snakefile", str(_SNAKEFILE)]
    # A later --cores overrides this one, but a profile's value would not.
    has_executor_option = any(argument.startswith(_EXECUTOR_OPTIONS) for argument in arguments)
    if not (has_executor_option or os.getenv("SNAKEMAKE_PROFILE")):
        options.append("--cores=all")
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *options, *arguments])


def main() -> None:
    """Run the subcommand in `sys.argv`."""
    # argparse would reject Snakemake's options, and intercept --help.
    if sys.argv[1:2] == ["run"]:
        run_study(sys.argv[2:])
        return
    arguments = _build_parser().parse_args()
    match arguments.command:
        case "init":
            try:
                create_study(arguments.directory)
            except OSError as error:
                sys.exit(
                    f"Cannot write {error.filename}: {error.strerror}. Choose another directory."
                )
        case "defaults":
            print((_WORKFLOW_DIRECTORY / _CONFIG_PATH).read_text(encoding="utf-8"), end="")
        case "snakefile":
            print(_SNAKEFILE)


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="novel-topology",
        description="Attribute novels to authors from the shape of their casts.",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    init_parser = commands.add_parser("init", help="create a study in a directory")
    init_parser.add_argument("directory", type=Path)
    commands.add_parser("run", help="run this directory's study; other arguments go to Snakemake")
    commands.add_parser("defaults", help="print every setting with its default")
    commands.add_parser("snakefile", help="print the Snakefile's path, to import it as a module")
    return parser
