"""Tagging a text from end to end, with a tiny Flair tagger and with the default checkpoint."""

import gc
import os
import re
import subprocess
import sys
import textwrap
from collections import Counter
from pathlib import Path

import pytest

from novel_topology.corpus.book import read_book
from novel_topology.errors import InputError
from novel_topology.preprocessing.reading import read_novel
from novel_topology.text.tokenization import tokenize
from support.taggers import STORY, list_top_names, tag_text

STORY_FILE = min((Path(__file__).parents[2] / "stories").glob("*/*.txt"))


def list_named_positions(result):
    return [(mention.position, mention.name) for mention in result.mentions]


@pytest.mark.parametrize("mode", ["survey", "exhaustive"])
def test_find_mentions_gives_the_expected_persons_and_places(tiny_tagger, mode):
    assert list_named_positions(tag_text(STORY, tiny_tagger, mode=mode)) == [
        (1, "Hale"),
        (5, "Ada Finch"),
        (9, "Hale"),
        (13, "Hale"),
        (17, "Hale"),
        (19, "Ada Finch"),
        (25, "Ben"),
        (31, "Cora"),
    ]
    places = list_named_positions(tag_text(STORY, tiny_tagger, mode=mode, entity="LOC"))
    assert places == [(4, "Leeds"), (11, "York"), (29, "Leeds")]


def test_survey_keeps_the_most_frequent_names_with_excerpts(tiny_tagger):
    result = tag_text(STORY, tiny_tagger, names=3)
    assert list_top_names(result) == ["Hale", "Ada Finch", "Ben"]
    assert list(result.contexts) == list(Counter(m.character for m in result.mentions))
    assert [len(excerpts) for excerpts in result.contexts.values()] == [3, 2, 1]
    assert all(excerpt in STORY for excerpts in result.contexts.values() for excerpt in excerpts)


def test_survey_drops_a_speaker_whom_the_tagger_rejects(tiny_tagger):
    assert list_top_names(tag_text('"No," said Mr. Orme to Ben. ' * 20, tiny_tagger)) == ["Ben"]


@pytest.mark.parametrize(
    ("setting", "message"), [({"entity": "SHIP"}, "LOC, PER"), ({"precision": "x"}, "float32")]
)
def test_invalid_setting_raises_with_the_choices(tiny_tagger, setting, message):
    with pytest.raises((InputError, ValueError), match=message):
        tag_text(STORY, tiny_tagger, **setting)


def test_find_mentions_enables_garbage_collection_again_after_an_error(tiny_tagger):
    with pytest.raises(InputError):
        tag_text(STORY.upper(), tiny_tagger)
    assert gc.isenabled()


def test_book_mentions_equal_those_of_the_stored_tagger(default_tagger):
    book = read_book(STORY_FILE)
    expected = tag_text(book.text, default_tagger)
    assert (book.mentions, book.record.contexts, book.record.first_person) == expected
    assert book.record.route == "tagged"


def test_find_mentions_is_invariant_to_line_breaks_and_precision(default_tagger):
    text = read_novel(STORY_FILE).text
    result = tag_text(text, default_tagger)
    assert len(list_top_names(result)) >= 5
    assert tag_text(" ".join(text.split()), default_tagger, precision="float32") == result
    assert tag_text(textwrap.fill(text, 30, break_on_hyphens=False), default_tagger) == result
    words = tokenize(text)
    for position, name in list_named_positions(result):
        assert tokenize(name)[0].lower() in words[position].lower()


def test_job_imports_work_offline_without_heavy_modules(default_tagger, tmp_path):
    script = f"""
        import sys
        from pathlib import Path
        from jobs.tag_mentions import Ner, defer_unused_imports
        with defer_unused_imports():
            from novel_topology.corpus.tagging import find_mentions, get_language
            from novel_topology.ner.tagger import load_tagger
        tagger = load_tagger(Path({str(default_tagger)!r}))
        print(find_mentions({STORY!r}, get_language("en"), tagger, Ner()))
        heavy_modules = {{"sklearn", "scipy", "boto3", "sympy", "torch._dynamo", "pandas", "lxml"}}
        assert not heavy_modules & set(sys.modules), heavy_modules & set(sys.modules)
        from flair.training_utils import mean_absolute_error
        assert mean_absolute_error([1.0], [3.0]) == 2
    """
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path)}
    threads = {"OMP_NUM_THREADS": "2", "OMP_WAIT_POLICY": "passive"}
    env = os.environ | offline | threads | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", textwrap.dedent(script)]
    process = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    assert process.returncode == 0, process.stderr
    assert process.stdout.strip() == str(tag_text(STORY, default_tagger))


def test_find_mentions_finds_the_persons_and_places_of_a_real_novel(default_tagger, data):
    text = read_novel(data / "gutenberg/158.txt").text
    persons = tag_text(text, default_tagger, names=6)
    expected_names = ["Emma", "Harriet", "Weston", "Elton", "Knightley", "Woodhouse"]
    assert list_top_names(persons, 6) == expected_names
    expected_count = len(re.findall(r"\bHarriet\b(?! Smith)", text, flags=re.IGNORECASE))
    actual_count = sum(mention.name == "Harriet" for mention in persons.mentions)
    assert actual_count == pytest.approx(expected_count, abs=2)
    places = tag_text(text, default_tagger, entity="LOC", names=4)
    assert set(list_top_names(places)) == {"Hartfield", "Highbury", "Randalls", "London"}
