from support.characters import count_forms, resolve_text


def test_find_epithets_keeps_only_speakers():
    text = '"Off," said the Ferry Keeper, by the Town Hall. "No," Grandmother said to the man. '
    mentions = resolve_text(text * 3, "")
    assert len(mentions) == 6
    assert mentions[:2] == [
        (3, "Ferry Keeper", "the Ferry Keeper", "the Ferry Keeper", True),
        (10, "Grandmother", "Grandmother", "Grandmother", True),
    ]


def test_find_epithets_in_french_uses_french_articles():
    text = "Il entra. —Non, dit l'abbé. —Si, dit le comte. " * 3
    assert count_forms(text, "", "fr") == {"l'abbé": {"l'abbé": 3}, "le comte": {"le comte": 3}}
