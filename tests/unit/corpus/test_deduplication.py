import json
import random
import zlib

import pytest

from novel_topology.characters.pretagged import read_pretagged
from novel_topology.corpus.deduplication import (
    compute_fingerprint,
    compute_mention_fingerprint,
    find_duplicates,
)
from novel_topology.preprocessing.reading import read_novel
from novel_topology.text.tokenization import tokenize

VOCABULARY = [f"w{rank}" for rank in range(2000)]
ZIPF_WEIGHTS = [1 / rank for rank in range(1, 2001)]


def generate_words(seed, length=10_000):
    return random.Random(seed).choices(VOCABULARY, ZIPF_WEIGHTS, k=length)


def find_duplicate_books(**words_by_book):
    fingerprints = {name: compute_fingerprint(words) for name, words in words_by_book.items()}
    return find_duplicates(fingerprints)


def test_compute_fingerprint_of_short_text_is_its_casefolded_crc():
    assert compute_fingerprint(["Zoë", "LEFT"]) == [zlib.crc32("zoë left".encode())]


def test_compute_fingerprint_of_long_book_compresses_below_two_kilobytes():
    fingerprint = compute_fingerprint(generate_words(0, 50_000))
    assert len(zlib.compress(json.dumps(fingerprint).encode())) < 2048


@pytest.mark.parametrize("seed", range(5))
def test_find_duplicates_detects_edition_with_deletions_and_preface(seed):
    rng = random.Random(seed)
    original = generate_words(seed)
    edition = generate_words(91, 2000) + [word.upper() for word in original if rng.random() > 0.05]
    pairs = find_duplicate_books(original=original, unrelated=generate_words(90), edition=edition)
    assert pairs == [("original", "edition")]


@pytest.mark.parametrize("seed", range(5))
def test_find_duplicates_detects_story_in_collection(seed):
    story = generate_words(seed, 3000)
    collection = generate_words(90, 30_000) + story + generate_words(91, 30_000)
    assert find_duplicate_books(collection=collection, story=story) == [("collection", "story")]


def test_find_duplicates_ignores_long_shared_quotation():
    quotation = generate_words(0, 1000)
    pairs = find_duplicate_books(a=generate_words(1) + quotation, b=quotation + generate_words(2))
    assert pairs == []


@pytest.mark.parametrize("length", [1, 7, 8, 9, 20])
def test_find_duplicates_of_short_sequences_matches_only_equal_non_empty_ones(length):
    words = VOCABULARY[:length]
    pairs = find_duplicate_books(a=words, b=VOCABULARY[-length:], c=words, d=[], e=[])
    assert pairs == [("a", "c")]


def test_find_duplicates_with_many_copies_reports_each_copy():
    fingerprint = compute_fingerprint(generate_words(0, 100))
    pairs = find_duplicates({str(index): fingerprint for index in range(200)})
    assert {second for first, second in pairs if first == "0"} == set(map(str, range(1, 200)))


def test_find_duplicates_detects_real_editions_but_not_translations(data):
    paths = {
        "pride": "gutenberg/42671.txt",
        "emma": "gutenberg/158.txt",
        "stylo": "formats/stylo/Austen_Pride.txt",
        "alice": "formats/gutenberg_txt/alice30.txt",
        "abridged": "formats/epub/alice.epub",
        "raquin": "gutenberg/6626.txt",
        "french": "gutenberg/7461.txt",
    }
    books = {name: tokenize(read_novel(data / path).text) for name, path in paths.items()}
    assert find_duplicate_books(**books) == [("pride", "stylo"), ("alice", "abridged")]


def test_find_duplicates_detects_repeated_mention_table_of_2018_paper(data):
    fingerprints = {}
    for path in sorted((data / "corenlp2018/Raw.Index").iterdir()):
        mentions, _ = read_pretagged(path)
        fingerprints[path.name] = compute_mention_fingerprint(mentions)
    [(first, second)] = find_duplicates(fingerprints)
    assert "Bleak House" in first
    assert "David Copperfield" in second
