"""Interpreter discovery and .venv/ replacement, with fake interpreters, and check_system.py."""

import shutil
import subprocess

import pytest

import check_system
from support.workflow import ROOT

SUPPORTED_ABI = "cpython-314-x86_64-linux-gnu"
# It prints its ABI tag for the Makefile's probe, and copies itself into a new .venv/.
FAKE_PYTHON = """#!/bin/sh
case "$*" in
    *SOABI*) echo {abi} ;;
    *check_system*) exit {check_status} ;;
    "-m venv --clear .venv")
        rm -rf .venv; mkdir -p .venv/bin; cp "$0" .venv/bin/python; echo "$0" >>venv.log ;;
    "-m pip "*) echo "$*" >>pip.log ;;
    "-m snakemake "*) echo "snakemake on {abi}" ;;
esac
"""


def write_python(path, abi=SUPPORTED_ABI, check_status=0):
    """With `abi=None`, write a pyenv shim whose version is not selected."""
    path.parent.mkdir(parents=True, exist_ok=True)
    script = FAKE_PYTHON.format(abi=abi, check_status=check_status)
    path.write_text(script if abi else "#!/bin/sh\necho 'command not found' >&2; exit 127\n")
    path.chmod(0o755)
    return path


def run_make(clone, *arguments):
    environment = {"PATH": str(clone / "bin"), "HOME": str(clone / "home")}
    command = [shutil.which("make"), "run", *arguments]
    return subprocess.run(command, cwd=clone, env=environment, capture_output=True, text=True)


def read_log(clone, name):
    return (clone / f"{name}.log").read_text().splitlines()


@pytest.fixture
def clone(tmp_path):
    """A checkout whose PATH has Python 3.15, a failing shim and the Makefile's utilities."""
    clone = tmp_path / "a clone"
    write_python(clone / "bin/python3", "cpython-315-x86_64-linux-gnu")
    write_python(clone / "bin/python3.14", None)
    for name in ("cat", "cp", "grep", "ln", "mkdir", "rm", "touch"):
        (clone / "bin" / name).symlink_to(shutil.which(name))
    for name in ("Makefile", ".python-version", "requirements.txt"):
        shutil.copy(ROOT / name, clone)
    return clone


@pytest.mark.parametrize(
    "path",
    [
        "bin/python3.14",
        "bin/python3",
        "bin/python",
        "home/.pyenv/versions/3.14.8/bin/python3",
        "home/.local/share/uv/python/cpython-3.14.8-linux-x86_64-gnu/bin/python3",
    ],
)
def test_make_finds_the_supported_interpreter(clone, path):
    write_python(clone / "home/.pyenv/versions/3.14.0t/bin/python3", "cpython-314t-darwin")
    python = write_python(clone / path)
    assert f"snakemake on {SUPPORTED_ABI}" in run_make(clone).stdout
    assert read_log(clone, "venv") == [str(python)]


def test_make_with_python_variable_skips_discovery(clone):
    write_python(clone / "bin/python3.14")
    assert "PYTHON=python3 is not" in run_make(clone, "PYTHON=python3").stderr
    python = write_python(clone / "custom/python")
    assert run_make(clone, f"PYTHON={python}").returncode == 0
    assert read_log(clone, "venv") == [str(python)]


def test_make_without_interpreter_prints_one_line_and_keeps_the_venv(clone):
    old_python = write_python(clone / ".venv/bin/python", "cpython-311-x86_64-linux-gnu")
    process = run_make(clone)
    message, _make_error = process.stderr.splitlines()
    assert process.returncode != 0
    assert "pyenv install 3.14" in message
    assert old_python.exists()


def test_make_after_failed_system_check_creates_no_venv(clone):
    write_python(clone / "bin/python3.14", check_status=1)
    assert run_make(clone).returncode != 0
    assert not (clone / ".venv").exists()


@pytest.mark.parametrize("defect", ["other version", "dangling symlink", "missing stamp"])
def test_make_replaces_invalid_venv(clone, defect):
    write_python(clone / "bin/python3.14")
    run_make(clone)
    python = clone / ".venv/bin/python"
    match defect:
        case "other version":
            write_python(python, "cpython-311-x86_64-linux-gnu")
        case "dangling symlink":
            python.unlink()
            python.symlink_to(clone / "deleted")
        case "missing stamp":
            (clone / ".venv/installed-requirements.txt").unlink()
    assert f"snakemake on {SUPPORTED_ABI}" in run_make(clone).stdout
    assert len(read_log(clone, "venv")) == len(read_log(clone, "pip")) == 2
    assert (clone / ".venv/library/linked").exists()


def test_make_reuses_valid_venv_and_installs_new_pins(clone):
    write_python(clone / "bin/python3.14")
    run_make(clone)
    assert run_make(clone).stdout == f"snakemake on {SUPPORTED_ABI}\n"
    assert run_make(clone, "--what-if=requirements.txt").returncode == 0
    assert (len(read_log(clone, "venv")), len(read_log(clone, "pip"))) == (1, 2)


@pytest.mark.parametrize(
    ("system", "machine", "version", "is_supported"),
    [
        ("Linux", "x86_64", "2.28", True),
        ("Linux", "x86_64", "2.17", False),
        ("Linux", "x86_64", "", False),
        ("Linux", "aarch64", "2.36", False),
        ("Darwin", "arm64", "15.1.1", True),
        ("Darwin", "x86_64", "14", True),
        ("Darwin", "x86_64", "10.16", True),
        ("Darwin", "arm64", "13.6", False),
        ("Windows", "AMD64", "", False),
    ],
)
def test_is_supported_platform_requires_a_gudhi_wheel(
    monkeypatch, system, machine, version, is_supported
):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.machine", lambda: machine)
    monkeypatch.setattr("platform.mac_ver", lambda: (version,))
    monkeypatch.setattr("platform.libc_ver", lambda: ("glibc" if version else "", version))
    assert check_system.is_supported_platform() == is_supported


def test_check_system_reports_an_unsupported_platform(monkeypatch):
    monkeypatch.setattr(check_system, "is_supported_platform", lambda: False)
    with pytest.raises(SystemExit, match=r"GUDHI has no build.*glibc 2\.28"):
        check_system.check_system()


def test_check_system_reports_a_missing_compiler(monkeypatch):
    monkeypatch.setenv("CC", "missing-cc -O2")
    with pytest.raises(SystemExit, match=r"C compiler \(CC=missing-cc\)"):
        check_system.check_system()
