"""The checksum of a book that consists of BookNLP's two files."""

import pytest

from novel_topology.corpus.checksums import compute_book_checksum


@pytest.mark.parametrize("names", [("a.entities", "a.tokens"), ("a.ENTITIES", "a.TOKENS")])
def test_compute_book_checksum_after_edit_to_tokens_file_changes(tmp_path, names):
    entities_path, tokens_path = (tmp_path / name for name in names)
    entities_path.write_text("a")
    tokens_path.write_text("b")
    original_checksum = compute_book_checksum(entities_path)
    tokens_path.write_text("c")
    assert compute_book_checksum(entities_path) not in (original_checksum, "")
