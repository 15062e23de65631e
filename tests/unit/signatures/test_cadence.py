import numpy as np
from gudhi import RipsComplex

import novel_topology as nt
from novel_topology.lang.registry import get_language
from novel_topology.signatures import cadence
from novel_topology.text.marks import Mark, find_marks
from support.cross_validation import load_novelists

TEXT = """Ann came in, and sat; it was late. Bob slept.
"Who is there?" asked Bob. "Ann!"
"Yes," said Ann.
Night fell.
"""
CAST = [np.array([0, 15, 18]), np.array([8, 14])]


def test_compute_barcodes_matches_worked_example():
    barcodes = cadence.compute_barcodes(CAST, find_marks(TEXT, get_language("en")))
    bars = {barcode.name: barcode.bars.tolist() for barcode in barcodes}
    expected = {
        "sentences": [8, 2, 5, 1, 3, 2],
        "sentences in narration": [8, 2, 2],
        "sentences per paragraph": [2, 2, 1, 1],
        "first sentences": [8, 5],
        "last sentences": [2, 1],
        "paragraphs": [10, 6, 3, 2],
        "clauses": [3, 2, 3, 2, 3, 2, 1, 1, 2, 2],
        "clauses per sentence": [3, 1, 2, 1, 2, 1],
        "turns": [16, 3],
        "runs of speech": [2],
        "questions": [3],
        "tags of questions": [2],
        "after questions": [4],
        "before semicolons": [2],
        "sentence after commas": [5, 2],
        "return": [15, 3, 6],
        "names per paragraph": [3, 3, 2, 1],
        "sentences to names": [1, 1, 5, 1, 3],
        "names to paragraphs": [10, 2, 2, 1, 1],
    }
    assert {name: bars[name] for name in expected} == expected


def test_measure_gaps_matches_gudhi_persistence():
    points = np.sort(np.random.default_rng(0).permutation(2000)[:60])
    tree = RipsComplex(points=np.append(-1, points)[:, None]).create_simplex_tree(1)
    deaths = sorted(death for _, (_, death) in tree.persistence() if np.isfinite(death))
    assert sorted(cadence.measure_gaps(points)) == deaths
    assert sorted(cadence.measure_from_previous(points, points)) == deaths


def test_measure_from_previous_and_to_next_match_linear_search():
    points, others = np.split(np.random.default_rng(0).permutation(2000)[:120], 2)
    points = np.sort(points)
    others = np.sort([*others, 2000])
    previous = [max(other for other in [-1, *others] if other < point) for point in points]
    following = [min(other for other in others if other >= point) for point in points]
    assert np.array_equal(cadence.measure_from_previous(points, others), points - previous)
    assert np.array_equal(cadence.measure_to_next(points, others), following - points + 1)


def test_signature_is_independent_of_parts_not_in_use():
    book = load_novelists()["book"]["emma"]
    cast = [np.array(character.positions) for character in nt.find_cast(book)]
    parts = ("sentences", "questions", "pauses")
    signature = cadence.signature(cast, book.marks, use=parts)
    stripped_marks = book.marks & (~(Mark.PARAGRAPH | Mark.SPEECH)).value
    stripped_signature = cadence.signature([np.empty(0, int)], stripped_marks, use=parts)
    assert np.array_equal(signature, stripped_signature, equal_nan=True)
    assert 0 < np.isnan(signature).mean() < 1
    assert np.isfinite(cadence.signature(cast, book.marks)).all()
