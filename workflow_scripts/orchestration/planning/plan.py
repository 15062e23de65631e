"""The values that the rules' wildcards take, and what each one stands for."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations, combinations_with_replacement
from pathlib import Path
from typing import Any

from novel_topology.corpus.grouping import MIN_WORKS
from novel_topology.corpus.manifest import can_be_verified
from novel_topology.corpus.novel import Corpus, get_author_sort_key, make_unique_ids
from novel_topology.errors import InputError
from novel_topology.methods import METHODS, PipelineSpec
from novel_topology.report.contents import MIN_MAP_NOVELS
from novel_topology.signatures.registry import Need
from orchestration.planning.books import BookPlan
from orchestration.planning.digests import compute_digest
from orchestration.planning.experiments import (
    Experiment,
    ExperimentGroup,
    make_experiment,
    plan_ablation,
    plan_cumulative_ablation,
    plan_grid,
)
from orchestration.planning.settings import load_settings


class WorkflowPlan:
    """What a run can compute, given the workflow's config.yaml and Snakemake's `config`.

    Attributes
    ----------
    settings : WorkflowSettings
    books : BookPlan
    notes : list of str
        Warnings for the terminal and the report.
    methods : dict of str to Experiment
        The selected methods that can run on the corpus.
    scored_methods : dict of str to Experiment
        The same if the corpus can be cross-validated, and otherwise empty.
    experiment_groups : dict of str to ExperimentGroup
        By the wildcard `experiment_group`.
    experiments : dict of str to Experiment
        By the wildcard `experiment`, which is a directory under results/.
    steps : dict
        The parameters of each stage, by the wildcard `step`.
    """

    def __init__(self, config_path: Path, overrides: Mapping[str, Any]) -> None:
        self.settings = load_settings(config_path, overrides)
        self.books = BookPlan(self.settings)
        self._corpus = self.books.corpora["study"]
        self._author_pairs = {
            name: _list_author_pairs(corpus) for name, corpus in self.books.corpora.items()
        }
        self._pretagged_titles = [n.title for n in self._corpus.novels if n.is_pretagged]
        self.notes = list(self._corpus.notes)
        self.methods = self._select_methods()
        self.scored_methods = self.methods if self._author_pairs["study"] else {}

        self.uses_cast = any(experiment.spec.cast for experiment in self.methods.values())
        self.has_verdicts = can_be_verified(self._corpus.novels)
        # The verifier reads casts only across languages.
        self.verdicts_use_cast = (
            self.has_verdicts and self.uses_cast and not self.books.is_monolingual()
        )
        self.uses_reference_novels = len(self._corpus.novels) < MIN_MAP_NOVELS

        self.experiment_groups = self._plan_experiment_groups()
        self.experiments = self.methods | {
            self.get_experiment_name(row.experiment): row.experiment
            for group in self.experiment_groups.values()
            for row in group
        }
        self._step_names = {
            params: name
            for experiment in self.experiments.values()
            for params, name in _name_steps(experiment.spec)
        }
        self.steps: dict[str, Any] = {name: params for params, name in self._step_names.items()}

    def get_experiment_name(self, experiment: Experiment) -> str:
        """Return the directory under results/, which is a method's name if one is equal."""
        names = (name for name, method in self.methods.items() if method == experiment)
        return next(names, None) or f"trials/{compute_digest(experiment)}"

    def get_step_name(self, params: object) -> str:
        """Return a stage's directory. Experiments with equal parameters share it and its jobs."""
        return self._step_names[params]

    def reads_casts(self, corpus: str) -> bool:
        return self.uses_cast or _is_replication(corpus)

    def get_needs(self, corpus: str) -> list[tuple[Need, ...]]:
        """Return each distinct combination of inputs that some method needs of a book."""
        if _is_replication(corpus):
            return [("cast",)]
        return sorted({experiment.spec.needs for experiment in self.methods.values()})

    def has_need(self, need: Need, corpus: str = "study") -> bool:
        return any(need in needs for needs in self.get_needs(corpus))

    def get_min_names(self, corpus: str = "study") -> int:
        """Return the number of names that a cast needs. The replication keeps every book."""
        return 0 if _is_replication(corpus) else self.settings.characters.min_names

    def list_blocks(self, corpus: str) -> list[str]:
        """List the blocks on and above the diagonal of the distance matrix, row by row."""
        block_count = math.ceil(len(self.books.get_ids(corpus)) / self.settings.diagrams.block)
        indices = combinations_with_replacement(range(block_count), 2)
        return [f"{row}-{column}" for row, column in indices]

    def get_block_novels(self, corpus: str, block: str) -> dict[str, list[str]]:
        """Return the ids along a block's rows, and along its columns if it is off the diagonal."""
        size, novel_ids = self.settings.diagrams.block, self.books.get_ids(corpus)
        row, column = map(int, block.split("-"))
        return {
            "rows": novel_ids[row * size : (row + 1) * size],
            "columns": [] if row == column else novel_ids[column * size : (column + 1) * size],
        }

    def get_author_pairs(self, experiment_name: str) -> dict[str, tuple[str, str]]:
        """Return the pairs by the wildcard `pair`. An author may yet have too few works."""
        return self._author_pairs[self.experiments[experiment_name].corpus]

    def _select_methods(self) -> dict[str, Experiment]:
        methods = {}
        for name in self.settings.methods:
            experiment = make_experiment(METHODS[name], self.settings)
            if self._has_inputs(experiment):
                methods[name] = experiment
            else:
                titles = self._pretagged_titles
                self.notes.append(
                    f"The method {name} was not run. It needs every book's text, and "
                    f"{len(titles)} came as names alone, such as “{min(titles)}”."
                )
        if not methods:
            raise InputError("\n".join([*self.notes, "Choose a method that uses the cast."]))
        if self._author_pairs["study"]:
            return methods
        # Without scores, a method with known errors would only add a misleading map.
        return {name: m for name, m in methods.items() if not METHODS[name].errors} or methods

    def _has_inputs(self, experiment: Experiment) -> bool:
        """Return False if the experiment needs a text that came as a mention table."""
        return not self._pretagged_titles or set(experiment.spec.needs) <= {"cast"}

    def _plan_experiment_groups(self) -> dict[str, ExperimentGroup]:
        corpus = self._corpus
        languages = {novel.language for novel in corpus.novels if corpus.get_group(novel)} - {""}

        def can_run(experiment: Experiment) -> bool:
            mixes_vocabularies = "words" in experiment.spec.needs and len(languages) > 1
            return self._has_inputs(experiment) and not mixes_vocabularies

        groups = {
            "replication/ladder": plan_cumulative_ablation(self.settings.cv.seed),
            "ablation": plan_ablation(self.settings),
            "grid": plan_grid(self.settings, self.books.grid_corpus),
        }
        return {name: [r for r in rows if can_run(r.experiment)] for name, rows in groups.items()}


def _is_replication(corpus: str) -> bool:
    return corpus.endswith("2018")


def _name_steps(spec: PipelineSpec) -> Iterator[tuple[object, str]]:
    stages: list[object] = [spec.signature] if spec.signature else []
    if spec.matrix:
        stages += [spec.matrix, spec.matrix.diagrams, spec.matrix.diagrams.distances]
    for params in stages:
        yield params, f"top{spec.cast.top if spec.cast else 0}-{compute_digest(params)}"


def _list_author_pairs(corpus: Corpus) -> dict[str, tuple[str, str]]:
    book_counts = Counter(map(corpus.get_group, corpus.novels))
    authors = [author for author, count in book_counts.items() if author and count >= MIN_WORKS]
    authors.sort(key=get_author_sort_key)
    ids = dict(zip(authors, make_unique_ids(authors, authors), strict=True))
    return {f"{ids[a]}--{ids[b]}": (a, b) for a, b in combinations(authors, 2)}
