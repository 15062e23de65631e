import codecs
from dataclasses import replace

import pytest

import novel_topology as nt
from novel_topology.verification.background import load_shipped_background
from novel_topology.verification.background_selection import BackgroundSelector
from novel_topology.verification.extraction import UnsupportedComparisonError
from support.authors import generate_text, make_book


def test_resolve_language_keeps_known_language_and_otherwise_checks_vocabulary():
    resolve_language = BackgroundSelector().resolve_language
    text = generate_text("A", "Title", 2000)
    assert resolve_language(make_book(text, language="de")) == "de"
    assert resolve_language(make_book(text)) == "en"
    assert resolve_language(make_book(codecs.encode(text, "rot13"))) == "unknown"
    assert resolve_language(nt.Book.from_mentions([(1, "Ann")], 5000)) == "en"


@pytest.mark.parametrize(
    ("languages", "primary", "supporting"),
    [
        (("en", "en"), "words", ["marks"]),
        (("en", "fr"), "cadence", []),
        (("fr", "en"), "cadence", []),
    ],
)
def test_selector_returns_shipped_backgrounds_of_languages(languages, primary, supporting):
    selector = BackgroundSelector()
    background = selector.select_primary(*languages)
    assert background is load_shipped_background(primary)
    assert selector.select_supporting(background) == list(map(load_shipped_background, supporting))


def test_custom_background_replaces_only_backgrounds_within_one_language():
    custom = replace(load_shipped_background("words"), languages=["de"])
    selector = BackgroundSelector(custom)
    assert selector.select_primary("de", "de") is custom
    assert selector.select_primary("en", "fr") is load_shipped_background("cadence")
    with pytest.raises(UnsupportedComparisonError, match=r"its language \(en\)"):
        selector.select_primary("en", "en")


def test_custom_background_has_no_supporting_evidence():
    custom = replace(load_shipped_background("words"))
    assert BackgroundSelector(custom).select_supporting(custom) == []
