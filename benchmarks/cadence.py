"""Compute the results in docs/cadence.md that no target of the workflow produces."""

from itertools import combinations

import numpy as np
import pandas as pd

import novel_topology as nt
from markdown_tables import print_table
from novel_topology.classification.batched import compute_novel_distances
from novel_topology.classification.labels import build_author_labels
from novel_topology.corpus.manifest import ManifestEntry
from novel_topology.estimators.batching import apply_stateless_steps, convert_to_batched
from novel_topology.evaluation.across_languages import attribute_across_languages
from novel_topology.evaluation.all_authors import compute_prediction_rates, get_correct_rates
from novel_topology.evaluation.cross_validation import predict_folds
from novel_topology.evaluation.folds import make_all_author_folds
from novel_topology.signatures.registry import CADENCE_PARTS
from reference_data import get_data_directory

# No book by these authors was scored during the selection of the method.
HELD_OUT_AUTHORS = "Hugo|Verne|Gaskell|Eliot|Ouida|Ward|Yonge|Achleitner|Fontane|Balucki|Dygasinski"
BOOKS_PER_AUTHOR = 3
EDITION_PATHS = {
    "Bleak House": ("gutenberg/1023.txt", "eltec_eng/ENG18530_Dickens.xml"),
    "Mary Barton": ("gutenberg/2153.txt", "eltec_eng/ENG18482_Gaskell.xml"),
    "Alice in Wonderland": ("formats/gutenberg_txt/11-0.txt", "eltec_eng/ENG18652_Carroll.xml"),
    "The Professor": ("formats/stylo/CBronte_Professor.txt", "eltec_eng/ENG18570_Bronte.xml"),
    "Pride and Prejudice": ("gutenberg/42671.txt", "formats/stylo/Austen_Pride.txt"),
}
# The authors of those editions who are not in the corpus `novelists`.
OTHER_EDITION_AUTHORS = ("Gaskell", "Carroll", "Brontë")

_CADENCE = nt.METHODS["cadence"]
_MARK_PARTS = tuple(part for part in CADENCE_PARTS if part != "names")
PIPELINES = {
    "cadence": nt.make_method("cadence"),
    "without names": nt.make_method("cadence").set_params(cadences__use=_MARK_PARTS),
    "without the reference": nt.make_method(_CADENCE._replace(reference=False)),
    "plain control": nt.make_method(_CADENCE._replace(signature="plain", reference=False)),
    "rhythm": nt.make_method("rhythm"),
    "delta": nt.make_method("delta"),
}


def build_batched_model(pipeline, corpus):
    steps, features = apply_stateless_steps(pipeline, corpus["book"])
    return convert_to_batched(steps, features, corpus["author"])


def format_accuracies(correct_rates, authors):
    """Return the percentage correct of all books, and that of the held-out authors' books."""
    is_held_out = authors.str.contains(HELD_OUT_AUTHORS, case=False).to_numpy()
    held_out = f"{100 * correct_rates[is_held_out].mean():.1f}" if is_held_out.any() else ""
    return [f"{100 * correct_rates.mean():.1f}", held_out]


def score_within_language(pipeline, corpus):
    """Return the accuracy between two authors, followed by the accuracies among all."""
    pair_scores = nt.cross_validate_pairs(pipeline, corpus["book"], corpus["author"])
    labels = build_author_labels(corpus["author"].tolist(), corpus["work"].tolist())
    folds = make_all_author_folds(labels, iterations=25, folds=10, seed=2018)
    model = build_batched_model(pipeline, corpus)
    predictions = predict_folds(model.data, model.params, labels, folds)
    correct_rates = get_correct_rates(labels, compute_prediction_rates(labels, predictions))
    pair_accuracy = f"{pair_scores['accuracy'].mean():.1f}"
    return [pair_accuracy, *format_accuracies(correct_rates, corpus["author"])]


def score_across_languages(pipeline, corpus):
    entries = [
        ManifestEntry(row.Index, row.author, row.title, language=row.language, work=row.work)
        for row in corpus.itertuples()
    ]
    model = build_batched_model(pipeline, corpus)
    attributions = attribute_across_languages(entries, model.data, model.params)
    is_correct = (attributions["author"] == attributions["predicted"]).to_numpy()
    return format_accuracies(is_correct, attributions["author"])


def print_cross_language_scores(corpus):
    rows = [
        [name, *score_across_languages(pipeline, corpus)]
        for name, pipeline in PIPELINES.items()
        if name != "delta"  # Word frequencies are not comparable between languages.
    ]
    print_table(["Across languages", "Among all", "Held-out authors"], rows)


def print_single_language_scores(corpus_label, corpus):
    has_casts = set(corpus["language"]) == {"en"}
    rows = [
        [name, *score_within_language(pipeline, corpus)]
        for name, pipeline in PIPELINES.items()
        if has_casts or name != "rhythm"
    ]
    heading = f"{corpus_label}, {corpus['author'].nunique()} authors"
    print_table([heading, "Between two", "Among all", "Held-out authors"], rows)


def print_edition_distances(novelists):
    """Print the distances between editions, in units of the median within-author distance."""
    directory = get_data_directory()
    editions = [nt.read_book(directory / path) for pair in EDITION_PATHS.values() for path in pair]
    signatures = nt.Cadences().transform([*novelists["book"], *editions])
    authors = novelists["author"].tolist()
    classifier_steps = PIPELINES["cadence"].steps[1:]
    model = convert_to_batched(classifier_steps, signatures, [*authors, *OTHER_EDITION_AUTHORS])
    indices = np.arange(len(signatures))
    distances = compute_novel_distances(model.data, model.params.features, len(indices), indices)

    within_author = []
    between_authors = []
    for first, second in combinations(range(len(authors)), 2):
        group = within_author if authors[first] == authors[second] else between_authors
        group.append(distances[first, second])
    unit = np.median(within_author)

    first_editions = indices[len(authors) :: 2]
    rows = [
        [title, f"{distances[index, index + 1] / unit:.2f}"]
        for title, index in zip(EDITION_PATHS, first_editions, strict=True)
    ]
    rows.append(["Two authors", f"{np.median(between_authors) / unit:.2f}"])
    print_table(["Two editions", "Distance"], rows)


def main():
    directory = get_data_directory()
    novelists = nt.read_corpus("novelists", mirror=directory)
    second_corpus = nt.read_corpus("second_corpus", mirror=directory)
    bilingual = nt.read_corpus("bilingual", mirror=directory)
    print_cross_language_scores(bilingual)

    eltec = nt.read_corpus(directory / "eltec_eng")
    eltec = eltec.groupby("author").filter(lambda books: len(books) >= BOOKS_PER_AUTHOR)
    english = pd.concat([novelists, second_corpus, bilingual.query("language == 'en'")])
    # ELTeC already has Dickens.
    english = english[~english.index.duplicated() & ~english["author"].str.contains("Dickens")]
    english_sample = english.groupby("author").sample(BOOKS_PER_AUTHOR, random_state=0)
    corpora = {
        "The 74 books": novelists,
        "Second corpus": second_corpus,
        "ELTeC": eltec,
        "Three books each": pd.concat([eltec, english_sample]),
        "German": nt.read_corpus(directory / "german"),
        "Polish": nt.read_corpus(directory / "polish"),
    }
    for corpus_label, corpus in corpora.items():
        print_single_language_scores(corpus_label, corpus)
    print_edition_distances(novelists)
