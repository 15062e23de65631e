"""The figures of a novel's entry show the right values, for a cast of any size."""

import re

import numpy as np
import pytest
from lxml import html

from novel_topology.characters.cast import Cast, Character
from novel_topology.corpus.metadata import BookMetadata
from support.casts import make_cast_from_scenes
from support.reports import CAST_FIGURES, render_entry


def test_timeline_shows_single_mentions_in_their_bins():
    entry = render_entry(Cast([Character("Ann", [0] * 500 + [750, 1499])], 1500, 1))
    heights = []
    for y, width in re.findall(r"V(\d)h(\d+)", entry):
        heights += [9 - int(y)] * int(width)
    assert len(heights) == 150
    assert {index: height for index, height in enumerate(heights) if height} == {
        0: 9,
        75: 1,
        149: 1,
    }


def test_gap_curves_peak_at_gap_length():
    characters = [Character("Ann", [0, 512, 1024]), Character("Bo", [8, 520, 1032])]
    entry = render_entry(Cast(characters, 1100, 2))
    assert re.findall(r">(\d gaps.*?)<", entry) == [
        "0 gaps",
        "5 gaps, median length 8",
        "4 gaps, median length 512",
    ]
    tick_xs = {length: float(x) for x, length in re.findall(r'x="([\d.]+)" y="63">(\d+)<', entry)}
    repeats, handovers, returns = (
        np.array(path.split(), dtype=float).reshape(-1, 2)
        for path in re.findall("M0 50 (.*?)V", entry)
    )
    peak_xs = [x[y.argmin()] for x, y in (handovers.T, returns.T)]
    assert peak_xs == [tick_xs["8"], tick_xs["512"]]
    assert set(repeats[:, 1]) == {50}
    # Such regular gaps exceed the axis limit that is common to all novels.
    (figure,) = html.fromstring(entry).xpath("//*[@data-figure='gaps']")
    assert "data-shared-scale" not in figure.attrib


@pytest.mark.parametrize(
    ("scenes", "expected_figures", "expected_text"),
    [
        (["A"], ["cast", "gaps"], "One character alone has no network"),
        (["A", "B"], ["cast", "paper-diagram", "gaps"], "ever named within 100 tokens"),
        (["AB"], CAST_FIGURES, "Only 2 characters are named 3 times or more"),
    ],
)
def test_entry_of_small_cast_has_only_applicable_figures(scenes, expected_figures, expected_text):
    cast = make_cast_from_scenes(scenes)
    entry = html.fromstring(render_entry(cast, BookMetadata(route="supplied")))
    assert entry.xpath("//figure/@data-figure") == expected_figures
    assert expected_text in entry.text_content()
