"""The `start` and `end` phrases override the detection of paratext."""

import pytest

from novel_topology.errors import InputError
from support.cleaning import COMMENTARY, STORY, clean_paragraphs


def test_end_phrase_in_note_restores_it_and_preceding_sections():
    back_matter = [
        "NOTES",
        "[1] A net.",
        "GLOSSARY",
        "Kirk, a church. [Footnote: And so farewell.]",
    ]
    story = clean_paragraphs(STORY + back_matter, end="so farewell")
    assert story == [*STORY, "NOTES", "A net.", "GLOSSARY", back_matter[-1]]


def test_phrases_match_regardless_of_case_and_punctuation():
    opening = '"It\'s a well-worn road," he wrote.'
    closing = 'They said: "Good-bye, all!"'
    book = ["PREFACE", f"{COMMENTARY} {opening}", *STORY, "APPENDIX", f"{closing} {COMMENTARY}"]
    story = clean_paragraphs(book, start="it’s a WELL worn\nroad", end="good bye all")
    assert story == [opening, *STORY, "APPENDIX", closing]


@pytest.mark.parametrize(
    ("phrases", "message"),
    [
        ({"start": "no such words"}, "does not contain the `start`"),
        ({"start": "enée crossed the yard"}, "does not contain the `start`"),
        ({"start": "..."}, "does not contain the `start`"),
        ({"end": "mending the net"}, r"`end` phrase .* \d+ times"),
        ({"start": "Chapter II", "end": "Chapter I"}, "after its start"),
    ],
)
def test_missing_or_repeated_phrase_raises_input_error(phrases, message):
    with pytest.raises(InputError, match=message):
        clean_paragraphs(STORY, **phrases)
