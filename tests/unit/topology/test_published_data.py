"""Eq. 1 to 4 with the 2018 errors, against the intermediate results that the authors published."""

import csv

import numpy as np
import pytest

from novel_topology.characters.cast import make_cast
from novel_topology.characters.pretagged import read_pretagged
from novel_topology.topology.equations import cast_distances, persistence
from novel_topology.topology.novel_distances import compute_diagram_distances
from novel_topology.topology.params import ERRORS_2018

PUBLISHED_T_LABELS = ("t_minus0.1", "t_zero", "t_plus0.1")


@pytest.fixture(scope="module")
def matrices_by_novel(data):
    """The computed matrices, with the authors' names for the novels and their order of rows."""
    matrices = {}
    for path in (data / "corenlp2018/Raw.Index").iterdir():
        title, _, author_and_suffix = path.name[3:].rpartition(" by ")
        novel = f"{author_and_suffix.split('.')[0]}.{title.replace('.', '')}"
        cast = make_cast(*read_pretagged(path), top=10, bare_names=True, ascii_case=True)
        # Lowercasing the bytes changes only A to Z.
        order = np.argsort([name.encode().lower().decode() for name in cast.names])
        matrices[novel] = cast_distances(cast, errors=ERRORS_2018)[:, order][:, :, order]
    return matrices


def test_cast_distances_equal_all_225_published_matrices(data, matrices_by_novel):
    assert len(matrices_by_novel) == 75
    for novel, matrices in matrices_by_novel.items():
        for t_label, actual in zip(PUBLISHED_T_LABELS, matrices, strict=True):
            path = data / f"corenlp2018/wasserstein/{novel}.{t_label}.csv"
            expected = np.loadtxt(path, delimiter=",", skiprows=1)
            assert np.abs(actual - expected).max() < 1e-12, path.name


def test_compute_diagram_distances_equals_r_tda_package(data, matrices_by_novel):
    with (data / "corenlp2018/r_tda/wasserstein.tsv").open(encoding="utf-8") as stream:
        _, *rows = csv.reader(stream, delimiter="\t")
    expected = np.array([row[2:] for row in rows], dtype=float)
    assert expected.shape == (2775, 6)
    novels = list(matrices_by_novel)
    diagrams = [persistence(matrices) for matrices in matrices_by_novel.values()]
    left = np.array([novels.index(row[0]) for row in rows])
    right = np.array([novels.index(row[1]) for row in rows])

    actual = compute_diagram_distances(diagrams, left, right, order=1, errors=ERRORS_2018)

    assert np.abs(actual.reshape(6, -1).T - expected).max() < 1e-12
