"""Synthetic tables of a finished run of any size, and reports made from them."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from novel_topology.characters.cast import Cast, Character
from novel_topology.corpus.metadata import BookMetadata
from novel_topology.frames import write_frame
from novel_topology.io.tables import write_json
from novel_topology.methods import METHODS
from novel_topology.report.casts import BookCasts, summarize_casts
from novel_topology.report.contents import list_figure_names
from novel_topology.report.figures import draw_figures
from novel_topology.report.loading import read_results
from novel_topology.report.page import render_page
from novel_topology.report.provenance import RunDescription
from novel_topology.settings import CrossValidation
from novel_topology.topology.params import CastParams, CharacterDistanceParams

BOOK_LENGTH = 5000
DISTANCE_PARAMS = CharacterDistanceParams(CastParams(10), 0.1, 0.5)
RUN_DESCRIPTION = RunDescription(
    corpus="books",
    cv=CrossValidation(seed=1),
    permutations=999,
    cast_size=10,
    entity="PER",
    settings={"cv.seed": 1},
    notes=[],
    corrections={},
    version="1",
)
# The figures of a novel's entry, in order.
CAST_FIGURES = ["cast", "network", "circles", "ties", "paper-diagram", "gaps"]


def make_manifest_entry(novel_id, author, title, **overrides):
    """Return the JSON form of a `ManifestEntry`, for a book that is a work by itself."""
    entry = {
        "id": novel_id,
        "author": author,
        "title": title,
        "source": f"{novel_id}.txt",
        "language": "en",
        "work": novel_id,
        "character_count": 30,
        "group": author,
    } | overrides
    missing_inputs = [need for need in ("cast", "words", "marks") if entry.get(f"no_{need}")]
    return {"unit": entry["work"], "missing_inputs": missing_inputs} | entry


def make_manifest_entries(*book_counts):
    """Return `book_counts[i]` entries by "Author i", for each i."""
    return [
        make_manifest_entry(
            f"book-{author:02}-{book:03}", f"Author {author:02}", f"Book {author}-{book}"
        )
        for author, book_count in enumerate(book_counts)
        for book in range(book_count)
    ]


def make_score_row(pairwise, *, authors=3, novels=36, works=None):
    """Return scores with intervals of ±5 points. The balanced accuracy is 10 points lower."""
    row = {}
    for measure, value in (("pairwise", pairwise), ("balanced", pairwise - 10)):
        row |= {measure: value, f"{measure}_low": value - 5, f"{measure}_high": min(value + 5, 100)}
    row |= {"chance": round(100 / authors, 2), "p": 0.001 if pairwise > 55 else 0.5}
    return row | {"novels": novels, "works": works or novels, "authors": authors}


def make_distance_matrix(novels):
    """Return the distances between random points that form a cluster for each author."""
    rng = np.random.default_rng(3)
    labels, authors = pd.factorize(novels["author"])
    centers = 2 * rng.normal(size=(len(authors), 4))
    points = centers[labels] + rng.normal(size=(len(labels), 4))
    return pd.DataFrame(cdist(points, points), pd.Index(novels["novel"]), list(novels["novel"]))


def make_results(
    directory,
    entries,
    accuracies,
    *,
    unscored_methods=(),
    excluded_entries=(),
    reference_entries=(),
    skipped_files=(),
    table1_path=None,
    make_distances=make_distance_matrix,
):
    """Write the tables of a run to `directory`, and read them back as `Results`.

    `accuracies` maps each scored method to its pairwise accuracy. `unscored_methods` have only
    distances. The differences between methods have intervals of ±3 points.
    """

    def write_table(name, table):
        path = directory / f"{name}.tsv"
        path.parent.mkdir(parents=True, exist_ok=True)
        write_frame(path, table)
        return path

    novels = _build_frame(entries)
    labelled = novels[novels["author"] != ""]
    files = {
        "comparison": write_table("comparison", _make_comparison(labelled, accuracies)),
        "differences": write_table("differences", _make_differences(accuracies)),
        "roster": directory / "manifest.json",
        "printed": table1_path,
    }
    manifest = {"novels": [*entries, *excluded_entries], "skipped_files": skipped_files}
    write_json(files["roster"], manifest)
    if reference_entries:
        files["landmarks"] = directory / "references.json"
        write_json(files["landmarks"], {"novels": reference_entries})

    distances = make_distances(_build_frame([*entries, *excluded_entries, *reference_entries]))
    for method in [*accuracies, *unscored_methods]:
        tables = {"novel_distances": distances}
        if method in accuracies:
            tables |= _make_score_tables(labelled, method, accuracies[method])
        for name, table in tables.items():
            files.setdefault(name, []).append(write_table(f"{method}/{name}", table))
    return read_results(files, confidence=0.95)


def _build_frame(entries):
    return pd.DataFrame(entries).rename(columns={"id": "novel"})


def _make_comparison(novels, accuracies):
    sizes = {
        "authors": novels["author"].nunique(),
        "novels": len(novels),
        "works": novels.groupby("author")["work"].nunique().sum(),
    }
    rows = [
        {"method": name, "description": METHODS[name].description}
        | make_score_row(accuracy, **sizes)
        for name, accuracy in accuracies.items()
    ]
    return pd.DataFrame(rows) if rows else pd.DataFrame(columns=["method"])


def _make_differences(accuracies):
    rows = []
    for first, second in combinations(accuracies, 2):
        difference = accuracies[first] - accuracies[second]
        rows.append((first, second, difference, difference - 3, difference + 3, 0.2))
    return pd.DataFrame(rows, columns=["method_a", "method_b", "difference", "low", "high", "p"])


def _make_score_tables(novels, method, accuracy):
    """The pairs' accuracies span 20 points. The second and third novels are misclassified."""
    works_by_author = novels.groupby("author", sort=False)["work"]
    authors = works_by_author.size().index
    pairs = pd.DataFrame(combinations(authors, 2), columns=["author_a", "author_b"])
    pairs["accuracy"] = np.linspace(accuracy, accuracy - 20, len(pairs)).round(2)
    pairs = pairs.assign(low=pairs["accuracy"] - 15, high=100)
    for side in "ab":
        pairs[f"novels_{side}"] = pairs[f"author_{side}"].map(works_by_author.size())
        pairs[f"works_{side}"] = pairs[f"author_{side}"].map(works_by_author.nunique())
    min_works = pairs[["works_a", "works_b"]].min(axis=1)
    pairs["folds"] = (2 * min_works).clip(upper=10)
    uses_neighbors = METHODS[method].classifier == "neighbors"
    pairs["neighbors"] = (2 * min_works - 3).clip(upper=5) if uses_neighbors else np.nan

    identity = np.eye(len(authors))
    confusion = 80 * identity + 20 * np.roll(identity, 1, axis=1)
    outcomes = novels[["novel", "author", "title"]].assign(accuracy=100.0, mistaken_for="")
    outcomes.iloc[1:3, 3:] = [[40.0, authors[-1]], [20.0, authors[-1]]]
    return {
        "accuracy": pairs,
        "confusion": pd.DataFrame(confusion, authors, authors),
        "all_authors": outcomes,
        "novel_accuracy": outcomes,
    }


