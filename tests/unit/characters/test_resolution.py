import pytest

from support.characters import SCENE_SEPARATOR, count_forms, make_sentences, resolve_text


def test_resolve_characters_displays_full_name_unless_main_alias_has_title():
    text = make_sentences(*["Agnes"] * 5, "Agnes Orme", *["Mr. Roux"] * 5, "Giles Roux")
    assert sorted(count_forms(text, "Agnes Orme Giles Roux")) == ["Agnes Orme", "Mr. Roux"]


@pytest.mark.parametrize("text", [SCENE_SEPARATOR, ""], ids=["no_names", "empty"])
def test_resolve_characters_without_names_returns_no_mentions(text):
    assert resolve_text(text, "") == []
