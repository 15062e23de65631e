from novel_topology.topology.components import merge_components


def test_merge_components_skips_cycle_edges_and_lists_lowest_node_first():
    merges, components = merge_components(6, [(4, 1), (2, 3), (3, 4), (1, 2), (5, 0)])
    assert merges == [
        ((1, 4), ([1], [4])),
        ((2, 3), ([2], [3])),
        ((4, 3), ([1, 4], [2, 3])),
        ((0, 5), ([0], [5])),
    ]
    assert components == [[0, 5], [1, 2, 3, 4]]
