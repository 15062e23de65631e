"""The public network functions, on books and on invalid arguments."""

import os
from itertools import combinations
from pathlib import Path

import pytest

import novel_topology as nt
from novel_topology.characters.cast import Cast, Character
from novel_topology.characters.corrections import Correction
from novel_topology.topology.networks.graphs import character_network, ties_along_book
from support.casts import make_cast_from_scenes
from support.requirements import require


def test_character_network_matches_known_relationships():
    books = nt.read_corpus("novelists").set_index("title")["book"]

    graph = character_network(books["Pride and Prejudice"])
    edges_by_weight = sorted(graph.edges, key=lambda edge: -graph.edges[edge]["weight"])
    assert ("Jane Bennet", "Mr. Bingley") in edges_by_weight[:5]

    neighbors = character_network(books["Emma"])["Emma Woodhouse"]
    assert max(neighbors, key=lambda name: neighbors[name]["weight"]) == "Harriet Smith"

    graph = character_network(books["Bleak House"])
    assert {"Richard Carstone", "Mr. Tulkinghorn"} <= set(graph)
    assert not graph.has_edge("Richard Carstone", "Mr. Tulkinghorn")


def test_character_network_applies_corrections():
    scene = [(0, "Liz", "Elizabeth"), (5, "Eliza"), (9, "Darcy"), (12, "God")]
    mentions = [
        (start + offset, *names) for start in range(0, 2000, 500) for offset, *names in scene
    ]
    book = nt.Book.from_mentions(mentions, 9000)
    book.corrections = [Correction("Eliza", "Elizabeth"), Correction("God")]
    graph = character_network(book)
    assert dict(graph.nodes(data="mentions")) == {"Elizabeth": 8, "Darcy": 4}
    assert graph["Elizabeth"]["Darcy"]["together"] == 12
    assert list(character_network(book, 2)) == list(character_network(nt.find_cast(book), 2))


def test_character_network_accepts_booknlp_output():
    path = Path(os.getenv("NOVEL_TOPOLOGY_DATA", ""), "formats/booknlp/prince_prigio.entities")
    require(path.exists(), "NOVEL_TOPOLOGY_DATA has no BookNLP output")
    book = nt.read_book(path)
    graph = character_network(book)
    mentions = [mention for mention in book.mentions if mention.character_name in graph]
    expected_edges = {
        frozenset((a.character_name, b.character_name))
        for a, b in combinations(mentions, 2)
        if a.character_name != b.character_name and abs(a.position - b.position) <= 100
    }
    assert expected_edges
    assert set(map(frozenset, graph.edges)) == expected_edges


@pytest.mark.parametrize(
    ("scenes", "edge_count"),
    [([], 0), (["A"], 0), (["A", "B"], 0), (["AB"], 1), (["AB", "CD", "E"], 2)],
)
def test_ties_along_book_has_one_row_per_edge(scenes, edge_count):
    assert ties_along_book(make_cast_from_scenes(scenes), parts=3).shape == (edge_count, 3)


@pytest.mark.parametrize(
    ("source", "options", "error_type", "message"),
    [
        ("emma.txt", {}, TypeError, "Book or a Cast"),
        (make_cast_from_scenes(["AB"]), {"window": 0}, ValueError, "window is 0"),
        (make_cast_from_scenes(["AB"]), {"window": 2.5}, ValueError, "expected an integer"),
        (make_cast_from_scenes(["AB"]), {"top": 11}, ValueError, "top is 11"),
        (Cast([Character("A", [1])] * 2, 9, 2), {}, ValueError, "distinct names"),
    ],
)
def test_character_network_rejects_invalid_argument(source, options, error_type, message):
    with pytest.raises(error_type, match=message):
        character_network(source, **options)