def make_attribution_table(novel_id, **first_choices):
    """Return rows of attribution.tsv: each method's first choice, and then "Author 00"."""
    rows = [
        (novel_id, method, author, support)
        for method, first_choice in first_choices.items()
        for author, support in ((first_choice, 90.0), ("Author 00", 10.0))
    ]
    return pd.DataFrame(rows, columns=["novel", "method", "author", "support"])


def make_ranked_cast(seed, names):
    """Return a cast with random positions, in which the n-th name has 200 // n mentions."""
    rng = np.random.default_rng(seed)
    characters = [
        Character(name, sorted(rng.integers(0, BOOK_LENGTH, 200 // rank).tolist()))
        for rank, name in enumerate(names, start=1)
    ]
    return Cast(characters, BOOK_LENGTH, len(characters))


def make_novel_frame(*novel_ids, **columns):
    """Return the columns that `summarize_casts` reads."""
    defaults = {"author": "", "title": "", "missing_inputs": [[]] * len(novel_ids)}
    return pd.DataFrame({"novel": list(novel_ids)} | defaults | columns)


def render_entry(cast, metadata=None):
    """Return the HTML of the entry of a novel with the id "n"."""
    casts = [BookCasts(cast, cast, metadata or BookMetadata())]
    summaries = summarize_casts(
        make_novel_frame("n"), casts, DISTANCE_PARAMS, show_loops=True, show_gaps=True
    )
    return summaries.entries["n"]


def write_report(
    directory,
    results,
    *,
    character_names=(),
    run=RUN_DESCRIPTION,
    attribution=None,
    metadata=None,
    with_figures=True,
    **sections,
):
    """Write report.html and return its path.

    Each novel has a cast of `character_names`, if there are any. `sections` go to `render_page`.
    """
    bars = None
    entries = {}
    if character_names:
        cast_metadata = BookMetadata(contexts={character_names[0]: ["said <b>she</b>"]})
        casts = [make_ranked_cast(seed, character_names) for seed in range(len(results.novels))]
        bars, entries, _ = summarize_casts(
            results.novels,
            [BookCasts(cast, cast, cast_metadata) for cast in casts],
            DISTANCE_PARAMS,
            show_loops=True,
            show_gaps=True,
        )
    figure_directory = directory / "figures"
    if with_figures:
        draw_figures(results, bars, figure_directory)
    else:
        _write_empty_figures(results, figure_directory)
    metadata = metadata or BookMetadata("0" * 64, BOOK_LENGTH)
    html, _ = render_page(
        results,
        run=run,
        figure_directory=figure_directory,
        metadata=dict.fromkeys(results.novels["novel"], metadata),
        cast_entries=entries,
        attribution=make_attribution_table("") if attribution is None else attribution,
        **sections,
    )
    path = directory / "report.html"
    path.write_text(html, encoding="utf-8")
    return path


def _write_empty_figures(results, directory):
    """Avoid the cost of Matplotlib in tests of the page's text."""
    directory.mkdir()
    method_names = [method.name for method in results.displayed_methods]
    for name in list_figure_names(method_names, casts=False):
        (directory / f"{name}.svg").write_text('<svg width="1pt" height="1pt"/>')
        (directory / f"{name}.tsv").touch()
