"""The characters that `find_mentions` resolves with the default model."""

import textwrap
from collections import Counter

import pytest

from novel_topology.preprocessing.reading import read_novel
from support.taggers import tag_text


def get_most_frequent_character(mentions, form):
    counts = Counter(mention.character for mention in mentions if mention.form == form)
    return counts.most_common(1)[0][0]


@pytest.mark.parametrize("mode", ["survey", "exhaustive"])
@pytest.mark.parametrize(
    ("story", "expected_characters"),
    [
        ("married_couple", ["Mr. Finch", "Mrs. Finch", "Hugh", "Clara", "Oliver"]),
        ("aliases", ["Walter Finch", "Agnes", "Hugh", "Clara", "Oliver"]),
        ("hyphenated_names", ["Min-jun", "Min-seo", "Agnes", "Walter", "Oliver"]),
        ("honorific_suffix", ["Tanaka", "Yuki", "Kenji", "Hana", "Sora"]),
    ],
)
def test_find_mentions_in_short_story_finds_four_mentions_of_each_character(
    data, default_tagger, story, expected_characters, mode
):
    text = read_novel(data / "faults" / f"{story}.txt").text
    result = tag_text(text, default_tagger, mode=mode)
    mention_counts = Counter(mention.character for mention in result.mentions)
    assert mention_counts == dict.fromkeys(expected_characters, 4)
    assert set(result.contexts) == set(mention_counts)


@pytest.mark.parametrize("mode", ["survey", "exhaustive"])
def test_find_mentions_excludes_greeting_from_name(default_tagger, mode):
    text = '"Hey Martin, wait for me," she said. So Martin waited by the gate. ' * 3
    mentions = tag_text(text, default_tagger, mode=mode).mentions
    assert [mention.name for mention in mentions] == ["Martin"] * 6


def test_find_mentions_of_locations_uses_name_as_character_and_form(default_tagger):
    text = "we drove to Leeds and slept in Leeds that night."
    assert tag_text(text, default_tagger, mode="survey", entity="LOC").mentions == [
        (3, "Leeds", "Leeds", "Leeds", False),
        (7, "Leeds", "Leeds", "Leeds", False),
    ]


def test_find_mentions_in_novel_separates_relatives_regardless_of_line_breaks(data, default_tagger):
    text = read_novel(data / "gutenberg/42671.txt").text
    mentions = tag_text(text, default_tagger, mode="survey").mentions
    expected_characters = {
        "Elizabeth": "Elizabeth Bennet",
        "Lizzy": "Elizabeth Bennet",
        "Miss Eliza": "Elizabeth Bennet",
        "Mr. Bennet": "Mr. Bennet",
        "Mrs. Bennet": "Mrs. Bennet",
        "Miss Bennet": "Jane Bennet",
    }
    characters = {form: get_most_frequent_character(mentions, form) for form in expected_characters}
    assert characters == expected_characters
    wrapped_text = textwrap.fill(text, 50, break_on_hyphens=False, break_long_words=False)
    assert tag_text(wrapped_text, default_tagger, mode="survey").mentions == mentions
