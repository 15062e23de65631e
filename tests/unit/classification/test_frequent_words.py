from novel_topology.classification.frequent_words import (
    build_word_matrix,
    load_word_matrix,
    save_word_matrix,
)


def test_load_word_matrix_supports_row_selection_after_round_trip(tmp_path):
    matrix, vocabulary = build_word_matrix([{"b": 1, "a": 3}, {}, {"c": 2, "a": 7}])
    path = tmp_path / "words.npy"
    save_word_matrix(path, matrix)
    assert vocabulary == ["a", "b", "c"]
    assert load_word_matrix(path)[[2, 0]].toarray().tolist() == [[7, 0, 2], [3, 1, 0]]
    assert load_word_matrix(path)[:].sum(axis=0).tolist() == [10, 1, 2]
