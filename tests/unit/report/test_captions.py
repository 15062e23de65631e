"""The captions of a novel's entry agree with casts whose structure is known."""

import re

from lxml import html

from support.casts import make_cast_from_scenes, make_cycle_scenes
from support.reports import render_entry


def render_captions(scenes):
    """Return the book-specific part of each caption, by figure."""
    entry = html.fromstring(render_entry(make_cast_from_scenes(scenes)))
    captions = {}
    for figure in entry.xpath("//figure"):
        paragraphs = figure.xpath("figcaption/p[not(@class)]")
        text = " ".join(paragraph.text_content() for paragraph in paragraphs)
        captions[figure.get("data-figure")] = text.removeprefix("In this book. ")
    return captions


def test_captions_of_cast_that_changes_between_halves():
    scenes = ["AB"] * 30 + ["C"] * 20 + ["AC"] * 10 + ["DE"] * 20 + ["B"] * 10 + ["A"] * 10
    captions = render_captions(scenes)
    assert captions["cast"] == (
        "Named most often: A, 50 times. Named only in the second half: D and E."
    )
    assert captions["network"].startswith(
        "The strongest tie joins D and E (0.80): 40 of their 40 mentions have the other near, in "
        "20 passages. The strongest for A is with B (0.67)."
    )
    assert captions["network"].endswith("Of the 10 pairs, 7 are never named within 100 words.")
    assert captions["circles"] == (
        "At the strength 0.67 there are 2 circles: D and E; A and B. The cast falls into 2 parts "
        "that never meet: A, B and C; D and E. The network has no loop."
    )
    assert captions["ties"] == (
        "The pair in the top row, D and E, meet in 2 of the book's ten parts. The tie of A and C "
        "grows most, from 0 in the first half to 0.67 in the second. The tie of A and B fades "
        "most, from 1.00 in the first half to 0 in the second."
    )


def test_network_caption_counts_tied_edges():
    caption = render_captions(make_cycle_scenes("ABCD"))["network"]
    assert caption.startswith("One of the 4 strongest ties joins")


def test_loop_caption_of_four_cycle_describes_both_chords():
    caption = render_captions([*make_cycle_scenes("ABCD"), "AC"])["circles"]
    assert "Ring A runs" in caption
    assert "Its weakest side is 0.49" in caption
    assert re.search(r"[AC] and [AC] seldom meet \(0.02\)", caption)
    assert re.search("[BD] and [BD] never meet", caption)


def test_loop_caption_of_five_cycle_summarizes_chords():
    caption = render_captions(make_cycle_scenes("ABCDE"))["circles"]
    assert "not neighbours in it never meet" in caption


def test_loop_caption_with_heavy_chords_names_no_cycle():
    caption = render_captions(make_cycle_scenes("ABCD") + ["AC", "BD"] * 18)["circles"]
    assert "1 loop, but no clear ring" in caption
