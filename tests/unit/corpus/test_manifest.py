from novel_topology.corpus.book import read_book
from novel_topology.corpus.loading import load_corpus
from novel_topology.corpus.manifest import explain_skipped_evaluation
from novel_topology.corpus.validation import validate_books
from support.book_files import write_two_volume_corpus


def test_explain_skipped_evaluation_counts_works_and_lists_merged_volumes(tmp_path):
    for path in write_two_volume_corpus(tmp_path).glob("*/??[uz].txt"):
        path.unlink()
    corpus = load_corpus(str(tmp_path))
    manifest, _ = validate_books(corpus, [read_book(novel.path).record for novel in corpus.novels])
    explanation = explain_skipped_evaluation(manifest)
    assert "has Harbour (2), Parlour (2)" in explanation
    assert "one work each: abv and cdv" in explanation
