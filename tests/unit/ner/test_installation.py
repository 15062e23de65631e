"""On-demand installation of the tagger, with real pip and a fake Flair. See also .ci/run."""

import os
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pip
import pytest

from novel_topology.errors import InputError
from novel_topology.ner import installation
from support.deployment import run_command
from support.workflow import ROOT

SCRIPT = (
    "from novel_topology.ner.installation import require_tagger; require_tagger();"
    "import flair; print(flair.version)"
)


class Clone:
    """A clone of the repository, with the .venv that `make run` creates."""

    def __init__(self, directory):
        self.venv = directory / ".venv"
        self.pins = directory / installation.PINS_FILE
        run_command(sys.executable, "-m", "venv", "--without-pip", self.venv)
        (self.site_packages,) = self.venv.glob("lib/*/site-packages")
        (self.site_packages / "pip").symlink_to(Path(pip.__file__).parent)
        (self.venv / "library").mkdir()
        (self.venv / "library/linked").touch()
        (directory / "requirements.txt").write_text(f"--constraint {self.pins.name}\n")
        self.pins.write_text("flair==1\n")

    def start_script(self, **pip_settings):
        """Start `SCRIPT`. Without `pip_settings`, pip uses only the local wheels."""
        env = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
        env |= {"PIP_CONFIG_FILE": os.devnull, "PYTHONPATH": str(ROOT / "workflow_scripts")}
        env |= pip_settings or {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "wheels"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([self.venv / "bin/python", "-c", SCRIPT], env=env, **pipes)


def write_fake_wheel(directory, version):
    dist_info = f"flair-{version}.dist-info"
    with zipfile.ZipFile(directory / f"flair-{version}-py3-none-any.whl", "w") as wheel:
        # The sizes differ, so that Python does not reuse another version's bytecode.
        wheel.writestr("flair.py", f"version = {version}{' ' * version}")
        wheel.writestr(
            f"{dist_info}/METADATA", f"Metadata-Version: 2.1\nName: flair\nVersion: {version}\n"
        )
        wheel.writestr(f"{dist_info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{dist_info}/RECORD", "")


@pytest.fixture
def clone(tmp_path):
    directory = tmp_path / "a clone"
    (directory / "wheels").mkdir(parents=True)
    for version in (1, 2):
        write_fake_wheel(directory / "wheels", version)
    return Clone(directory)


def test_concurrent_processes_install_once_until_the_pins_change(clone):
    processes = [clone.start_script() for _ in range(3)]
    outputs = [process.communicate() for process in processes]
    assert [stdout for stdout, _ in outputs] == ["1\n"] * 3
    assert "".join(stderr for _, stderr in outputs).count(" GB.") == 1
    assert clone.start_script().communicate() == ("1\n", "")
    clone.pins.write_text("flair==2\n")
    assert clone.start_script().communicate()[0] == "2\n"


def test_partially_installed_package_is_reinstalled(clone):
    with zipfile.ZipFile(clone.venv.parent / "wheels/flair-1-py3-none-any.whl") as wheel:
        wheel.extractall(clone.site_packages, [name for name in wheel.namelist() if "/" in name])
    assert clone.start_script().communicate()[0] == "1\n"


def test_unreachable_index_gives_the_remedy_and_a_retry_succeeds(clone):
    # A port that is bound but not listening refuses connections.
    with socket.socket() as bound_socket:
        bound_socket.bind(("127.0.0.1", 0))
        index_url = f"http://127.0.0.1:{bound_socket.getsockname()[1]}"
        _, stderr = clone.start_script(PIP_INDEX_URL=index_url, PIP_RETRIES="0").communicate()
    assert "Check the network" in stderr
    assert "make tagger" in stderr
    assert clone.start_script().communicate()[0] == "1\n"


def test_unmanaged_environment_is_not_modified(clone):
    (clone.venv / "library/linked").unlink()
    files_before = set(clone.venv.rglob("*"))
    assert "-m pip install 'flair" in clone.start_script().communicate()[1]
    assert set(clone.venv.rglob("*")) == files_before


def test_intel_mac_raises_with_the_alternatives(clone, monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(clone.venv))
    monkeypatch.setattr(installation.platform, "system", lambda: "Darwin")
    monkeypatch.setattr(installation.platform, "machine", lambda: "x86_64")
    with pytest.raises(InputError, match=r"Intel Macs.*delta"):
        installation.require_tagger()
