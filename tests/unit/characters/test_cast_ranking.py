import pytest

from novel_topology.characters.cast import make_cast, rank_characters
from support.casts import make_mentions


def test_rank_characters_ignores_case_and_breaks_ties_alphabetically():
    ranked = rank_characters(make_mentions(Zoe=[1, 9], ZOE=[4], Bob=[2, 3], amy=[5, 7], Cy=[8]))
    assert [(character.name, character.positions) for character in ranked] == [
        ("Zoe", [1, 4, 9]),
        ("amy", [5, 7]),
        ("Bob", [2, 3]),
        ("Cy", [8]),
    ]


def test_make_cast_rejects_position_beyond_length():
    with pytest.raises(ValueError, match="length is 7"):
        make_cast(make_mentions(Ann=[1, 7]), 7, top=5, bare_names=True)
