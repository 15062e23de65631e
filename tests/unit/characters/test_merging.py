from support.characters import cluster_forms

ALTERNATING_TEXT = 'At last Giles came, and he sat. "Rain," said the Dutchman, and he sighed. ' * 50


def test_merge_addressees_merges_vocative_with_responding_character():
    text = '"Come in, Aunt Clara," said Agnes. "I will," said Mrs. Roux. ' * 6
    assert cluster_forms(text, "Clara Agnes Roux") == [["Agnes"], ["Aunt Clara", "Mrs. Roux"]]


def test_merge_alternating_without_common_clauses_merges_epithet_with_name():
    assert cluster_forms(ALTERNATING_TEXT, "Giles") == [["Giles", "the Dutchman"]]


def test_merge_alternating_with_common_clauses_keeps_clusters_separate():
    text = ALTERNATING_TEXT + "So Giles paid the Dutchman. " * 5
    assert cluster_forms(text, "Giles") == [["Giles"], ["the Dutchman"]]
