import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist, pdist

from novel_topology.plots.maps import plot_map
from support.reports import make_manifest_entries


def test_plot_map_preserves_planar_distances_and_links_markers(ax):
    novels = pd.DataFrame(make_manifest_entries(10, 20)).rename(columns={"id": "novel"})
    ids = list(novels["novel"])
    points = np.random.default_rng(0).normal(size=(30, 2))
    distances = pd.DataFrame(cdist(points, points), index=ids, columns=ids)

    plot_map(distances.iloc[::-1], novels, ax=ax)

    drawn_points = np.vstack([markers.get_offsets() for markers in ax.collections])
    assert pdist(drawn_points) == pytest.approx(pdist(points), abs=1e-4)
    urls = [url for markers in ax.collections for url in markers.get_urls()]
    assert urls == [f"#novel-{novel}" for novel in ids]
