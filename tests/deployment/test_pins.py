"""The declared versions agree, and the pins resolve on every supported platform."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from check_system import MIN_GLIBC, MIN_MACOS
from novel_topology.ner.installation import DOWNLOAD_MEGABYTES, PINS_FILE
from support.deployment import read_pins, run_command
from support.workflow import ROOT

PYTHON_VERSION = (ROOT / ".python-version").read_text().strip()
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
SPECIFIERS = {item.name: item.specifier for item in map(Requirement, PROJECT["dependencies"])}
PLATFORMS = {
    "Linux": "x86_64-manylinux_{}_{}".format(*MIN_GLIBC),
    "Darwin": "aarch64-apple-darwin",
    "Intel Mac": "x86_64-apple-darwin",
}
PURE_PYTHON_SDISTS = {"connection-pool", "docopt", "langdetect", "pptree", "sqlitedict"}


def test_python_version_is_consistent():
    versions = (f"3.{minor}" for minor in range(6, 20))
    assert list(SpecifierSet(PROJECT["requires-python"]).filter(versions)) == [PYTHON_VERSION]
    for path in ROOT.glob("envs/*.yaml"):
        assert f"python={PYTHON_VERSION}" in yaml.safe_load(path.read_text())["dependencies"]


def test_project_version_is_consistent():
    assert yaml.safe_load((ROOT / "CITATION.cff").read_text())["version"] == PROJECT["version"]
    assert re.search("^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.M)[1] == PROJECT["version"]


def test_lower_bounds_are_the_pinned_minor_versions():
    pins = read_pins("requirements.txt") | read_pins(PINS_FILE)
    for name, specifiers in SPECIFIERS.items():
        (lower_bound,) = (item.version for item in specifiers if item.operator == ">=")
        assert Version(lower_bound).release[:2] == Version(pins[name]).release[:2], name


def test_snakemake_range_is_consistent():
    ranges = re.findall(r'SNAKEMAKE_RANGE = "(.*)"', (ROOT / "Snakefile").read_text())
    docs = "".join(path.read_text() for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    documented_ranges = re.findall(r"snakemake([<>=][<>=\d.,]+)", docs)
    assert ranges and documented_ranges
    assert set(map(SpecifierSet, ranges + documented_ranges)) == {SPECIFIERS["snakemake"]}


@pytest.mark.parametrize(
    ("patch", "expected"),
    [
        ("snakemake.__version__ = '9.26.9'", "pip install 'snakemake>="),
        ("snakemake.__version__ = '9.28.0'", "pip install 'snakemake>="),
        ("snakemake.__version__ = '10.0.0'", "pip install 'snakemake>="),
        ("sys.version_info = (3, 13, 0)", f"on Python {PYTHON_VERSION}"),
    ],
)
def test_snakefile_rejects_unsupported_versions(tmp_path, patch, expected):
    (tmp_path / "Snakefile").write_text(
        f"import snakemake, sys\n{patch}\ninclude: {str(ROOT / 'Snakefile')!r}\n"
    )
    command = [sys.executable, "-m", "snakemake", "--dry-run"]
    process = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert process.returncode != 0
    assert expected in process.stderr


def resolve_packages(platform, *requirements):
    """Return the locked packages by name, using only the index's metadata."""
    command = [Path(sys.executable).with_name("uv"), "pip", "compile", "requirements.txt", "-"]
    command += ["--python-platform", PLATFORMS[platform]]
    command += ["--python", sys.executable, "--no-python-downloads", "--system-certs"]
    lock = run_command(*command, "--format=pylock.toml", cwd=ROOT, input="\n".join(requirements))
    return {package["name"]: package for package in tomllib.loads(lock)["packages"]}


def sum_megabytes(packages):
    files = (package.get("wheels") or [package["sdist"]] for package in packages)
    return sum(max(file["size"] for file in choice) for choice in files) / 1e6


@pytest.mark.slow
@pytest.mark.xdist_group("pins")
@pytest.mark.parametrize("platform", PLATFORMS)
def test_pins_resolve_with_the_announced_download_size(platform, monkeypatch):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "{}.{}".format(*MIN_MACOS))
    base = resolve_packages(platform)
    assert {name: package["version"] for name, package in base.items()} == read_pins(
        "requirements.txt"
    )
    announced = int(re.search(r"up to (\d+) MB", (ROOT / "Makefile").read_text())[1])
    assert sum_megabytes(base.values()) < announced < 400

    everything = base
    if platform in DOWNLOAD_MEGABYTES:
        everything = resolve_packages(platform, "flair")
        tagger = {name: package for name, package in everything.items() if name not in base}
        assert {name: package["version"] for name, package in tagger.items()}.items() <= read_pins(
            PINS_FILE
        ).items()
        assert 0.85 < sum_megabytes(tagger.values()) / DOWNLOAD_MEGABYTES[platform] <= 1
    sdists = {name for name, package in everything.items() if "wheels" not in package}
    assert sdists - PURE_PYTHON_SDISTS == {"immutables"}
