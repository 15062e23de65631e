import pytest

from novel_topology.characters.aliases import split_name
from novel_topology.lang.registry import get_language
from support.characters import resolve_text


def test_extract_aliases_normalizes_title_and_preserves_name_and_position():
    assert resolve_text("we met MR ORME, and old Mr. J. Orme's wife, Mrs Orme.", "Orme") == [
        (3, "Orme", "Mr. Orme", "Mr. Orme", False),
        (8, "Orme", "Mr. Orme", "Mr. Orme", False),
        (11, "Orme", "Mrs. Orme", "Mrs. Orme", False),
    ]


@pytest.mark.parametrize(
    ("name", "language", "expected_parts"),
    [
        ("Eva St. Clair", "en", ("eva", "st-clair")),
        ("Eva Saint Clair", "en", ("eva", "st-clair")),
        ("Jean-Paul de Sévigné", "fr", ("jean-paul", "sevigne")),
        ("Charles d'Artagnan", "fr", ("charles", "artagnan")),
    ],
)
def test_split_name_folds_accents_and_removes_particles(name, language, expected_parts):
    assert split_name(name, get_language(language)) == expected_parts
