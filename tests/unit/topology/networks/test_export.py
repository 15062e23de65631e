import io

import networkx as nx
import pytest
from lxml import etree

from novel_topology.topology.networks.edges import build_network
from novel_topology.topology.networks.export import format_gexf
from novel_topology.topology.networks.graphs import character_network
from support.casts import make_cast_from_scenes, make_random_cast

SPECIAL_NAMES = [
    '<b a="1">&amp;',
    "=1+1",
    'O\'Hara "Jo" />',
    "林黛玉",
    "a\tb\nc",
    "1",
    "NA",
    " x ",
    "a\\b\r\u2028",
    '<meta> name=""</meta>',
]


def export_cast(cast):
    return format_gexf(build_network(cast)).encode()


def test_format_gexf_round_trip_preserves_graph():
    cast = make_random_cast(1, len(SPECIAL_NAMES), scenes=30, names=SPECIAL_NAMES)
    expected = character_network(cast)
    assert set(expected) == set(SPECIAL_NAMES)
    assert expected.edges

    actual = nx.read_gexf(io.BytesIO(export_cast(cast)))

    for _, _, attributes in actual.edges(data=True):
        del attributes["id"]
    assert type(actual) is nx.Graph
    assert dict(actual.nodes) == dict(expected.nodes)
    assert actual.adj == expected.adj


def test_format_gexf_omits_date_and_graph_name():
    root = etree.fromstring(export_cast(make_cast_from_scenes(["AB"])))
    assert root.get("version") == "1.2"
    (graph,) = root
    assert dict(graph.attrib) == {"defaultedgetype": "undirected", "mode": "static"}


@pytest.mark.parametrize("scenes", [[], ["A"], ["A", "B"], ["AB"], ["AB", "CD", "E"]])
def test_format_gexf_keeps_all_nodes_of_small_cast(scenes):
    cast = make_cast_from_scenes(scenes)
    assert list(nx.read_gexf(io.BytesIO(export_cast(cast)))) == cast.names


def test_format_gexf_escapes_invalid_xml_characters_without_collisions():
    cast = make_cast_from_scenes([["a\x01", "a\x02", r"a\x01", "a\ud800", "a\uffff"]])
    graph = nx.read_gexf(io.BytesIO(export_cast(cast)))
    expected_names = [r"a\x01", r"a\x02", r"a\\x01", r"a\ud800", r"a\uffff"]
    assert list(graph.nodes(data="label")) == [(name, name) for name in expected_names]
    assert len(graph.edges) == 10
