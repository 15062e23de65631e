from novel_topology.lang.registry import get_language
from novel_topology.ner.capitalization import CapitalizationModel
from novel_topology.ner.related_names import find_related_names
from novel_topology.text.document import TokenizedDocument
from support.characters import find_candidates, make_sentences


def test_find_related_names_excludes_unrelated_rare_name():
    text = make_sentences(*["Elizabeth"] * 5, "Lizzy", "Elizabeth Orme", "Miss Orme", "Giles")
    document = TokenizedDocument(text, get_language("en"))
    candidates = find_candidates(document)
    accepted = {"elizabeth": candidates["elizabeth"]}
    related = find_related_names(document, CapitalizationModel(document), candidates, accepted)
    assert "giles" in candidates
    assert sorted(related) == ["elizabeth orme", "lizzy", "orme"]
