"""The names of a run's figures."""

import subprocess
import sys
from pathlib import Path

import novel_topology
from novel_topology.report.contents import list_figure_names


def test_list_figure_names_needs_only_standard_library():
    code = (
        "from novel_topology.report.contents import list_figure_names\n"
        "print(*list_figure_names(['a'], casts=True))"
    )
    directory = Path(novel_topology.__file__).parents[1]
    output = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=directory, text=True)
    assert output == "comparison diagrams a_pairs a_confusion a_map a_dendrogram a_distances\n"


def test_list_figure_names_without_scores_keeps_distance_figures():
    names = list_figure_names(["a"], casts=False, scores=False)
    assert names == ["a_map", "a_dendrogram", "a_distances"]
