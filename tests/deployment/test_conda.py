"""The declared dependencies, the conda environments, and a run from a git URL under conda."""

import ast
import base64
import hashlib
import io
import re
import shutil
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image

from orchestration.planning.digests import list_code_files
from support.deployment import (
    InstalledRunner,
    get_expected_results,
    install_packages,
    list_differing_files,
    make_story_runner,
    read_pins,
    read_rule_bodies,
    run_command,
)
from support.requirements import require
from support.workflow import ROOT, copy_workflow

SCRIPTS = ROOT / "workflow_scripts"
PINS = read_pins("requirements.txt") | read_pins("requirements-tagger.txt")
# An embedded image's id is a digest of its compressed bytes.
EMBEDDED_PNG = re.compile(rb'base64,([^"]+)"(?: id="[^"]+")?')


def read_environment_pins(name):
    environment = yaml.safe_load((ROOT / f"envs/{name}.yaml").read_bytes())
    assert environment["channels"] == ["conda-forge"]
    *conda_pins, pip_section = environment["dependencies"]
    lines = conda_pins + pip_section["pip"]
    pins = dict(re.fullmatch(r"([\w.-]+)==?([\w.]+)", line).groups() for line in lines)
    del pins["python"], pins["pip"]
    return pins


def find_imported_distributions(paths):
    """Return the third-party distributions that these files import, even inside a function."""
    modules = set()
    for path in paths:
        if path.suffix != ".py":
            continue
        source = path.read_text(encoding="utf-8")
        modules.update(re.findall(r'import_module\(f?"(\w+)', source))
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    modules -= {*sys.stdlib_module_names, *(path.stem for path in SCRIPTS.iterdir())}
    distributions = packages_distributions()
    return {canonicalize_name(distributions[module][0]) for module in modules}


def list_job_files(environment_name):
    """List the modules of jobs/ whose rules use this conda environment."""
    paths = []
    for body in read_rule_bodies().values():
        if "shell:" in body:
            (rule_environment,) = re.findall(r"envs/(\w+)\.yaml", body)
            (job_name,) = re.findall(r'\*\*\w+_params\(\s*"(\w+)"', body)
            if rule_environment == environment_name:
                paths.append(SCRIPTS / "jobs" / f"{job_name}.py")
    return paths


def hash_png_pixels(content):
    """Replace each PNG in a file with a digest of its pixels, since zlib builds differ."""
    if content.startswith(b"\x89PNG"):
        return hashlib.sha256(Image.open(io.BytesIO(content)).tobytes()).digest()
    return EMBEDDED_PNG.sub(lambda match: hash_png_pixels(base64.b64decode(match[1])), content)


def create_git_repository(directory):
    copy_workflow(directory)
    for name in ("pyproject.toml", "LICENSE"):
        shutil.copy(ROOT / name, directory)
    git = ["git", "-C", directory, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], ["commit", "--message=All"]):
        run_command(*git, *arguments)
    return directory


def test_pyproject_declares_exactly_the_imports_and_allows_the_pins():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    requirements = map(Requirement, project["dependencies"])
    specifiers = {requirement.name: requirement.specifier for requirement in requirements}
    assert set(specifiers) == find_imported_distributions(SCRIPTS.rglob("*.py"))
    assert [name for name, specifier in specifiers.items() if PINS[name] not in specifier] == []


def test_every_job_has_a_rule_with_a_conda_environment():
    expected = set(SCRIPTS.glob("jobs/[!_]*.py"))
    assert {*list_job_files("analysis"), *list_job_files("ner")} == expected


@pytest.mark.parametrize("name", ["analysis", "ner"])
def test_environment_pins_every_import_of_its_jobs(name):
    code_files = list_code_files(SCRIPTS / "run_job.py", *list_job_files(name))
    required = find_imported_distributions(code_files)
    if name == "analysis":
        # A Book can tag itself, but one that a job reads from its tables never does.
        tagging_files = list_code_files(SCRIPTS / "novel_topology/ner/tagging.py")
        required -= find_imported_distributions(tagging_files) - {"numpy"}
    pins = read_environment_pins(name)
    assert required - set(pins) == set()
    assert pins.items() <= PINS.items()


@pytest.mark.slow
def test_conda_run_from_git_url_with_only_snakemake_matches_local_results(
    tmp_path, tmp_path_factory, monkeypatch
):
    require(shutil.which("conda"), "conda is not installed")
    # Most of what pip installs is never imported.
    monkeypatch.setenv("PIP_COMPILE", "false")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    repository = create_git_repository(tmp_path / "repository")
    host = tmp_path / "host"
    install_packages(host, "snakemake")
    bin_directory = install_packages(host, "--no-deps", f"git+{repository.as_uri()}")
    (site_packages,) = host.glob("lib/*/site-packages")
    assert not (site_packages / "numpy").exists()

    runner = make_story_runner(tmp_path / "under conda", InstalledRunner, root=bin_directory)
    output = runner.run("--sdm=conda")
    assert output.count("Creating conda environment") == 2
    actual = runner.read_published_files()
    expected = get_expected_results(tmp_path_factory)
    assert actual.keys() == expected.keys()
    for name in list_differing_files(actual, expected):
        assert hash_png_pixels(actual[name]) == hash_png_pixels(expected[name]), name
