"""Boundary flags, and their independence of typesetting and file format."""

import re
import textwrap

import numpy as np
import pytest

from novel_topology import read_book
from novel_topology.lang.registry import get_language
from novel_topology.signatures import cadence
from novel_topology.text.marks import Mark, find_marked_positions, find_marks, find_missing_parts
from novel_topology.text.tokenization import tokenize

TEXT = """Mr. Hale came in; it was late. He sat, and sighed.
"Who is there?" she asked. "Is it J. Smith? No!"
—Only me—said he. Wait... Listen: it rains (again).
"""


def find_flagged_words(flags, text=TEXT, code="en"):
    words = tokenize(text)
    marks = find_marks(text, get_language(code))
    return [words[position] for position in find_marked_positions(marks, flags)]


def test_find_marks_sets_each_flag_on_the_expected_words():
    sentence_ends = ["late", "sighed", "asked", "Smith", "No", "he", "Wait", "again"]
    assert find_flagged_words(Mark.SENTENCE) == sentence_ends
    assert find_flagged_words(Mark.PARAGRAPH) == ["sighed", "No", "again"]
    assert find_flagged_words(Mark.QUESTION) == ["there", "Smith"]
    assert find_flagged_words(Mark.EXCLAMATION) == ["No"]
    assert find_flagged_words(Mark.SPEECH) == tokenize(TEXT.partition("\n")[2])
    assert find_flagged_words(Mark.SEMICOLON | Mark.COMMA | Mark.COLON) == ["in", "sat", "Listen"]
    assert find_flagged_words(Mark.DASH | Mark.BRACKET | Mark.ELLIPSIS) == ["me", "Wait", "rains"]


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("zh", "他来了。你好吗？好。\n", ["了", "吗", "好"]),
        ("en", "he came. she left. all is well.\n", ["came", "left", "well"]),
    ],
)
def test_find_marks_ends_sentences_without_capitals(code, text, expected):
    assert find_flagged_words(Mark.SENTENCE, text, code) == expected


def test_find_marks_of_an_empty_text_is_empty():
    assert len(find_marks("", get_language("en"))) == 0


@pytest.mark.parametrize(("code", "expected"), [("de", ["kam"]), ("fr", ["Frl", "kam"])])
def test_find_marks_uses_only_the_languages_abbreviations(code, expected):
    assert find_flagged_words(Mark.STOP, "Frl. Roux kam.\n", code) == expected


@pytest.fixture(scope="module")
def paragraphs(data):
    """The opening of Persuasion, which has straight double quotes, without its headings."""
    lines = read_book(data / "gutenberg/105.txt").text.splitlines()[:450]
    return [line for line in lines if not line.startswith("Chapter")]


def read_marks_through_file(directory, content, suffix=".txt"):
    path = directory / f"book{suffix}"
    path.write_text(content, encoding="utf-8")
    return read_book(path).marks


def replace_quotes(line, opening, closing):
    return re.sub(r'"([^"]*)"?', rf"{opening}\1{closing}", line)


def open_speech_with_dash(line, dash="— "):
    return dash + line.replace('"', "") if line.startswith('"') else line


def apply_french_style(line):
    return re.sub("([?!;:])", "\u202f\\1", replace_quotes(line, "«\xa0", "\xa0»"))


def apply_polish_style(line):
    return open_speech_with_dash(line.replace('," ', " — ")) if line.startswith('"') else line


STYLES = {
    "curly": lambda line: replace_quotes(line, "“", "”"),
    "single": lambda line: replace_quotes(line, "‘", "’"),
    "German": lambda line: replace_quotes(line, "„", "“"),
    "French": apply_french_style,
    "dashes": open_speech_with_dash,
    "hyphens": lambda line: open_speech_with_dash(line, "- "),
    "Polish": apply_polish_style,
    "narrow": lambda line: textwrap.fill(line, 45, break_on_hyphens=False),
    "spaced dashes": lambda line: line.replace("—", " – "),
    "titles with periods": lambda line: re.sub(r"\b(Mrs?) ", r"\1. ", line),
}


def compute_cadence(marks):
    positions = [np.arange(5, len(marks), 97), np.arange(9, len(marks), 211)]
    return cadence.signature(positions, marks)


@pytest.mark.parametrize("style", STYLES)
def test_cadence_is_invariant_to_typesetting(paragraphs, tmp_path, style):
    restyled = list(map(STYLES[style], paragraphs))
    assert restyled != paragraphs
    expected = compute_cadence(read_marks_through_file(tmp_path, "\n\n".join(paragraphs)))
    actual = compute_cadence(read_marks_through_file(tmp_path, "\n\n".join(restyled)))
    assert np.array_equal(actual, expected)


def test_marks_are_invariant_to_file_format(paragraphs, tmp_path):
    expected = read_marks_through_file(tmp_path, "\n\n".join(paragraphs))
    body = "".join(f"<p>{line.replace('&', '&amp;')}</p>" for line in paragraphs)
    contents = {
        ".txt": "\r\n".join(paragraphs),
        ".html": f"<html><body>{body}</body></html>",
        ".xml": f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{body}</body></text></TEI>',
    }
    for suffix, content in contents.items():
        assert np.array_equal(read_marks_through_file(tmp_path, content, suffix), expected), suffix


@pytest.mark.parametrize(
    "flatten",
    [
        " ".join,
        lambda lines: textwrap.fill(" ".join(lines), 72),
        lambda lines: "\n\n".join(" ".join(lines[n : n + 60]) for n in range(0, len(lines), 60)),
        lambda lines: re.sub(r'([.?!]"?) (?="?[A-Z])', "\\1\n", "\n".join(lines)),
    ],
    ids=["one line", "wrapped", "chapters", "sentences"],
)
def test_find_marks_omits_paragraphs_if_their_breaks_are_lost(paragraphs, tmp_path, flatten):
    original = read_marks_through_file(tmp_path, "\n\n".join(paragraphs))
    flattened = read_marks_through_file(tmp_path, flatten(paragraphs))
    assert find_missing_parts(original) == set()
    assert find_missing_parts(flattened) == {"paragraphs", "speech"}
    expected_count = len(find_marked_positions(original, Mark.SENTENCE))
    actual_count = len(find_marked_positions(flattened, Mark.SENTENCE))
    assert actual_count == pytest.approx(expected_count, rel=0.03)


@pytest.mark.parametrize(
    "book", ["eltec_eng/ENG18850_Rutherford.xml", "gutenberg/5658.txt", "gutenberg/13819.txt"]
)
def test_find_marks_keeps_very_long_and_very_short_paragraphs(data, book):
    assert not find_missing_parts(read_book(data / book).marks)
