"""The paper's 74 books, from the shipped mention tables and word counts."""

import shutil
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

import novel_topology as nt
from novel_topology.classification.labels import build_author_labels
from novel_topology.estimators.batching import apply_stateless_steps, convert_to_batched
from novel_topology.evaluation.cross_validation import predict_folds
from novel_topology.evaluation.folds import make_all_author_folds, make_pair_folds
from novel_topology.methods import METHODS
from support.workflow import STORIES, WorkflowRunner, parse_jobs


@pytest.fixture(scope="module")
def corpus():
    return nt.read_corpus("novelists")


def compute_balanced_accuracy(features, model, labels, make_folds, iterations):
    splits = make_folds(labels, iterations=iterations, folds=10, seed=0)
    predictions = predict_folds(features, model, labels, splits)
    expected = labels.labels[predictions.novel]
    recalls = [np.mean(predictions.predicted[expected == n] == n) for n in np.unique(expected)]
    return np.mean(recalls)


def compute_accuracies(features, model, authors, iterations):
    """Return the mean pairwise accuracy, and the balanced accuracy among all authors."""
    pairs = (build_author_labels(authors, subset=pair) for pair in combinations(set(authors), 2))
    pairwise = [
        compute_balanced_accuracy(features, model, labels, make_pair_folds, iterations)
        for labels in pairs
    ]
    labels = build_author_labels(authors)
    multiclass = compute_balanced_accuracy(
        features, model, labels, make_all_author_folds, iterations
    )
    return np.mean(pairwise), multiclass


@pytest.mark.parametrize("method", METHODS)
def test_shuffled_authors_score_at_chance_and_true_authors_above(corpus, method):
    steps, transformed = apply_stateless_steps(nt.make_method(method), corpus["book"])
    features, model = convert_to_batched(steps, transformed)
    authors, rng = list(corpus["author"]), np.random.default_rng(0)
    shuffled = [compute_accuracies(features, model, rng.permutation(authors), 1) for _ in range(20)]
    pairwise, multiclass = np.mean(shuffled, axis=0)
    # Holding a book out leaves its author outnumbered, so chance is a little under a half.
    assert 0.40 < pairwise < 0.53
    assert multiclass == pytest.approx(1 / 6, abs=0.04)
    min_accuracy = {"rhythm": 0.92, "delta": 0.98, "hybrid": 0.97, "cadence": 0.97}.get(
        method, 0.57
    )
    assert compute_accuracies(features, model, authors, 10)[0] > min_accuracy


@pytest.mark.slow
def test_tagging_reproduces_every_shipped_archive(corpus, data, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    fresh = nt.read_corpus("novelists", precomputed=False, mirror=data)
    for computed, shipped in zip(fresh["book"], corpus["book"], strict=True):
        remedy = f"{computed.title} has changed. Run `make precomputed`."
        assert (computed.mentions, computed.words) == (shipped.mentions, shipped.words), remedy
        assert np.array_equal(computed.marks, shipped.marks), remedy
        assert computed.record == replace(shipped.record, route="tagged", model=None), remedy


@pytest.mark.slow
def test_default_run_with_an_unknown_book_equals_the_library(tmp_path):
    shutil.copy(STORIES / "Parlour/Lessons in French.txt", tmp_path / "mystery.txt")
    runner = WorkflowRunner(tmp_path, unknown="mystery.txt")
    jobs = parse_jobs(runner.run())
    assert [job for job in jobs if job[0] in ("download", "tag_mentions")] == [
        ("tag_mentions", "novel=mystery")
    ]
    assert "too short" in runner.read_table("verdicts.tsv")[0]["reason"]
    assert len(runner.read_table("attribution.tsv")) == len(METHODS) * 6
    assert {row["novels"] for row in runner.read_table("comparison.tsv")} == {"74"}
    # The library gives the workflow's numbers.
    corpus = nt.read_corpus("novelists")
    for method in METHODS:
        table = nt.cross_validate_pairs(nt.make_method(method), corpus["book"], corpus["author"])
        published = runner.read_table(f"{method}/accuracy.tsv")
        assert table.astype(str).to_dict("records") == published
    assert (runner.results / "report.html").stat().st_size < 15_000_000
