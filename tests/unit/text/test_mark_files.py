"""The sparse file format for marks."""

import numpy as np
import pytest

from novel_topology.lang.registry import get_language
from novel_topology.text.mark_files import read_marks, write_marks
from novel_topology.text.marks import find_marks

TEXT = """Mr. Hale came in; it was late. He sat, and sighed.
"Who is there?" she asked. "Is it J. Smith? No!"
—Only me—said he. Wait... Listen: it rains (again).
"""


@pytest.mark.parametrize(
    "text", [TEXT, "", "no stop " * 400, '"' + "a " * 70000 + "end.\n" + TEXT], ids=len
)
def test_write_marks_round_trip_preserves_all_flags(tmp_path, text):
    marks = find_marks(text, get_language("en"))
    write_marks(tmp_path / "marks", marks)
    assert np.array_equal(read_marks(tmp_path / "marks"), marks)
