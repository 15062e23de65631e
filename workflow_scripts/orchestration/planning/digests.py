"""Digests of values, and of the code that a job imports."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import novel_topology

SCRIPTS = Path(__file__).resolve().parents[2]
LIBRARY = Path(novel_topology.__file__).resolve().parent


def compute_digest(value: object) -> str:
    """Return 12 hexadecimal digits that identify `repr(value)`."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


@cache
def compute_code_digest(job_name: str) -> str:
    """Return the digest of a module of jobs/, and of every project file that it imports."""
    paths = list_code_files(SCRIPTS / "jobs" / f"{job_name}.py")
    return compute_digest([_hash_file(path) for path in paths])


def list_code_files(*entry_points: Path) -> list[Path]:
    """List these files, and every project file that they import directly or indirectly."""
    visited: set[Path] = set()
    pending = list(entry_points)
    while pending:
        path = pending.pop()
        if path not in visited:
            visited.add(path)
            pending += _list_dependencies(path)
    return sorted(visited)


@cache
def _hash_file(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


@cache
def _list_dependencies(path: Path) -> list[Path]:
    if path.suffix != ".py":
        return []
    source = path.read_text(encoding="utf-8")
    candidates: list[Path] = []
    # A module may read the templates beside it, and a registry imports its siblings by name.
    if "templates" in source:
        candidates += path.parent.glob("templates/*")
    if "import_module(" in source and "__package__" in source:
        candidates += path.parent.glob("*.py")
    for stem in _iter_imports(ast.parse(source), path):
        candidates += [stem.with_suffix(".py"), stem / "__init__.py"]
    return [candidate for candidate in candidates if candidate.is_file()]


def _iter_imports(node: Any, path: Path) -> Iterator[Path]:
    """Yield the path, without a suffix, that each imported module and its packages would have."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        package = getattr(node, "module", None) or ""
        level = getattr(node, "level", 0)
        for alias in node.names:
            parts = f"{package}.{alias.name}".strip(".").split(".")
            root = LIBRARY.parent if parts[0] == LIBRARY.name else SCRIPTS
            if level:
                root = path.parents[level - 1]
            yield from (root.joinpath(*parts[:stop]) for stop in range(1, len(parts) + 1))
            yield from _resolve_lazy_export(root.joinpath(*parts[:-1]), parts[-1])
    # Only statements can import, and they are a small part of the tree.
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        for child in getattr(node, field, ()):
            yield from _iter_imports(child, path)


def _resolve_lazy_export(package: Path, name: str) -> Iterator[Path]:
    """Yield the module from which a package's stub imports `name`, if it does."""
    stub = package / "__init__.pyi"
    for node in _parse_stub(stub):
        if isinstance(node, ast.ImportFrom) and any(alias.name == name for alias in node.names):
            yield package.joinpath(*(node.module or name).split("."))


@cache
def _parse_stub(path: Path) -> list[ast.stmt]:
    return ast.parse(path.read_bytes()).body if path.is_file() else []
