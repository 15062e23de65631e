import pytest

import novel_topology as nt
from orchestration.planning.plan import WorkflowPlan
from support.workflow import ROOT

CONFIG = ROOT / "config.yaml"


def get_archives(**overrides):
    return WorkflowPlan(CONFIG, overrides).books.archives


def test_replication_is_independent_of_config_yaml(tmp_path):
    (tmp_path / "config.yaml").write_text(
        "characters: {top: 7, epsilon: 0.3, order: 1, fewest: 6}\n"
        "diagrams: {max_dimension: 0, order: 2}\n"
        "cv: {neighbors: 1, weight_power: 0, folds: 3, iterations: 9, all_author_iterations: 2}\n"
    )
    edited, default = WorkflowPlan(tmp_path / "config.yaml", {}), WorkflowPlan(CONFIG, {})
    assert edited.methods != default.methods
    name = "replication/ladder"
    assert edited.experiment_groups[name] == default.experiment_groups[name]


def test_workflow_and_make_method_agree_on_the_minimum_cast():
    plan = WorkflowPlan(CONFIG, {"characters": {"top": 3}})
    pipeline = nt.make_method("cadence", nt.Settings().changed({"characters.top": 3}))
    assert plan.methods["cadence"].spec.signature.min_names == plan.get_min_names() == 3
    assert pipeline.get_params()["cadences__fewest"] == 3


def test_all_74_books_ship_in_under_5_mb():
    archives = get_archives()
    assert len(archives) == 74
    assert sum(path.stat().st_size for path in archives.values()) < 5_000_000


@pytest.mark.parametrize(
    "overrides", [{"precomputed": False}, {"ner": {"entity": "LOC"}}, {"characters": {"top": 31}}]
)
def test_other_ner_settings_use_no_archive(overrides):
    assert not get_archives(**overrides)


def test_large_cast_in_the_grid_keeps_the_studys_archives():
    assert get_archives(grid={"characters.top": [10, 50]}) == get_archives()


def test_other_start_or_checksum_uses_no_archive(tmp_path):
    rows = f"author,title,ebook,start,sha256\nA,a,158,\nA,b,105,Sir Walter\nA,c,121,,{'0' * 64}\n"
    (tmp_path / "t.csv").write_text(rows)
    assert list(get_archives(corpus=str(tmp_path / "t.csv"))) == ["a"]
