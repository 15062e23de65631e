"""The sentences under each figure of a novel's entry. Each must be true for any values.

In the page's wording, an edge is a "tie", its weight a "strength", a connected component a
"circle", and a loop's representative cycle a "ring". `unit` is "word" or "token".
"""

from collections.abc import Iterator, Sequence

import numpy as np

from novel_topology.characters.cast import Cast
from novel_topology.formatting import format_count, format_list
from novel_topology.plots.barcodes import Barcode
from novel_topology.plots.cast_curves import GapCurve
from novel_topology.plots.edge_selection import find_changing_edges, select_comparable_edges
from novel_topology.plots.layout import MAX_CYCLES, label_cycles
from novel_topology.topology.networks.edges import DEFAULT_PART_COUNT, DEFAULT_WINDOW, Edge, Network
from novel_topology.topology.networks.persistence import (
    Loop,
    Merge,
    NetworkPersistence,
    find_max_component_split,
)

_MAX_LISTED_NAMES = 4
_MAX_LISTED_MEMBERS = 6
# A smaller weight would be rounded to 0.00.
_MIN_DISPLAYED_WEIGHT = 0.005
_PART_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "last"),
)


def describe_cast(cast: Cast) -> Iterator[str]:
    """Name the most frequent characters, and those who appear in only one half of the book."""
    if len(cast) > 1:
        max_count = max(len(character.positions) for character in cast)
        names = [character.name for character in cast if len(character.positions) == max_count]
        frequency = format_count(max_count, "time")
        if len(names) > 1:
            frequency += " each"
        yield f"Named most often: {_format_names(names)}, {frequency}."
    midpoint = cast.length / 2
    late_names = [character.name for character in cast if character.positions[0] >= midpoint]
    early_names = [character.name for character in cast if character.positions[-1] < midpoint]
    if late_names:
        yield f"Named only in the second half: {format_list(late_names)}."
    if early_names:
        yield f"Named only in the first half: {format_list(early_names)}."
    if not late_names and not early_names:
        subject = "Everyone here" if len(cast) > 1 else cast[0].name
        yield f"{subject} is named in both halves."


def describe_network(network: Network, unit: str) -> Iterator[str]:
    """Describe the heaviest edges and the missing ones. The network must have an edge."""
    edges = list(network.edges.values())
    yield from _describe_heaviest_edge(edges)
    protagonist = network.cast[0].name
    if protagonist not in edges[0].pair:
        yield from _describe_closest_partners(protagonist, edges)

    most_surprising = max(edges, key=lambda edge: edge.weight - edge.expected_weight)
    if most_surprising.is_above_chance:
        yield (
            f"No tie stands further above chance than that of {format_list(most_surprising.pair)} "
            f"({_format_weight(most_surprising.weight)}, "
            f"where chance gives {_format_weight(most_surprising.expected_weight)})."
        )
    else:
        yield "No tie is stronger than chance would make it."

    pair_count = len(network.cast) * (len(network.cast) - 1) // 2
    missing_count = pair_count - len(edges)
    if missing_count:
        verb = "is" if missing_count == 1 else "are"
        yield (
            f"Of the {pair_count:,} pairs, {missing_count:,} {verb} never named within "
            f"{DEFAULT_WINDOW} {unit}s."
        )
    elif pair_count > 1:
        yield "Every pair meets at least once."


def describe_components(persistence: NetworkPersistence) -> Iterator[str]:
    """Describe the components at their most numerous, and at the end. There must be a merge."""
    weight, components = find_max_component_split(persistence.merges)
    if len(components) > 1:
        members = "; ".join(format_list(names, _MAX_LISTED_MEMBERS) for names in components)
        yield (
            f"At the strength {_format_weight(weight)} there are {len(components)} circles: "
            f"{members}."
        )
    else:
        yield f"There is only ever one circle, which begins with {format_list(components[0])}."

    if len(persistence.components) > 1:
        members = "; ".join(map(_format_names, persistence.components))
        yield f"The cast falls into {len(persistence.components)} parts that never meet: {members}."
    elif len(persistence.merges) > 1:
        last_merge = persistence.merges[-1]
        first, second = last_merge.components
        smaller = first if len(first) < len(second) else second
        yield (
            f"The whole cast is one circle at {_format_weight(last_merge.weight)}, when the tie of "
            f"{format_list(last_merge.pair)} brings in {_format_names(smaller)}."
        )


def describe_loops(network: Network, persistence: NetworkPersistence) -> Iterator[str]:
    """Describe each cycle that is drawn, and count the other loops."""
    cycle_count = len(persistence.loops_with_cycle)
    drawn_count = min(cycle_count, MAX_CYCLES)
    for letter, loop in label_cycles(persistence)[:drawn_count]:
        yield f"Ring {letter} runs {' – '.join(loop.cycle)} and back."
        yield f"Its weakest side is {_format_weight(loop.birth)}."
        yield _describe_chords(network, loop)

    loops = format_count(len(persistence.loops), "loop")
    if not persistence.loops:
        yield "The network has no loop."
    elif not cycle_count:
        yield f"The network has {loops}, but no clear ring was found, so none is drawn."
    elif len(persistence.loops) > drawn_count:
        limit = f", of which the first {drawn_count} are drawn" if cycle_count > drawn_count else ""
        yield f"The network has {loops}. A clear ring was found for {cycle_count:,}{limit}."


