"""An editor's notes and marks are removed, and a narrator's remarks are kept."""

import pytest

from support.cleaning import CHAPTER_ONE, CHAPTER_TWO, clean_paragraphs, make_paragraphs


def assert_cleaned_between_chapters(paragraphs, expected):
    book = CHAPTER_ONE + paragraphs + CHAPTER_TWO
    assert clean_paragraphs(book) == CHAPTER_ONE + expected + CHAPTER_TWO


def test_first_person_notes_are_kept():
    narrator_note = ["He sat down. [Note: I did not see him again until 1871, and was sorry.]"]
    for note_count in (1, 12, 40):
        notes = narrator_note * note_count
        assert_cleaned_between_chapters(notes, notes)
    editor_remarks = ["He rose. [See the chronicle for 1468.]"] * 12
    assert_cleaned_between_chapters(
        narrator_note + editor_remarks, narrator_note + ["He rose."] * 12
    )


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (["She left.[12] He stayed.{3}"], ["She left. He stayed."]),
        (["She met Tobias¹ at [Pg 12] noon."], ["She met Tobias at noon."]),
        (["She left [Footnote: By\n\nthe [north] gate.] at noon."], ["She left at noon."]),
        (["It was dark [*Very.], she said."], ["It was dark, she said."]),
        (["[Illustration: Renée]", "She left."], ["She left."]),
        (
            ["[Illustration: Renée", "She left.", *make_paragraphs(5), "x]"],
            ["She left.", *make_paragraphs(5), "x]"],
        ),
        (["She left.*", "* By the gate.--Trans.", "He stayed."], ["She left.", "He stayed."]),
        (["She left.[*]", "[*] By the gate.", "He stayed."], ["She left.", "He stayed."]),
        (["She said *no* to:", "* a new net"], ["She said no to:", "a new net"]),
        (["She left.", "[41] He stayed."], ["She left.", "He stayed."]),
        (
            ["She _left_ him_self_.", "* * *", "Emma\u00adline\u00a0sat."],
            ["She left himself.", "Emmaline sat."],
        ),
    ],
)
def test_notes_captions_and_note_marks_are_removed(paragraphs, expected):
    assert_cleaned_between_chapters(paragraphs, expected)


def test_unlabelled_remarks_are_removed_only_if_many_are_scholarly():
    narrator_remarks = ["He sat down. [Cheers.]"] * 12
    assert_cleaned_between_chapters(narrator_remarks, narrator_remarks)
    editor_remarks = ["He sat down. [See the chronicle for 1468.]"] * 12
    assert_cleaned_between_chapters(editor_remarks, ["He sat down."] * 12)
