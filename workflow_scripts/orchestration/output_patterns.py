"""The paths that the rules can write under any settings, derived from their outputs and logs."""

import fnmatch
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from snakemake.io import (
    apply_wildcards,
    expand,
    get_wildcard_names,
    is_callable,
    regex_from_filepattern,
    update_wildcard_constraints,
)

from novel_topology.errors import InputError
from novel_topology.methods import METHODS
from novel_topology.report.contents import list_figure_names
from orchestration.output_manifest import format_path_list, split_results_path

_ALL_FIGURES = list_figure_names(list(METHODS), casts=True, scores=True)
# The wildcards that depend on the setting `methods`, with every value that it can give them.
_METHOD_WILDCARDS = {"experiment": list(METHODS), "method": list(METHODS), "figure": _ALL_FIGURES}


class _Pattern(NamedTuple):
    """A path relative to results/, and the logs of the rule that writes it."""

    path: str
    logs: Sequence[str]


class OutputPatterns:
    """Match paths against the rules' outputs and logs.

    A rule's wildcard constraints admit only the values of the current settings, so they are
    ignored. The wildcards `experiment`, `experiment_group`, `method` and `figure` match their
    values under any settings, and every other wildcard matches any text.

    Parameters
    ----------
    rules : snakemake.common.Rules
        The Snakefile's `rules`, which is read only after parsing. Unlike `workflow.rules`, it has
        all of this workflow's rules and none of an importing workflow's.
    experiment_groups : iterable of str
        The values of the wildcard `experiment_group`.
    """

    def __init__(self, rules: Any, experiment_groups: Iterable[str]) -> None:
        self._rules = rules
        self._expanded_patterns: list[str] = []
        wildcard_values = _METHOD_WILDCARDS | {"experiment_group": list(experiment_groups)}
        self._constraints = {
            name: "|".join(map(re.escape, values)) for name, values in wildcard_values.items()
        }
        self._constraints["experiment"] += r"|trials/\w+"

    def expand(self, pattern: str, **wildcards: Iterable[object]) -> list[str]:
        """Call Snakemake's `expand` for a rule's output, and also protect other wildcard values."""
        self._expanded_patterns.append(split_results_path(pattern)[1])
        return list(expand(pattern, **wildcards))

    def is_output(self, relative_path: str) -> bool:
        """Return whether some rule, under some settings, writes this path under results/."""
        return any(True for _ in self._iter_logs(relative_path))

    def check_sources(self, sources: Iterable[Path], results_directory: Path) -> None:
        """Raise InputError if a user's file is also an output, directly or through a symlink."""
        # Each entry of results/ may be a symlink, for example to a scratch file system.
        roots = {results_directory.resolve(): Path()}
        roots |= {entry.resolve(): Path(entry.name) for entry in results_directory.glob("*")}
        conflicts = [
            str(source)
            for source in sources
            for path in _iter_relative_paths(source, roots)
            if self.is_output(path) or path in self._output_directories
        ]
        if conflicts:
            raise InputError(
                "The workflow writes to these files, so it cannot also read them:"
                f"{format_path_list(conflicts)}\n"
                f"Copy them to a directory outside {results_directory}, and use the copies."
            )

    def list_stale_globs(self, scored_methods: Collection[str]) -> list[str]:
        """List globs, relative to results/, for the outputs of other values of `methods`.

        All outputs of `scored_methods` are current. Any other output of a method, and any figure,
        is current only if a rule lists it as a fixed input or output.
        """
        fixed_paths = set(self._fixed_paths)
        for rule in self._list_rules():
            fixed_paths.update(_list_relative_paths(rule.input))
        log_paths = {log for pattern in self._wildcard_patterns for log in pattern.logs}

        globs: set[str] = set()
        for path in {pattern.path for pattern in self._wildcard_patterns} - log_paths:
            wildcards = dict.fromkeys(get_wildcard_names(path), "*")
            for name in wildcards.keys() & _METHOD_WILDCARDS:
                values = set(_METHOD_WILDCARDS[name]).difference(scored_methods)
                globs.update(apply_wildcards(path, wildcards | {name: value}) for value in values)
        return sorted(glob for glob in globs if not _matches_any(glob, fixed_paths))

    def has_job_logs(self, results_directory: Path) -> bool:
        """Return whether this workflow, and not some other project, has run in the directory.

        Every run starts with a job for a novel, or with a single job that has no input.
        """
        for rule in self._list_rules():
            has_inputs = bool(rule.input or rule.input.keys())
            for log in _list_relative_paths(rule.log):
                names = get_wildcard_names(log)
                is_initial_job = names == {"novel"} or not (names or has_inputs)
                glob = apply_wildcards(log, dict.fromkeys(names, "*"))
                if is_initial_job and any(results_directory.glob(glob)):
                    return True
        return False

    def list_logged_outputs(self, results_directory: Path) -> list[Path]:
        """List the existing files that a rule can write, and whose job has left its log."""
        outputs = []
        # Unlike rglob, this enters a top-level directory that is a symlink.
        for path in [*results_directory.glob("*"), *results_directory.glob("[!.]*/**/*")]:
            for logs in self._iter_logs(path.relative_to(results_directory).as_posix()):
                if path.is_file() and all((results_directory / log).exists() for log in logs):
                    outputs.append(path)
                    break
        return outputs

    def _iter_logs(self, relative_path: str) -> Iterator[Sequence[str]]:
        """Yield the logs of each job that can write `relative_path`."""
        if relative_path in self._fixed_paths:
            yield self._fixed_paths[relative_path]
        for pattern, regex in zip(self._wildcard_patterns, self._regexes, strict=True):
            if match := regex.match(relative_path):
                yield [apply_wildcards(log, match.groupdict()) for log in pattern.logs]

    def _list_rules(self) -> list[Any]:
        return list(self._rules._rules.values())

    @cached_property
    def _rule_patterns(self) -> list[_Pattern]:
        patterns = []
        for rule in self._list_rules():
            logs = _list_relative_paths(rule.log)
            patterns += [_Pattern(path, logs) for path in _list_relative_paths(rule.output) + logs]
        return patterns

    @cached_property
    def _fixed_paths(self) -> dict[str, Sequence[str]]:
        """The logs for each path that has no wildcard."""
        return {path: logs for path, logs in self._rule_patterns if not get_wildcard_names(path)}

    @cached_property
    def _output_directories(self) -> set[str]:
        """The subdirectories that have a fixed output. A source can be a directory."""
        return {path.rpartition("/")[0] for path in self._fixed_paths}

    @cached_property
    def _wildcard_patterns(self) -> list[_Pattern]:
        patterns = [p for p in self._rule_patterns if p.path not in self._fixed_paths]
        for path in self._expanded_patterns:
            # The pattern belongs to the rule that has its expansion, unless that is empty.
            expansion = filter(self._compile_pattern(path).match, self._fixed_paths)
            patterns.append(_Pattern(path, self._fixed_paths.get(next(expansion, ""), [])))
        return patterns

    @cached_property
    def _regexes(self) -> list[re.Pattern[str]]:
        return [self._compile_pattern(pattern.path) for pattern in self._wildcard_patterns]

    def _compile_pattern(self, path: str) -> re.Pattern[str]:
        constrained_path = update_wildcard_constraints(path, self._constraints, {})
        return re.compile(regex_from_filepattern(constrained_path))


def _list_relative_paths(files: Iterable[Any]) -> list[str]:
    """Return the paths relative to results/, skipping input functions."""
    return [split_results_path(str(file))[1] for file in files if not is_callable(file)]


def _iter_relative_paths(source: Path, roots: Mapping[Path, Path]) -> Iterator[str]:
    """Yield each path under results/ that is `source` or its symlink target."""
    for path in {source.resolve(), source.parent.resolve() / source.name}:
        for root in roots.keys() & {path, *path.parents}:
            yield (roots[root] / path.relative_to(root)).as_posix()


def _matches_any(glob: str, paths: Collection[str]) -> bool:
    return bool(fnmatch.filter(paths, glob)) if "*" in glob else glob in paths