def describe_merge(merge: Merge) -> str:
    """Return a merge's weight and members, as in "0.40: Ann joins Bo"."""
    first, second = merge.components
    verb = "joins" if len(second) == 1 else "join"
    cause = f", through {format_list(merge.pair)}" if len(first) + len(second) > 2 else ""
    return (
        f"{_format_weight(merge.weight)}: "
        f"{_format_names(second)} {verb} {_format_names(first)}{cause}."
    )


def describe_edge_changes(network: Network) -> Iterator[str]:
    """Describe how the weights vary along the book. The network must have an edge."""
    heaviest = next(iter(network.edges.values()))
    part_indices = np.flatnonzero(heaviest.cooccurrences_by_part)
    if len(part_indices) == 1:
        extent = f"the {_PART_ORDINALS[part_indices[0]]} tenth of the book only"
    elif len(part_indices) == DEFAULT_PART_COUNT:
        extent = "each of the book's ten parts"
    else:
        extent = f"{len(part_indices)} of the book's ten parts"
    yield f"The pair in the top row, {format_list(heaviest.pair)}, meet in {extent}."

    changing_edges = find_changing_edges(network)
    for verb, edge in changing_edges.items():
        before, after = map(_format_weight, edge.compute_weights_by_part(2))
        yield (
            f"The tie of {format_list(edge.pair)} {verb} most, from {before} in the first half to "
            f"{after} in the second."
        )
    if not select_comparable_edges(network):
        yield "No pair is named often enough in both halves of the book to compare them."
    elif not changing_edges:
        yield "No tie that can be compared changes much from the first half to the second."


def describe_paper_diagram(barcode: Barcode, network: Network) -> Iterator[str]:
    """Contrast the extremes of the paper's distance with the network, and count the bars."""
    pairs = np.transpose(np.triu_indices(len(barcode.cast), 1))
    if len(pairs) > 1:
        distances = barcode.distances[*pairs.T]
        extremes = {
            "By this distance no two are closer": pairs[distances.argmin()],
            "No two are farther apart": pairs[distances.argmax()],
        }
        for opening, indices in extremes.items():
            first, second = (barcode.cast[index] for index in indices)
            yield (
                f"{opening} than {first.name} and {second.name}, who are named "
                f"{len(first.positions):,} and {len(second.positions):,} times."
            )
            edge = network.get_edge(first.name, second.name)
            yield f"Their tie is {_format_weight(edge.weight)}." if edge else "They never meet."
    counts = [format_count(len(barcode.merges), "merge")]
    if barcode.with_loops:
        counts.append(format_count(len(barcode.loops), "loop") if barcode.loops else "no loop")
    yield f"The diagram has {format_list(counts)}."


def describe_gaps(curves: Sequence[GapCurve], unit: str) -> Iterator[str]:
    """Summarize the three curves of `compute_gap_curves`."""
    repeats, handovers, returns = curves
    transition_count = repeats.gap_count + handovers.gap_count
    if transition_count:
        yield (
            f"The next name repeats the last {repeats.gap_count:,} times out of "
            f"{transition_count:,}."
        )
    if returns.gap_count:
        yield f"The median wait until a name comes back is {returns.median:,.10g} {unit}s."
    else:
        yield "No name comes back."


def _format_weight(weight: float) -> str:
    """Use two decimals, but never show a positive weight as zero."""
    if weight == 0:
        return "0"
    return "under 0.01" if weight < _MIN_DISPLAYED_WEIGHT else f"{weight:.2f}"


def _format_names(names: Sequence[str]) -> str:
    return format_list(names, _MAX_LISTED_NAMES)


def _describe_heaviest_edge(edges: Sequence[Edge]) -> Iterator[str]:
    heaviest = edges[0]
    tied_count = sum(edge.weight == heaviest.weight for edge in edges)
    subject = f"One of the {tied_count} strongest ties" if tied_count > 1 else "The strongest tie"
    yield (
        f"{subject} joins {format_list(heaviest.pair)} ({_format_weight(heaviest.weight)}): "
        f"{heaviest.cooccurrence_count:,} of their {heaviest.mention_count:,} mentions have the "
        f"other near, in {format_count(heaviest.passage_count, 'passage')}."
    )
    if heaviest.passage_count == 1:
        yield "One passage says little about the book as a whole."


def _describe_closest_partners(name: str, edges: Sequence[Edge]) -> Iterator[str]:
    incident_edges = [edge for edge in edges if name in edge.pair]
    if not incident_edges:
        return
    max_weight = incident_edges[0].weight
    partners = [
        edge.second if edge.first == name else edge.first
        for edge in incident_edges
        if edge.weight == max_weight
    ]
    yield (
        f"The strongest for {name} is with {_format_names(partners)} "
        f"({_format_weight(max_weight)})."
    )


def _describe_chords(network: Network, loop: Loop) -> str:
    """Describe the edges between a cycle's non-adjacent members, one by one if there are two."""
    pairs = loop.non_adjacent_pairs
    if len(pairs) > 2:
        max_weight = max(network.get_weight(*pair) for pair in pairs)
        predicate = "never meet"
        if max_weight:
            predicate = f"seldom meet (the strongest tie is {_format_weight(max_weight)})"
        return f"Those who are not neighbours in it {predicate}."
    clauses = []
    for pair in pairs:
        edge = network.get_edge(*pair)
        predicate = f"seldom meet ({_format_weight(edge.weight)})" if edge else "never meet"
        clauses.append(f"{format_list(pair)} {predicate}")
    return f"Across it, {', and '.join(clauses)}."
