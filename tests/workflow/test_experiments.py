"""The targets ablation, grid and replication."""

import re

import pytest

import novel_topology as nt
from novel_topology.estimators.pipelines import build_pipeline
from orchestration.planning.experiments import plan_ablation
from support.mentions import write_corpus
from support.workflow import QUICK_SETTINGS, ROOT, STORIES, WorkflowRunner, parse_jobs


@pytest.mark.slow
def test_ablation_gives_the_documented_accuracies():
    corpus = nt.read_corpus("novelists")
    page = (ROOT / "docs/signatures.md").read_text()
    documented = dict(re.findall(r"^\| `?([^|`]+)`? \| ([\d.]+) \|", page, re.M))
    rows = [row for row in plan_ablation(nt.Settings()) if row.labels["variant"] in documented]
    assert len(rows) >= 8
    for row in rows:
        method = build_pipeline(row.experiment.spec)
        table = nt.cross_validate_pairs(method, corpus["book"], corpus["author"])
        expected = float(documented[row.labels["variant"]])
        assert table["accuracy"].mean() == pytest.approx(expected, abs=0.06), row.labels


@pytest.mark.slow
def test_ablation_pairs_each_variant_with_its_control(tmp_path):
    runner = WorkflowRunner(tmp_path, corpus=str(STORIES), methods=["rhythm"], **QUICK_SETTINGS)
    runner.run("ablation", "results/comparison.tsv")
    rows = {row["variant"]: row for row in runner.read_table("ablation.tsv")}
    assert rows["rhythm"]["pairwise"] == runner.read_table("comparison.tsv")[0]["pairwise"]
    assert rows["5 words and rhythm"]["against"] == "5 words, discriminant"
    for row in rows.values():
        if row["against"]:
            difference = float(row["pairwise"]) - float(rows[row["against"]]["pairwise"])
            assert float(row["change"]) == pytest.approx(difference, abs=0.011)
    assert "returns alone" in (runner.results / "ablation.svg").read_text()


def test_grid_shares_its_stages_and_equals_single_runs(tmp_path):
    grid = {"characters.top": [4, 8], "characters.epsilon": [0.1, 0.3]}
    corpus = str(write_corpus(tmp_path / "books", [3, 3]))
    runner = WorkflowRunner(
        tmp_path, corpus=corpus, methods=["paper", "counts"], grid=grid, **QUICK_SETTINGS
    )
    rules = [rule for rule, _ in parse_jobs(runner.run("grid"))]
    job_counts = {rule: rules.count(rule) for rule in ("import_mentions", "diagrams", "signatures")}
    assert job_counts == {"import_mentions": 6, "diagrams": 24, "signatures": 2}
    grid_rows = runner.read_table("grid.tsv")
    assert len(grid_rows) == 8
    assert (runner.results / "grid.svg").stat().st_size > 1000

    runner.settings["characters"] = {"top": 8, "epsilon": 0.3}
    assert "diagrams" not in dict(parse_jobs(runner.run("results/comparison.tsv")))
    for row, grid_row in zip(runner.read_table("comparison.tsv"), grid_rows[3::4], strict=True):
        assert row.items() <= grid_row.items()


@pytest.mark.slow
def test_replication_reproduces_table1_from_the_authors_data(tmp_path, data):
    runner = WorkflowRunner(tmp_path, mirror=str(data))
    runner.run("replication")
    *pairs, mean = runner.read_table("replication/table1.tsv")
    assert len(pairs) == 15
    assert float(mean["printed"]) == pytest.approx(77.0, abs=0.05)
    assert float(mean["r2018_with_known_errors"]) == pytest.approx(77.0, abs=0.7)
    for pair in pairs:
        expected = float(pair["printed"])
        assert float(pair["r2018_with_known_errors"]) == pytest.approx(expected, abs=4)
    steps = runner.read_table("replication/ladder.tsv")
    assert steps[0]["predictions"] == "69000"
    assert [step["novels"] for step in steps] == ["75"] + ["74"] * 5
    # These come from an independent implementation. The seed changes them by about 0.3.
    expected = [76.9, 76.4, 75.8, 72.3, 65.6]
    assert [float(step["pairwise"]) for step in steps[:5]] == pytest.approx(expected, abs=1)
    assert (runner.results / "replication/ladder.svg").stat().st_size > 1000
