"""Compare the edge weight with other measures of closeness, on the 74 shipped mention tables."""

from collections import defaultdict
from itertools import combinations

import numpy as np
from scipy.stats import spearmanr

import novel_topology as nt
from markdown_tables import print_table
from novel_topology.characters.cast import Cast, Character
from novel_topology.topology.equations import cast_distances
from novel_topology.topology.networks.edges import DEFAULT_WINDOW, build_network
from novel_topology.topology.networks.persistence import compute_network_persistence

EXAMPLE_PAIRS = {
    "Pride and Prejudice": ("Jane Bennet", "Mr. Bingley"),
    "Emma": ("Emma Woodhouse", "Harriet Smith"),
    "Bleak House": ("Richard Carstone", "Mr. Tulkinghorn"),
}
CAST_SIZE = 10
LARGE_CAST_SIZE = 30
WINDOWS = (25, 50, 200, 400)
# The length in words of the alternating blocks that give the split-half correlation.
BLOCK_LENGTH = 2000
COOCCURRENCES = "Co-occurrence count"


def compute_paper_distances(cast):
    """Return the paper's distance of each pair at t = 0, the more frequent character first."""
    distances = []
    for pair in combinations(cast, 2):
        characters = sorted(pair, key=lambda character: -len(character.positions))
        matrices = cast_distances(Cast(characters, cast.length, top=2))
        distances.append(matrices[1, 0, 1])
    return np.array(distances)


def compute_closeness(cast):
    """Return each measure's value for every pair of characters. A higher value is closer."""
    network = build_network(cast)
    edges = [network.get_edge(*pair) for pair in combinations(cast.names, 2)]
    weights = np.array([edge.weight if edge else 0.0 for edge in edges])
    expected_weights = np.array([edge.expected_weight if edge else 0.0 for edge in edges])
    return {
        "Weight": weights,
        COOCCURRENCES: np.array([edge.cooccurrence_count if edge else 0 for edge in edges]),
        "Weight above chance": np.maximum(weights - expected_weights, 0),
        "The paper's closeness": -compute_paper_distances(cast),
    }


def select_alternate_blocks(cast, parity):
    """Keep the mentions in the even or odd blocks. A character with none gets the last word."""
    characters = []
    for character in cast:
        positions = [
            position for position in character.positions if position // BLOCK_LENGTH % 2 == parity
        ]
        characters.append(Character(character.name, positions or [cast.length - 1]))
    return Cast(characters, cast.length, cast.top)


def compute_rank_correlation(first, second):
    """Return Spearman's correlation, or NaN if either input is constant."""
    return spearmanr(first, second).statistic if np.ptp(first) and np.ptp(second) else np.nan


def score_measures(cast):
    """Return each measure's statistics in one novel, in the order of the printed columns."""
    mention_counts = [len(character.positions) for character in cast]
    larger_counts, smaller_counts = np.transpose(list(combinations(mention_counts, 2)))
    closeness = compute_closeness(cast)
    even_half = compute_closeness(select_alternate_blocks(cast, parity=0))
    odd_half = compute_closeness(select_alternate_blocks(cast, parity=1))
    cooccurs = closeness[COOCCURRENCES] > 0
    return {
        measure: [
            compute_rank_correlation(values, closeness[COOCCURRENCES]),
            compute_rank_correlation(values, larger_counts * smaller_counts),
            compute_rank_correlation(values, larger_counts / smaller_counts),
            compute_rank_correlation(even_half[measure], odd_half[measure]),
            np.mean(values[cooccurs] == 0) if cooccurs.any() else np.nan,
        ]
        for measure, values in closeness.items()
    }


def rank_pair(cast, pair):
    """Return the rank of `pair` by each measure, where 1 is the closest."""
    index = list(combinations(cast.names, 2)).index(pair)
    return {
        measure: 1 + np.sum(values > values[index]) if values[index] else "no edge"
        for measure, values in compute_closeness(cast).items()
    }


def print_measure_comparison(casts_by_title):
    scores_by_measure = defaultdict(list)
    for cast in casts_by_title.values():
        for measure, scores in score_measures(cast).items():
            scores_by_measure[measure].append(scores)
    example_ranks = [
        rank_pair(casts_by_title[title], pair) for title, pair in EXAMPLE_PAIRS.items()
    ]
    rows = []
    for measure, scores in scores_by_measure.items():
        medians = [f"{median:.2f}" for median in np.nanmedian(scores, axis=0)]
        rows.append([measure, *medians, *(ranks[measure] for ranks in example_ranks)])
    header = [
        "Measure",
        "Co-occurrences",
        "Product of counts",
        "Ratio of counts",
        "Split-half",
        "Co-occur without an edge",
        *(" and ".join(pair) for pair in EXAMPLE_PAIRS.values()),
    ]
    print_table(header, rows)


def compute_weights(cast, window):
    network = build_network(cast, window=window)
    return [network.get_weight(*pair) for pair in combinations(cast.names, 2)]


def print_window_sensitivity(casts):
    rows = []
    for window in WINDOWS:
        correlations = [
            compute_rank_correlation(
                compute_weights(cast, window), compute_weights(cast, DEFAULT_WINDOW)
            )
            for cast in casts
        ]
        rows.append([window, f"{np.nanmedian(correlations):.2f}"])
    print_table(["Window", f"Correlation with {DEFAULT_WINDOW} words"], rows)


def count_network_features(casts):
    """Return the counts over all novels, by column name."""
    networks = [build_network(cast) for cast in casts]
    results = [compute_network_persistence(network) for network in networks]
    # A network's edges are sorted by descending weight.
    edge_lists = [list(network.edges.values()) for network in networks if network.edges]
    top_edges = [edges[0] for edges in edge_lists]
    top_raw_edges = [
        max(edges, key=lambda edge: edge.cooccurrence_count / edge.mention_count)
        for edges in edge_lists
    ]
    return {
        "Novels with an edge": len(edge_lists),
        "Top edge has one passage": sum(edge.passage_count == 1 for edge in top_edges),
        "Without the minimum denominator": sum(edge.passage_count == 1 for edge in top_raw_edges),
        "Loops": sum(len(result.loops) for result in results),
        "Cycles": sum(len(result.loops_with_cycle) for result in results),
        "Novels with a cycle": sum(bool(result.loops_with_cycle) for result in results),
    }


def main():
    corpus = nt.read_corpus("novelists")
    casts_by_title = {row.title: nt.find_cast(row.book, CAST_SIZE) for row in corpus.itertuples()}
    print_measure_comparison(casts_by_title)
    print_window_sensitivity(casts_by_title.values())
    counts = count_network_features(casts_by_title.values())
    large_counts = count_network_features(
        [nt.find_cast(book, LARGE_CAST_SIZE) for book in corpus["book"]]
    )
    rows = [[CAST_SIZE, *counts.values()], [LARGE_CAST_SIZE, *large_counts.values()]]
    print_table(["Cast", *counts], rows)
