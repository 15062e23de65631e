import re

import pytest

from novel_topology.characters.corrections import Correction
from novel_topology.corpus.corrections import find_unmatched_corrections, read_corrections
from novel_topology.corpus.loading import load_corpus
from novel_topology.errors import InputError
from support.book_files import write_file
from support.corrections import SAMPLE_MENTIONS, parse_corrections


def read_builtin_corpus_corrections(directory, rows):
    table = write_file(directory, "c.csv", f"novel,name,merge_into\n{rows}")
    return read_corrections(table, load_corpus("novelists").novels)


def test_read_corrections_resolves_merges_transitively(tmp_path):
    rows = "Pride and Prejudice,Lizzy,Eliza\npride-and-prejudice,eliza,Elizabeth\nEMMA,Highbury,\n"
    assert read_builtin_corpus_corrections(tmp_path, rows) == {
        "pride-and-prejudice": [Correction("Lizzy", "Elizabeth"), Correction("eliza", "Elizabeth")],
        "emma": [Correction("Highbury")],
    }


@pytest.mark.parametrize("title", ["St. Ronan’s Well", "st. ronan`s well", "St. Ronanʼs Well"])
def test_read_corrections_matches_title_with_any_apostrophe(tmp_path, title):
    corrections = read_builtin_corpus_corrections(tmp_path, f"{title},Mowbray,\n")
    assert corrections == {"st-ronans-well": [Correction("Mowbray")]}


def test_read_corrections_reports_every_invalid_row(tmp_path):
    rows = "Ema,A,B\nemma,A,B\nemma,B,A\nemma,A,C\nemma,,C\n"
    with pytest.raises(InputError) as error:
        read_builtin_corpus_corrections(tmp_path, rows)
    assert re.findall(r"line (\d)", str(error.value)) == ["2", "4", "5", "6"]


def test_read_corrections_with_two_targets_or_reversed_range_raises(tmp_path):
    with pytest.raises(InputError, match=r"(?s)line 2: has both.*line 3: has a to_position"):
        parse_corrections(tmp_path, "Ada,Addie,Eve", "Ada,,Eve,9,3")


def test_find_unmatched_corrections_reports_unknown_merge_target(tmp_path):
    corrections = parse_corrections(tmp_path, "Ada,Mrs. Finch")
    (message,) = find_unmatched_corrections("sample", corrections, SAMPLE_MENTIONS)
    assert "'mrs. finch' is no name" in message
