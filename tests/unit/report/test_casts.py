"""Which books get bars, an entry and a network."""

import io

import networkx as nx

from novel_topology.corpus.metadata import BookMetadata
from novel_topology.report.casts import BookCasts, summarize_casts
from support.casts import make_cast_from_scenes
from support.reports import DISTANCE_PARAMS, make_novel_frame


def test_summarize_casts_gives_entries_to_books_with_names_and_networks_to_all():
    two_names = make_cast_from_scenes(["AB"])
    empty = make_cast_from_scenes([])
    casts = {
        "usable": BookCasts(two_names, two_names, BookMetadata()),
        "small": BookCasts(two_names, two_names, BookMetadata()),
        "wordless": BookCasts(two_names, two_names, BookMetadata()),
        "rare": BookCasts(empty, two_names, BookMetadata()),
        "nameless": BookCasts(empty, empty, BookMetadata()),
    }
    novels = make_novel_frame(*casts, missing_inputs=[[], ["cast"], ["words"], ["cast"], ["cast"]])
    bars, entries, networks = summarize_casts(
        novels, casts.values(), DISTANCE_PARAMS, show_loops=True, show_gaps=False
    )
    assert set(bars["novel"]) == {"usable", "wordless"}
    assert list(entries) == ["usable", "small", "wordless", "rare"]
    assert "no cast to draw" in entries["rare"]
    assert "<figure" not in entries["rare"]
    assert [len(nx.read_gexf(io.StringIO(networks[novel]))) for novel in casts] == [2, 2, 2, 0, 0]
