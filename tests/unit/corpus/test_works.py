from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components

from novel_topology.corpus.frequent_names import count_frequent_names
from novel_topology.corpus.novel import Novel
from novel_topology.corpus.works import assign_author_units, find_works
from novel_topology.lang.registry import get_language
from novel_topology.preprocessing.reading import read_novel

NAMES = {"ada": 30, "hale": 20, "finch": 10, "orme": 8}
OTHER_NAMES = {"ben": 30, "cora": 20, "dunn": 10, "ada": 9}


def find_work_indices(name_counts, **values_by_field):
    """Return the index of each book's work. Each keyword has one field's value for every book."""
    novels = []
    for index in range(len(name_counts)):
        fields = {field: values[index] for field, values in values_by_field.items()}
        novels.append(replace(Novel(author="A", title="", source="", id=str(index)), **fields))
    return [int(work) for work in find_works(novels, name_counts)]


def test_find_works_merges_books_with_same_frequent_names():
    assert find_work_indices([NAMES, OTHER_NAMES, NAMES | {"quill": 40}]) == [0, 1, 0]


def test_find_works_with_two_shared_names_or_no_names_does_not_merge():
    shared_names = {"john": 9, "mary": 9}
    assert find_work_indices([shared_names | {"ada": 2}, shared_names | {"ben": 2}]) == [0, 1]
    assert find_work_indices([{}, {}]) == [0, 1]


def test_find_works_prefers_work_labels_to_names():
    assert find_work_indices([NAMES, OTHER_NAMES], work=["X", "x"]) == [0, 0]
    assert find_work_indices([NAMES, NAMES, NAMES], work=["X", "Y", ""]) == [0, 1, 0]


def test_find_works_names_work_after_first_book_when_it_joins_larger_cluster():
    assert find_work_indices([NAMES, NAMES, NAMES], work=["", "X", "X"]) == [0, 0, 0]


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        (("Emma, Vol. I", "Emma vol 2"), [0, 0]),
        (("Chapter 1", "Chapter 12"), [0, 0]),
        (("Emma, Vol. I", "Ruth, Vol. I"), [0, 1]),
        (("Book 1", "Book 2"), [0, 1]),
        (("Sketches 1", "Sketches 2"), [0, 1]),
    ],
)
def test_find_works_merges_only_numbered_parts_of_one_title(titles, expected):
    assert find_work_indices([NAMES, {"ben": 5}], title=titles) == expected


def test_find_works_merges_real_volumes_and_translations_but_not_distinct_novels(data):
    name_counts = []
    for ebook in (56528, 6626, 158, 2153):
        book = read_novel(data / f"gutenberg/{ebook}.txt")
        middle = len(book.text) // 2
        for volume in (book.text[:middle], book.text[middle:]):
            name_counts.append(count_frequent_names(volume, get_language(book.language)))
    # The first of these is the French original of ebook 56528.
    for path in ("gutenberg/5711.txt", "german/fontane_effi.txt", "german/fontane_irrungen.txt"):
        book = read_novel(data / path)
        name_counts.append(count_frequent_names(book.text, get_language(book.language)))
    assert find_work_indices(name_counts) == [0, 0, 2, 2, 4, 4, 6, 6, 0, 9, 10]


def test_count_frequent_names_folds_accents_and_possessives():
    text = 'Then Mr. Hale met Renée. "Yes," said Hale\'s cook to the Vicar, and then to Renee.\n'
    assert count_frequent_names(text, get_language("en")) == {"hale": 2, "renee": 2}


@pytest.mark.parametrize("seed", range(20))
def test_assign_author_units_equals_connected_components_of_authors_and_works(seed):
    rng = np.random.default_rng(seed)
    authors = rng.integers(9, size=14).astype(str).tolist()
    works = rng.integers(25, size=14).astype(str).tolist()
    adjacency = np.equal.outer(authors, authors) | np.equal.outer(works, works)
    _, expected = connected_components(adjacency)
    units = assign_author_units(authors, works)
    assert np.array_equal(np.equal.outer(expected, expected), np.equal.outer(units, units))


def test_assign_author_units_names_unit_after_earlier_author_of_shared_work():
    authors = ["Bea", "Cy", "Ann", "Bea", "", ""]
    works = ["x", "x", "y", "y", "x", "z"]
    assert assign_author_units(authors, works) == ["Ann"] * 5 + [""]
