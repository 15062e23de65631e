"""Score NER against gold mentions, against the exhaustive mode, and across precisions.

Usage: PYTHONPATH=workflow_scripts python benchmarks/ner_quality.py [--model NAME] [PART ...]
"""

import argparse
from collections import Counter
from statistics import fmean

from gold_annotations import normalize_mention, read_gold_mentions
from markdown_tables import print_table
from novel_topology.lang.registry import get_language
from novel_topology.ner.tagger import open_tagger
from novel_topology.ner.tagging import find_mentions
from novel_topology.settings import Ner
from novel_topology.text.tokenization import tokenize
from reference_data import get_data_directory, read_catalog, read_catalog_book, read_catalog_books

CAST_SIZE = 10
ENGLISH = get_language("en")
FRENCH = get_language("fr")
GOLD_NOVELS = {"moby_dick/MobyDick.tsv": ENGLISH, "french/Germinal.tsv": FRENCH}
# One short novel by each author, since the exhaustive mode is slow.
SHORT_EBOOKS = ("19337", "2302", "121", "74", "1460", "6626")


def tag_text(text, language, tagger, **ner_settings):
    """Return the mentions in a cleaned text."""
    return find_mentions(text, language, tagger, Ner(**ner_settings)).mentions


def tag_book(book, tagger, **ner_settings):
    """Return the mentions in `book`, without caching them in it."""
    return tag_text(book.text, get_language(book.language), tagger, **ner_settings)


def drop_epithets(mentions):
    """Return the mentions by name. The gold mentions include no epithets."""
    return [mention for mention in mentions if not mention.epithet]


def list_top_names(mentions):
    """Return the `CAST_SIZE` most frequent bare names, with ties in alphabetical order."""
    counts = Counter(mention.name for mention in drop_epithets(mentions))
    return sorted(counts, key=lambda name: (-counts[name], name.lower()))[:CAST_SIZE]


def normalize_mentions(mentions, language):
    return {
        normalize_mention(mention.position, tokenize(mention.name), language)
        for mention in drop_epithets(mentions)
    }


def format_scores(correct_count, predicted_count, gold_count):
    """Return the precision, the recall and F1."""
    precision = correct_count / predicted_count
    recall = correct_count / gold_count
    f1 = 2 * correct_count / (predicted_count + gold_count)
    return [f"{score:.3f}" for score in (precision, recall, f1)]


def score_cast(path, language, tagger):
    """Return a table row that scores the mentions of the most frequent names in a gold novel."""
    text, gold = read_gold_mentions(path, language)
    mentions = tag_text(text, language, tagger)
    top_names = list_top_names(mentions)
    top_mentions = [mention for mention in mentions if mention.name in top_names]
    predicted = normalize_mentions(top_mentions, language)
    predicted_counts = Counter(mention.name for mention in predicted)
    expected = {mention for mention in gold if mention.name in predicted_counts}
    correct = predicted & expected
    correct_counts = Counter(mention.name for mention in correct)
    # A name counts as a character if the majority of its mentions are gold mentions.
    character_count = sum(
        correct_counts[name] > count / 2 for name, count in predicted_counts.items()
    )
    scores = format_scores(len(correct), len(predicted), len(expected))
    return [path.stem, character_count, *scores, ", ".join(top_names)]


def score_gold_novels(tagger):
    rows = [
        score_cast(get_data_directory() / "gold" / path, language, tagger)
        for path, language in GOLD_NOVELS.items()
    ]
    print_table(["Gold novel", "Characters in the ten", "Precision", "Recall", "F1", "Cast"], rows)


def score_litbank(tagger):
    """Score every name in short excerpts, including gold mentions that are only a title."""
    correct_count = predicted_count = gold_count = 0
    paths = sorted((get_data_directory() / "gold/litbank").glob("*.tsv"))
    for path in paths:
        text, gold = read_gold_mentions(path, ENGLISH)
        predicted = normalize_mentions(tag_text(text, ENGLISH, tagger), ENGLISH)
        correct_count += len(predicted & gold)
        predicted_count += len(predicted)
        gold_count += len(gold)
    scores = format_scores(correct_count, predicted_count, gold_count)
    row = [f"LitBank, {len(paths)} excerpts", *scores]
    print_table(["All names", "Precision", "Recall", "F1"], [row])


def compare_modes(tagger):
    catalog = read_catalog("novelists")
    shared_counts = []
    rows = []
    for ebook in SHORT_EBOOKS:
        book = read_catalog_book(catalog[ebook])
        survey = set(list_top_names(tag_book(book, tagger, mode="survey")))
        exhaustive = set(list_top_names(tag_book(book, tagger, mode="exhaustive")))
        shared_count = len(survey & exhaustive)
        survey_only = ", ".join(sorted(survey - exhaustive))
        exhaustive_only = ", ".join(sorted(exhaustive - survey))
        shared_counts.append(shared_count)
        rows.append([book.title, shared_count, survey_only, exhaustive_only])
    rows.append(["Mean", f"{fmean(shared_counts):.2f}", "", ""])
    print_table(["Novel", "Shared names of 10", "Survey only", "Exhaustive only"], rows)


def compare_precisions(tagger):
    rows = []
    for corpus_name in ("novelists", "second_corpus"):
        is_identical = [
            tag_book(book, tagger, precision="fast") == tag_book(book, tagger, precision="float32")
            for book in read_catalog_books(corpus_name)
        ]
        rows.append([corpus_name, len(is_identical), sum(is_identical)])
    print_table(["Corpus", "Books", "Same mention table in fast and float32"], rows)


PARTS = {
    "gold": score_gold_novels,
    "litbank": score_litbank,
    "modes": compare_modes,
    "precisions": compare_precisions,
}


def main(parts=(), model=Ner.model):
    tagger = open_tagger(model)
    for part in parts or PARTS:
        PARTS[part](tagger)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=Ner.model)
    parser.add_argument("parts", nargs="*", choices=PARTS)
    main(**vars(parser.parse_args()))
