"""Rejection of books that the model or the survey cannot read."""

from collections import Counter

import pytest

from novel_topology.errors import InputError
from novel_topology.lang.registry import get_language
from novel_topology.ner.model import DEFAULT_MODEL
from novel_topology.ner.suitability import check_language
from novel_topology.preprocessing.reading import read_novel
from novel_topology.text.document import TokenizedDocument
from support.taggers import STORY, list_top_names, tag_text


def test_script_without_capitals_requires_the_exhaustive_mode(tiny_tagger):
    text = "我见明。明笑了。" * 3
    with pytest.raises(InputError, match=r"capital letters.*exhaustive"):
        tag_text(text, tiny_tagger, language="zh")
    mentions = tag_text(text, tiny_tagger, language="zh", mode="exhaustive").mentions
    assert [mention[:2] for mention in mentions] == [(n, "明") for n in (2, 3, 8, 9, 14, 15)]


@pytest.mark.parametrize("convert_case", [str.upper, str.lower])
def test_text_in_a_single_case_is_rejected(tiny_tagger, convert_case):
    with pytest.raises(InputError, match="capital letters"):
        tag_text(convert_case(STORY), tiny_tagger)


def test_capitalized_nouns_are_accepted_if_the_model_does_not_tag_them(tiny_tagger):
    sentences = [f"Da hatte Ada Glück{n} im Haus{n} am See mit Blick auf Ben." for n in range(150)]
    mentions = tag_text(" ".join(sentences), tiny_tagger, language="de").mentions
    assert Counter(mention.name for mention in mentions) == {"Ada": 150, "Ben": 150}


@pytest.mark.parametrize("mode", ["survey", "exhaustive"])
@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("ru", "Вчера Анна долго говорила с Борисом о погоде. "),
        ("zh", "他们昨天在园里遇见了宝玉。"),
    ],
)
def test_default_model_rejects_other_scripts(default_tagger, code, text, mode):
    with pytest.raises(InputError, match=r"script.*cannot read.*model for the book's language"):
        tag_text(text * 30, default_tagger, language=code, mode=mode)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("pl", r"\(pl\).*such as Babelscape/"),
        ("cs", r"\(cs\).*language\.$"),
    ],
)
def test_check_language_rejects_only_an_english_model(code, expected):
    document = TokenizedDocument("Ada Finch", get_language(code))
    check_language(document, "someone/multilingual")
    with pytest.raises(InputError, match=expected):
        check_language(document, DEFAULT_MODEL)


def test_default_model_rejects_a_german_novel(default_tagger, data):
    with pytest.raises(InputError, match="common nouns"):
        tag_text(read_novel(data / "gutenberg/5323.txt").text, default_tagger, language="de")


def test_default_model_tags_a_french_novel_with_a_warning(default_tagger, data, caplog):
    text = read_novel(data / "gutenberg/7461.txt").text
    names = list_top_names(tag_text(text, default_tagger, language="fr", names=6), 6)
    assert set(names) == {"Thérèse", "Laurent", "Camille", "Raquin", "Michaud", "Grivet"}
    assert "language" in caplog.text
