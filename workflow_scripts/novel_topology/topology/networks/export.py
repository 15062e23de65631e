"""The GEXF file of a network, for Gephi."""

import io
import re

import networkx as nx

from novel_topology.topology.networks.edges import Network
from novel_topology.topology.networks.graphs import build_graph

_INVALID_XML_CHARACTER = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
# NetworkX has no option to omit either. <meta> has the date and NetworkX's version, which would
# change the bytes between runs, and GEXF's schema has no `name` attribute on <graph>.
_META_ELEMENT = re.compile(r"<meta\b.*?</meta>")
_GRAPH_NAME_ATTRIBUTE = ' name=""'


def format_gexf(network: Network) -> str:
    """Return the graph of `character_network` as GEXF 1.2. Equal networks give equal text."""
    graph = _escape_node_names(build_graph(network))
    stream = io.BytesIO()
    # The report embeds every file, so it is not indented.
    nx.write_gexf(graph, stream, prettyprint=False, version="1.2draft")
    gexf = _META_ELEMENT.sub("", stream.getvalue().decode(), count=1)
    return gexf.replace(_GRAPH_NAME_ATTRIBUTE, "", 1) + "\n"


def _escape_node_names(graph: nx.Graph) -> nx.Graph:
    """Replace characters that XML forbids, and NetworkX would write, with Python's escapes."""
    if not any(_INVALID_XML_CHARACTER.search(name) for name in graph):
        return graph
    escaped_graph = nx.relabel_nodes(graph, _escape_name)
    nx.set_node_attributes(escaped_graph, {name: name for name in escaped_graph}, "label")
    return escaped_graph


def _escape_name(name: str) -> str:
    # Backslashes are escaped too, so that distinct names stay distinct.
    name = name.replace("\\", "\\\\")
    return _INVALID_XML_CHARACTER.sub(lambda match: ascii(match[0]).strip("'"), name)
