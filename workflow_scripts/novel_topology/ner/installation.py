"""Install Flair and PyTorch when a book is first tagged, since they are most of the download.

Only the environment that `make` built is modified. In any other, an error gives the command.
"""

import importlib
import platform
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import IO

from novel_topology.errors import InputError

type Announcer = Callable[[str], object]

PINS_FILE = "requirements-tagger.txt"
# By operating system. tests/deployment/test_pins.py checks these against the sizes of the wheels.
DOWNLOAD_MEGABYTES = {"Linux": 3200, "Darwin": 180}
_print_to_stderr = partial(print, file=sys.stderr, flush=True)


def require_tagger(announce: Announcer = _print_to_stderr) -> None:
    """Install Flair if it is missing or its pins have changed, or else raise `InputError`.

    `announce` receives a message before an installation, and before waiting for another process's.
    """
    venv = Path(sys.prefix)
    pins = venv.parent / PINS_FILE
    installed_pins = venv / f"installed-{PINS_FILE}"
    is_managed = (venv / "library/linked").exists() and pins.is_file()

    def is_installed() -> bool:
        if not is_managed:
            return bool(find_spec("flair"))
        return installed_pins.exists() and installed_pins.read_bytes() == pins.read_bytes()

    if is_installed():
        return
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
        raise InputError(
            "A book must be tagged, and PyTorch has no build for Intel Macs. Use "
            "--config methods=[delta], which tags nothing, or tag the books on another machine "
            "and use their mention tables. On Apple silicon, use a Python built for arm64."
        )
    if not is_managed:
        raise InputError(
            f"A book must be tagged, and the environment {venv} lacks Flair. Install it with:\n"
            f"  {shlex.quote(sys.executable)} -m pip install 'flair==0.15.1' 'transformers<5'\n"
            f"That downloads {_format_download_size()}. Snakemake can also install it, with "
            "--sdm conda."
        )
    try:
        with (venv / "tagger.log").open("a+", encoding="utf-8", errors="replace") as log:
            _acquire_lock(log, announce)
            if not is_installed():
                installed_pins.unlink(missing_ok=True)
                _remove_partial_packages()
                _run_pip(venv, log, announce)
                shutil.copyfile(pins, installed_pins)
    except OSError as error:
        raise InputError(
            f"The tagger cannot be installed in {venv}: {error.strerror}. "
            f"Fix that error, and run `make tagger` in {venv.parent}."
        ) from error
    importlib.invalidate_caches()


def _format_download_size() -> str:
    megabytes = DOWNLOAD_MEGABYTES.get(platform.system(), max(DOWNLOAD_MEGABYTES.values()))
    return f"up to {megabytes / 1000:.1f} GB"


def _acquire_lock(file: IO[str], announce: Announcer) -> None:
    """Lock `file`. The system releases the lock when the process exits, even if it is killed."""
    import fcntl  # Windows lacks this module, and never has a managed environment.

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        announce("Another process is installing the tagger. Waiting for it.")
        fcntl.flock(file, fcntl.LOCK_EX)


def _remove_partial_packages() -> None:
    """pip writes INSTALLER last, and would treat a package without it as completely installed."""
    for dist_info in Path(sysconfig.get_path("purelib")).glob("*.dist-info"):
        if not (dist_info / "INSTALLER").exists():
            shutil.rmtree(dist_info)


def _run_pip(venv: Path, log: IO[str], announce: Announcer) -> None:
    announce(
        f"Installing the tagger (Flair and PyTorch) in {venv}. This happens once, and downloads "
        f"{_format_download_size()}. Its progress is in {log.name}."
    )
    log.truncate(0)
    command = [sys.executable, "-m", "pip", "install", "--use-pep517", "--no-input", "flair"]
    command += ["--constraint", "requirements.txt"]
    # pip inherits the locked file, and so holds the lock even if this process is killed.
    if subprocess.call(command, cwd=venv.parent, stdout=log, stderr=log):
        log.seek(0)
        raise InputError(
            f"The tagger could not be installed: {_diagnose_pip_failure(log.read())}, and run the "
            f"same command again.\nTo install it ahead of time, run `make tagger` in "
            f"{venv.parent}. The full output of pip is in {log.name}."
        )


def _diagnose_pip_failure(output: str) -> str:
    """Return the cause and the remedy."""
    if "No space left" in output or "quota exceeded" in output:
        return "the disk is full. Free 10 GB, also in the directory for temporary files (TMPDIR)"
    # If it finds no version of a pinned package, pip reports a conflict.
    if re.search("connection broken|timed out|versions: none|ResolutionImpossible", output):
        return "its packages cannot be reached. Check the network and pip's settings"
    errors = [line for line in output.splitlines() if line.startswith("ERROR")]
    detail = f" ({errors[0]})" if errors else ""
    return f"pip failed{detail}. Fix that error"


if __name__ == "__main__":
    try:
        require_tagger()
    except InputError as error:
        sys.exit(str(error))
