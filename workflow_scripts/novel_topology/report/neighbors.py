"""Each book's nearest neighbors under each method."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from novel_topology.classification.neighbors import find_nearest
from novel_topology.report.results import MethodResult, Results

_NEIGHBOR_COUNT = 3


class Neighbor(NamedTuple):
    """A novel's id, and its distance from the query novel."""

    novel: str
    distance: float


# Indexed by method name and then by novel id.
type NeighborIndex = dict[str, dict[str, list[Neighbor]]]


def find_neighbors(results: Results, queries: pd.DataFrame) -> NeighborIndex:
    """Find the nearest books of other works for each novel of `queries`, the nearest first.

    In a cross-validated run only books with a group are candidates, since only those can suggest
    an attribution.
    """
    neighbors = {}
    for method in results.displayed_methods:
        candidates = method.novels
        if results.scored_methods:
            candidates = candidates[candidates["group"] != ""]
        measured_queries = queries[queries["novel"].isin(method.novels["novel"])]
        neighbors[method.name] = _find_method_neighbors(method, measured_queries, candidates)
    return neighbors


def _find_method_neighbors(
    method: MethodResult, queries: pd.DataFrame, candidates: pd.DataFrame
) -> dict[str, list[Neighbor]]:
    is_same_work = queries["work"].to_numpy()[:, None] == candidates["work"].to_numpy()
    matrix = method.read_distances().loc[queries["novel"], candidates["novel"]]
    distances = np.where(is_same_work, np.inf, matrix)
    nearest_indices = find_nearest(distances, _NEIGHBOR_COUNT)
    candidate_ids = candidates["novel"].tolist()
    neighbors = {}
    for novel, row, indices in zip(queries["novel"], distances, nearest_indices, strict=True):
        # `find_nearest` fills every slot, even if fewer candidates are of other works.
        valid_indices = indices[: np.isfinite(row).sum()]
        neighbors[novel] = [Neighbor(candidate_ids[index], row[index]) for index in valid_indices]
    return neighbors
