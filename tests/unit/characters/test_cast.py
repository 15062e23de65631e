import pytest

from novel_topology.characters.cast import find_cast_problem, make_cast
from novel_topology.characters.corrections import find_unmatched_names
from novel_topology.characters.mentions import Mention
from support.corrections import SAMPLE_MENTIONS, parse_corrections

CHARACTERS = {"Ada Finch": 13, "Mr. Finch": 8, "the Vicar": 7, "Leeds": 6, "Addie": 5}
NAMES = {"Finch": 12, "Ada": 9, "Leeds": 6, "Addie": 5, "Eureka": 2}


def count_cast_mentions(corrections=(), *, bare_names=False):
    cast = make_cast(SAMPLE_MENTIONS, 100, corrections, top=10, bare_names=bare_names)
    return {character.name: len(character.positions) for character in cast}


def omit_names(counts, *names):
    return {name: count for name, count in counts.items() if name not in names}


def test_make_cast_counts_characters_or_bare_names():
    assert count_cast_mentions() == CHARACTERS
    assert count_cast_mentions(bare_names=True) == NAMES


def test_cast_repr_lists_forms_with_counts():
    cast = make_cast(SAMPLE_MENTIONS, 100, top=2)
    assert "Ada Finch     13  Ada (9), Miss Finch (4)" in repr(cast)


@pytest.mark.parametrize(
    ("rows", "expected_characters", "expected_names"),
    [
        (
            ["addie,Ada", "Leeds,"],
            omit_names(CHARACTERS, "Addie", "Leeds") | {"Ada Finch": 18},
            omit_names(NAMES, "Addie", "Leeds") | {"Ada": 14},
        ),
        (
            ["Finch,"],
            omit_names(CHARACTERS, "Mr. Finch") | {"Ada Finch": 9},
            omit_names(NAMES, "Finch"),
        ),
        (["Miss Finch,Addie"], CHARACTERS | {"Ada Finch": 9, "Addie": 9}, NAMES),
        (["the Vicar,Mr. Finch"], omit_names(CHARACTERS, "the Vicar") | {"Mr. Finch": 15}, NAMES),
        (["Ada Finch,"], omit_names(CHARACTERS, "Ada Finch"), NAMES),
        (["Miss Finch,,Her aunt"], CHARACTERS | {"Ada Finch": 9, "Her aunt": 4}, NAMES),
        (
            ["Ada,,Young Ada,5,8", "Addie,Young Ada"],
            omit_names(CHARACTERS, "Addie") | {"Ada Finch": 9, "Young Ada": 9},
            NAMES,
        ),
    ],
)
def test_make_cast_applies_merges_drops_and_splits(
    tmp_path, rows, expected_characters, expected_names
):
    corrections = parse_corrections(tmp_path, *rows)
    assert count_cast_mentions(corrections) == expected_characters
    assert count_cast_mentions(corrections, bare_names=True) == expected_names
    assert not list(find_unmatched_names(SAMPLE_MENTIONS, corrections))


def test_find_cast_problem_with_enough_characters_is_empty():
    assert find_cast_problem(SAMPLE_MENTIONS, 10**5, (), 5) == ""


def test_find_cast_problem_with_only_rare_names_reports_character_count():
    mentions = [Mention(position, f"Name{position // 2}") for position in range(20)]
    assert "has 0 of the 4 characters" in find_cast_problem(mentions, 10**5, (), 5)


def test_find_cast_problem_with_too_few_names_reports_name_count():
    assert "has 2 of the 5 names" in find_cast_problem(SAMPLE_MENTIONS[:20], 10**5, (), 5)
