"""The nearest novels that each entry lists."""

from novel_topology.report.neighbors import find_neighbors
from support.reports import make_manifest_entries, make_results


def test_find_neighbors_excludes_same_work_and_unknown_authors(tmp_path):
    entries = make_manifest_entries(5, 5)
    entries[1] |= {"author": "", "group": ""}
    entries[2] |= {"work": entries[3]["work"], "unit": entries[3]["work"]}
    results = make_results(tmp_path, entries, {"paper": 70})
    distances = results.scored_methods[0].read_distances()
    neighbors = find_neighbors(results, results.novels)["paper"]
    for query in entries:
        candidate_ids = [
            entry["id"] for entry in entries if entry["author"] and entry["work"] != query["work"]
        ]
        expected = sorted(candidate_ids, key=distances[query["id"]].get)[:3]
        assert [neighbor.novel for neighbor in neighbors[query["id"]]] == expected


def test_find_neighbors_with_too_few_other_works_returns_fewer(tmp_path):
    entries = make_manifest_entries(2, 1)
    entries[1]["work"] = entries[0]["work"]
    results = make_results(tmp_path, entries, {}, unscored_methods=["delta"])
    neighbors = find_neighbors(results, results.novels)["delta"]
    assert [len(neighbors[entry["id"]]) for entry in entries] == [1, 1, 2]
