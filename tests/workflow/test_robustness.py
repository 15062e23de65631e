"""The target `robustness`."""

from collections import defaultdict

import pytest

from support.workflow import WorkflowRunner

EBOOKS = {
    "Zola": [56528, 6626, 8600, 5744, 15900, 54686],
    "Dostoyevsky": [2197, 2302, 2554, 2638, 8117, 38241],
}


@pytest.mark.slow
def test_translation_is_nearest_to_original_by_cast_but_not_by_words(tmp_path, data):
    rows = [f"{author},,{ebook}" for author, ebooks in EBOOKS.items() for ebook in ebooks]
    (tmp_path / "corpus.csv").write_text("\n".join(["author,title,ebook", *rows]))
    runner = WorkflowRunner(
        tmp_path, corpus="corpus.csv", mirror=str(data), methods=["paper", "rhythm", "delta"]
    )
    runner.run("robustness")
    ranks = defaultdict(list)
    for row in runner.read_table("robustness/translation.tsv"):
        ranks[row["method"]].append(int(row["rank"]))
    assert ranks["paper"] == ranks["rhythm"] == [1, 1]
    assert len(ranks["delta"]) == 2
    assert max(ranks["delta"]) > 1
