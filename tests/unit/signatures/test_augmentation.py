import numpy as np
import pytest

import novel_topology as nt
from novel_topology.signatures.augmentation import AUGMENTATION_COUNT, augment_book
from novel_topology.text.marks import Mark, find_marked_positions
from support.cross_validation import load_novelists


def find_paragraph_indices(marks, positions):
    return np.searchsorted(find_marked_positions(marks, Mark.PARAGRAPH), positions)


@pytest.mark.parametrize("index", range(AUGMENTATION_COUNT))
def test_augment_book_changes_marks_and_keeps_mentions_in_their_paragraphs(index):
    book = load_novelists()["book"]["emma"]
    positions = np.array(nt.find_cast(book)[0].positions)
    (new_positions,), marks = augment_book([positions], book.marks, index, np.random.default_rng(0))
    assert not np.array_equal(marks, book.marks)
    expected = find_paragraph_indices(book.marks, positions)
    assert np.array_equal(find_paragraph_indices(marks, new_positions), expected)
