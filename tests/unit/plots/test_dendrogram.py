from collections import Counter

import pandas as pd

from novel_topology.plots.dendrogram import plot_dendrogram
from support.plots import DISTANCES, NOVELS, get_row_labels
from support.reports import make_distance_matrix, make_manifest_entries


def test_plot_dendrogram_merges_clusters_at_their_mean_distance(ax):
    plot_dendrogram(DISTANCES, NOVELS, ax=ax)
    # A link has four (height, row) vertices, of which the second is at the height of the merge.
    links = sorted(ax.collections[0].get_segments(), key=lambda link: link[1, 0])
    assert [link[1, 0] for link in links] == [1, (5 + 4) / 2, (12 + 11 + 7) / 3]
    labels = get_row_labels(ax)
    assert {labels[int(row)] for row in links[0][:, 1]} == {"Ann: 1984", "Ann: B"}
    assert labels[int(links[-1][0, 1])] == "D"


def test_plot_dendrogram_truncated_labels_count_every_novel(ax):
    novels = pd.DataFrame(make_manifest_entries(60, 70)).rename(columns={"id": "novel"})
    authors = novels["author"].to_numpy()
    distances = make_distance_matrix(novels) + 100 * (authors[:, None] != authors)

    labels = get_row_labels(plot_dendrogram(distances, novels, ax=ax))

    novel_counts = Counter()
    for label in labels:
        author, _, description = label.partition(": ")
        novel_counts[author] += int(description.split()[0]) if label.endswith("novels") else 1
    assert novel_counts == {"Author 00": 60, "Author 01": 70}
    assert len(labels) == 90
