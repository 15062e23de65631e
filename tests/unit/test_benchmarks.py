"""No test runs a benchmark, so this checks that the names they import still exist."""

from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def test_benchmark_modules_import_and_every_part_resolves_to_a_function(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    for path in BENCHMARKS.glob("*.py"):
        assert Path(import_module(path.stem).__file__).samefile(path)

    parts = import_module("run").PARTS
    assert "release" in parts
    for part, function_name in parts.items():
        assert callable(resolve_name(function_name)), part
