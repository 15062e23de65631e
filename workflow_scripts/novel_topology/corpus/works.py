"""Cluster the books that are one work: its volumes, chapters or translations.

A classifier that was trained on one of them could recognize the others by their story rather than
by their author. For the same reason, authors who share a work are held out together.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import csr_array, triu

from novel_topology.corpus.novel import Novel

_MAX_NAMES_PER_WORK = 40
# Each name's relative frequency is capped, so that a shared John and Mary do not merge two books.
_MAX_NAME_FREQUENCY = 0.12
# One merge pass for each threshold. The most similar books merge first and pool their names, since
# a whole work is less likely than one of its chapters to be mistaken for another work.
_SIMILARITY_THRESHOLDS = (0.6, 0.45, 0.35, 0.28, 0.28)
# Titles that differ only in a number, such as "Emma 1" and "Emma 2", need less evidence.
_NUMBERED_TITLE_THRESHOLD = 0.15
_PART_WORD = r"vol(?:ume)?|tome|tom|band|part(?:ie)?|teil|chap(?:ter|itre)?|ch|kapitel"
_NUMBERED_TITLE = re.compile(
    rf"(?P<base>.*?)\W*(?:\b(?P<part>{_PART_WORD})\W*|\b|(?=\d))(?:(?<!\d)\d{{1,3}}|\b[ivxl]+)\W*"
)
_GENERIC_TITLE = re.compile(r"(?:e?book|novel|text|story|tale|doc|file|sample|pg)?[\W\d]*")


class _NumberedTitle(NamedTuple):
    key: tuple[str, str]
    """The author and the title without its number, or the directory if no title remains."""
    has_part_word: bool
    """Whether a word such as "Vol." precedes the number."""


class _WorkClusters:
    """A partition of book indices that never merges books with different `work` labels."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._components = DisjointSet(range(len(labels)))
        # Both lists are valid at the index of each component's root.
        self._labels = list(labels)
        self._first_indices = list(range(len(labels)))

    def merge(self, first_index: int, second_index: int) -> None:
        roots = (self._components[first_index], self._components[second_index])
        labels = {self._labels[root] for root in roots} - {""}
        if len(labels) > 1:
            return
        self._components.merge(*roots)
        merged_root = self._components[first_index]
        self._labels[merged_root] = next(iter(labels), "")
        self._first_indices[merged_root] = min(self._first_indices[root] for root in roots)

    def get_first_index(self, index: int) -> int:
        root: int = self._components[index]
        return self._first_indices[root]


def find_works(novels: Sequence[Novel], name_counts: Sequence[Mapping[str, int]]) -> list[str]:
    """Return each novel's work.

    Books are one work if they have the same `work` label, are numbered parts of one title, or
    share their most frequent names. Books with different labels are never merged.

    Parameters
    ----------
    novels : sequence of Novel
    name_counts : sequence of mappings of str to int
        The counts of each novel's most frequent names.

    Returns
    -------
    list of str
        For each novel, the id of the first novel in its work.
    """
    labels = [novel.work.casefold() for novel in novels]
    titles = [_parse_numbered_title(novel) for novel in novels]
    clusters = _WorkClusters(labels)

    first_index_by_key: dict[str | tuple[str, str], int] = {}
    for index, (label, title) in enumerate(zip(labels, titles, strict=True)):
        if label:
            clusters.merge(index, first_index_by_key.setdefault(label, index))
        if title and title.has_part_word:
            clusters.merge(index, first_index_by_key.setdefault(title.key, index))

    title_keys = [title.key if title else None for title in titles]
    for _, first, second in _find_similar_pairs(_pool_name_counts(name_counts, clusters)):
        if title_keys[first] and title_keys[first] == title_keys[second]:
            clusters.merge(first, second)

    for threshold in _SIMILARITY_THRESHOLDS:
        pooled_counts = _pool_name_counts(name_counts, clusters)
        for similarity, first, second in _find_similar_pairs(pooled_counts):
            if similarity < threshold:
                break
            clusters.merge(first, second)
    return [novels[clusters.get_first_index(index)].id for index in range(len(novels))]


def _parse_numbered_title(novel: Novel) -> _NumberedTitle | None:
    match = _NUMBERED_TITLE.fullmatch(novel.title.casefold())
    if not match or (not match["part"] and _GENERIC_TITLE.fullmatch(match["base"])):
        return None
    base_title = match["base"] or str(PurePath(novel.source).parent)
    return _NumberedTitle((novel.author, base_title), bool(match["part"]))


def _pool_name_counts(
    name_counts: Sequence[Mapping[str, int]], clusters: _WorkClusters
) -> list[Counter[str]]:
    """Sum each work's name counts at the index of its first book. The other entries are empty."""
    pooled_counts = [Counter[str]() for _ in name_counts]
    for index, counts in enumerate(name_counts):
        pooled_counts[clusters.get_first_index(index)].update(counts)
    return pooled_counts


def _find_similar_pairs(name_counts: Sequence[Counter[str]]) -> Iterator[tuple[float, int, int]]:
    """Yield (similarity, index, index) down to `_NUMBERED_TITLE_THRESHOLD`, highest first.

    The similarity is the Bhattacharyya coefficient of the names' capped relative frequencies.
    """
    column_by_name: dict[str, int] = {}
    frequencies = []
    columns = []
    row_offsets = [0]
    for counts in name_counts:
        top_counts = counts.most_common(_MAX_NAMES_PER_WORK)
        total = sum(count for _, count in top_counts)
        for name, count in top_counts:
            frequencies.append(count / total)
            columns.append(column_by_name.setdefault(name, len(column_by_name)))
        row_offsets.append(len(columns))

    values = np.sqrt(np.minimum(frequencies, _MAX_NAME_FREQUENCY))
    matrix = csr_array((values, columns, row_offsets), (len(name_counts), len(column_by_name)))
    pairs = triu(matrix @ matrix.T, k=1)
    selected = np.flatnonzero(pairs.data >= _NUMBERED_TITLE_THRESHOLD)
    selected = selected[np.argsort(-pairs.data[selected], kind="stable")]
    return zip(
        pairs.data[selected].tolist(),
        pairs.row[selected].tolist(),
        pairs.col[selected].tolist(),
        strict=True,
    )


def assign_author_units(authors: Sequence[str], works: Sequence[str]) -> list[str]:
    """Return each book's hold-out unit, which is named after one of its authors.

    Authors who share a work form one unit. A book without an author joins the unit of its work,
    or gets "" if no book of that work has an author.
    """
    components = DisjointSet(authors)
    # DisjointSet picks roots by size. A unit keeps the name of the work's earlier author instead.
    unit_names = {author: author for author in authors}
    first_authors: dict[str, str] = {}
    for author, work in zip(authors, works, strict=True):
        if author:
            first_author = first_authors.setdefault(work, author)
            unit_name = unit_names[components[first_author]]
            components.merge(first_author, author)
            unit_names[components[author]] = unit_name
    return [
        unit_names[components[author or first_authors.get(work, "")]]
        for author, work in zip(authors, works, strict=True)
    ]
