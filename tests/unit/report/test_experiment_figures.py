"""The figures of the replication, the ablation and the grid."""

import pandas as pd
import pytest

from novel_topology.frames import read_frame, write_frame
from novel_topology.report.experiment_figures import draw_experiment_group
from support.reports import make_score_row


@pytest.mark.parametrize(
    ("name", "label_column"), [("ladder", "step"), ("ablation", "variant"), ("grid", "method")]
)
def test_draw_experiment_group_shows_scores_level_and_unit(tmp_path, name, label_column):
    change = {"against": "paper", "change": -3.5, "change_low": -8, "change_high": 1}
    rows = [
        {label_column: "paper"} | make_score_row(76.9, works=30),
        {label_column: "delta"} | make_score_row(73.4) | change,
    ]
    table_path = tmp_path / "scores.tsv"
    write_frame(table_path, pd.DataFrame(rows))
    draw_experiment_group(
        name, read_frame(table_path), tmp_path / name, table1=None, confidence=0.9
    )
    svg = (tmp_path / f"{name}.svg").read_text(encoding="utf-8")
    for expected in (">76.9<", "90%", " work"):
        assert expected in svg
    assert "nan" not in svg
    assert (tmp_path / f"{name}.png").read_bytes().startswith(b"\x89PNG")
