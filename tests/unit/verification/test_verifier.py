from novel_topology.verification.extraction import extract_features
from novel_topology.verification.verifier import AuthorshipVerifier
from support.authors import generate_book


def test_select_comparisons_extracts_unusable_book_once_for_all_candidates(monkeypatch):
    extracted_titles = []

    def record_extraction(background, book):
        extracted_titles.append(book.title)
        return extract_features(background, book)

    monkeypatch.setattr("novel_topology.verification.verifier.extract_features", record_extraction)
    works_by_author = {author: {author: [generate_book(author, "Known", 1000)]} for author in "ABC"}
    verifier = AuthorshipVerifier(works_by_author, background=None)

    comparisons = verifier.select_comparisons(generate_book("A", "Short", 500), held_out_works=())

    assert comparisons.primary == []
    assert list(comparisons.untested_reasons) == ["A", "B", "C"]
    assert all("too short" in reason for reason in comparisons.untested_reasons.values())
    assert extracted_titles == ["Short"]
