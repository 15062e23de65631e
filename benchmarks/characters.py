"""Score character resolution against gold lists of aliases, and time it.

Usage: PYTHONPATH=workflow_scripts python benchmarks/characters.py [PART ...]
"""

import argparse
import time
from collections import Counter
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from scipy.optimize import linear_sum_assignment

from gold_annotations import (
    match_aliases,
    read_english_aliases,
    read_french_aliases,
    read_gold_mentions,
)
from markdown_tables import print_table
from ner_quality import CAST_SIZE, ENGLISH, FRENCH, drop_epithets, tag_book, tag_text
from novel_topology.ner import tagging
from novel_topology.ner.tagger import open_tagger
from novel_topology.preprocessing.cleaning.typography import (
    normalize_typography,
    remove_punctuation_spaces,
)
from novel_topology.preprocessing.reading import read_novel
from novel_topology.settings import Ner
from novel_topology.text.tokenization import tokenize
from reference_data import get_data_directory, read_catalog_books
from timing import time_call

ENGLISH_ARTICLES = ("the", "a", "an")
FRENCH_ARTICLES = ("le", "la", "les", "un", "une", "des")
# A character is correct if the overlap is this proportion of its predicted and its gold mentions.
MIN_OVERLAP = 0.85
# The steps of `find_mentions` that only resolution needs.
RESOLUTION_STEPS = (tagging.find_related_names, tagging.MentionContext, tagging.resolve_characters)


class CastScore(NamedTuple):
    """The F1 over the mentions of two matched casts, and the number of correct characters."""

    f1: float
    correct_count: int


def select_cast(mention_counts):
    """Return the `CAST_SIZE` most frequent characters, with ties in alphabetical order."""
    return sorted(mention_counts, key=lambda name: (-mention_counts[name], name))[:CAST_SIZE]


def align_mentions(mentions, gold_by_position):
    """Return the set of gold mentions that each character of the predicted cast overlaps."""
    cast = select_cast(Counter(mention.character for mention in mentions))
    gold_by_character = {character: set() for character in cast}
    for mention in mentions:
        if mention.character not in gold_by_character:
            continue
        for position in range(mention.position, mention.position + len(tokenize(mention.name))):
            if position in gold_by_position:
                gold_by_character[mention.character].add(gold_by_position[position])
                break
    return list(gold_by_character.values())


def score_cast(mentions, gold_by_position) -> CastScore:
    """Match the predicted cast to the gold cast with maximum overlap, and score the matching."""
    gold_counts = Counter(mention.character for mention in set(gold_by_position.values()))
    gold_cast = select_cast(gold_counts)
    gold_sizes = np.array([gold_counts[character] for character in gold_cast])

    aligned = align_mentions(mentions, gold_by_position)
    predicted_sizes = np.array([len(gold_mentions) for gold_mentions in aligned])
    overlaps = np.zeros((len(aligned), len(gold_cast)), int)
    for row, gold_mentions in enumerate(aligned):
        counts = Counter(mention.character for mention in gold_mentions)
        overlaps[row] = [counts[character] for character in gold_cast]

    rows, columns = linear_sum_assignment(overlaps, maximize=True)
    matched_overlaps = overlaps[rows, columns]
    f1 = 2 * matched_overlaps.sum() / (predicted_sizes.sum() + gold_sizes.sum())
    larger_sizes = np.maximum(predicted_sizes[rows], gold_sizes[columns])
    return CastScore(f1, np.sum(matched_overlaps >= MIN_OVERLAP * larger_sizes))


def score_novel(mentions, gold_by_position):
    """Return the fields of `CastScore` for bare names, followed by those for characters."""
    bare_names = [mention._replace(character=mention.name) for mention in drop_epithets(mentions)]
    return [*score_cast(bare_names, gold_by_position), *score_cast(mentions, gold_by_position)]


def score_english_novels(tagger):
    scores_by_title = {}
    for path in sorted((get_data_directory() / "gold/characters").glob("*.tsv")):
        text = read_novel(path.with_suffix(".txt")).text
        gold = match_aliases(text, read_english_aliases(path), ENGLISH, ENGLISH_ARTICLES)
        scores_by_title[path.stem] = score_novel(tag_text(text, ENGLISH, tagger), gold)
    return scores_by_title


def score_germinal(tagger):
    directory = get_data_directory() / "gold/french"
    text, _ = read_gold_mentions(directory / "Germinal.tsv", FRENCH)
    text = remove_punctuation_spaces(normalize_typography(text))
    aliases = read_french_aliases(directory / "Germinal.aliases.csv")
    mentions = tag_text(text, FRENCH, tagger)
    excluded_articles = {
        "Germinal": ENGLISH_ARTICLES,
        "Germinal, without aliases that have a French article": FRENCH_ARTICLES,
    }
    return {
        label: score_novel(mentions, match_aliases(text, aliases, FRENCH, articles))
        for label, articles in excluded_articles.items()
    }


def print_accuracy(tagger):
    scores_by_title = score_english_novels(tagger)
    scores = np.array(list(scores_by_title.values()))
    # Every third novel was held out until the rules were nearly final.
    is_held_out = np.arange(len(scores)) % 3 == 2
    means = {
        "Mean of the development novels": scores[~is_held_out].mean(axis=0),
        "Mean of the novels held out at first": scores[is_held_out].mean(axis=0),
        "Mean of all English novels": scores.mean(axis=0),
    }
    formats = (".3f", ".1f", ".3f", ".1f")
    rows = [
        [label, *map(format, values, formats, strict=True)]
        for label, values in (scores_by_title | score_germinal(tagger) | means).items()
    ]
    header = ["Novel", "F1 of bare names", "Correct of 10", "F1 of characters", "Correct of 10"]
    print_table(header, rows)


def time_resolution(book, tagger):
    """Tag `book`, and return the CPU seconds that `RESOLUTION_STEPS` took."""
    durations = []

    def add_timer(step):
        def run_step(*args, **kwargs):
            seconds, result = time_call(lambda: step(*args, **kwargs), clock=time.process_time)
            durations.append(seconds)
            return result

        return run_step

    with patch.multiple(tagging, **{step.__name__: add_timer(step) for step in RESOLUTION_STEPS}):
        tag_book(book, tagger)
    return sum(durations)


def print_speed(tagger):
    rates = [
        100_000 * time_resolution(book, tagger) / book.length
        for book in read_catalog_books("second_corpus")
    ]
    row = [len(rates), f"{fmean(rates):.3f}", f"{max(rates):.3f}"]
    print_table(["Books", "Mean seconds per 100,000 words", "Maximum"], [row])


PARTS = {"accuracy": print_accuracy, "speed": print_speed}


def main(parts=()):
    tagger = open_tagger(Ner.model)
    for part in parts or PARTS:
        PARTS[part](tagger)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=PARTS)
    main(parser.parse_args().parts)
