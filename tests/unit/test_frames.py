import numpy as np
import pandas as pd
import pytest

from novel_topology.frames import read_frame, read_matrix, write_frame


@pytest.mark.parametrize(
    "titles", [["NA", "null"], ["1984", "007"], ["=x", "-1"], ["", ""], ['a\t"b"\nc', "True"]]
)
def test_frame_round_trip_preserves_text_and_float_precision(tmp_path, titles):
    expected = pd.DataFrame(
        {"title": titles, "genre": titles, "change": [-0.1 - 0.2, np.nan], "words": [1, 2]}
    )
    write_frame(tmp_path / "t.tsv", expected)
    actual = read_frame(tmp_path / "t.tsv", text=["genre"])
    pd.testing.assert_frame_equal(actual, expected, check_exact=True)


def test_write_frame_escapes_formulas_but_not_negative_numbers(tmp_path):
    write_frame(tmp_path / "t.tsv", pd.DataFrame({"=a": ["=x", None], "b": [-1.5, np.nan]}))
    assert (tmp_path / "t.tsv").read_text() == "'=a\tb\n'=x\t-1.5\n\t\n"
    assert list(read_frame(tmp_path / "t.tsv")["=a"]) == ["=x", ""]


@pytest.mark.parametrize("labels", [["1984", "007"], ["novel", "work"], ["NA", "=x"]])
def test_matrix_round_trip_preserves_any_text_labels(tmp_path, labels):
    matrix = pd.DataFrame([[0, 1 / 3], [2.0, 0]], pd.Index(labels, name="novel"), labels)
    write_frame(tmp_path / "m.tsv", matrix)
    pd.testing.assert_frame_equal(read_matrix(tmp_path / "m.tsv"), matrix, check_exact=True)
