import numpy as np
import pytest
from lxml import html

from novel_topology.profiles.traits import find_profiles
from novel_topology.report.profiles import render_profile_sections
from support.profiles import measure_novelists


@pytest.mark.parametrize(
    ("groups", "empty_rows", "expected_sections"),
    [
        (["A"], [], ["profiles"]),
        (["A", "A", "B"], [2], ["profiles", "compare"]),
        (["A", "B"], [0, 1], []),
        (["", ""], [], ["compare"]),
    ],
)
def test_render_profile_sections_omits_empty_sections(groups, empty_rows, expected_sections):
    measures = measure_novelists().head(len(groups)).assign(group=groups)
    measures.loc[measures.index[empty_rows], measures.select_dtypes("number").columns] = np.nan
    profiles = find_profiles(measures, by="group", noun="genre").values()
    sections = render_profile_sections(measures, profiles, noun="genre", confidence=0.9)
    page = html.fromstring(f"<main>{sections}")
    assert page.xpath("//section/@id") == expected_sections
    assert "nan" not in page.text_content().lower().split()
