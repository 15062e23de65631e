"""Run the workflow on large corpora, and measure each job's CPU time and peak memory."""

import os
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pandas as pd

import novel_topology as nt
from markdown_tables import print_table
from novel_topology.io.tables import write_table
from reference_data import get_ebook_path, read_catalog
from support.mentions import write_corpus
from support.workflow import WorkflowRunner
from timing import ROOT, time_call

TEXT_COUNT = 1000
# The smaller run takes one text in this many.
TEXT_STRIDE = 4
CANDIDATE_COUNT = 100
# Two of each candidate's books are known, and one is unknown.
BOOKS_PER_CANDIDATE = 3
MENTION_TABLE_COUNTS = [50] * 100


class CorpusRow(NamedTuple):
    """One row of a corpus table."""

    author: str
    title: str
    path: str
    work: str


def profile_run(task, runner, *targets):
    """Run the workflow with probe/sitecustomize.py, and print the usage of each type of job."""
    usage_path = runner.directory / "usage.tsv"
    usage_path.unlink(missing_ok=True)
    environment = {
        "PYTHONPATH": str(ROOT / "benchmarks/probe"),
        "NOVEL_TOPOLOGY_USAGE": str(usage_path),
    }
    with patch.dict(os.environ, environment):
        wall_seconds, _ = time_call(lambda: runner.run(*targets))
    usage = pd.read_csv(usage_path, sep="\t", names=["job", "seconds", "megabytes"])
    summary = usage.groupby("job").agg(
        job_count=("seconds", "size"),
        total_seconds=("seconds", "sum"),
        mean_seconds=("seconds", "mean"),
        peak_megabytes=("megabytes", "max"),
    )
    summary = summary.sort_values("total_seconds", ascending=False).round(2)
    print(f"{task}: {wall_seconds:.0f} s on 2 cores, {usage['seconds'].sum():.0f} s of CPU time\n")
    print_table(["Job", "Count", "CPU seconds", "Per job", "Peak MB"], summary.itertuples())


def write_chunks(directory, chunk_count):
    """Split 98 novels by ten authors into `chunk_count` files, and return their `CorpusRow`s.

    Each author has the same number of chunks, and an author's chunks have equally many paragraphs.
    """
    ebooks_by_author = defaultdict(list)
    for ebook, row in (read_catalog("novelists") | read_catalog("second_corpus")).items():
        ebooks_by_author[row["author"]].append(ebook)
    chunks_per_author = chunk_count // len(ebooks_by_author)
    rows = []
    for author, ebooks in sorted(ebooks_by_author.items()):
        texts = [nt.read_book(get_ebook_path(ebook)).text for ebook in ebooks]
        paragraphs = "\n".join(texts).split("\n")
        for index in range(chunks_per_author):
            start = len(paragraphs) * index // chunks_per_author
            stop = len(paragraphs) * (index + 1) // chunks_per_author
            title = f"{author} {index}"
            file_name = f"{title}.txt"
            (directory / file_name).write_text("\n\n".join(paragraphs[start:stop]), "utf-8")
            # Without a work of its own, a chunk would be grouped with the others of its novel.
            rows.append(CorpusRow(author, title, file_name, work=title))
    return rows


def make_runner(directory, rows):
    """Write `rows` as a corpus table, and return a runner for that corpus."""
    write_table(directory / "books.tsv", CorpusRow._fields, rows)
    return WorkflowRunner(directory, corpus="books.tsv")


def benchmark_texts():
    """The part `scale`. The larger run reuses the books that the smaller run has tagged."""
    with tempfile.TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        rows = write_chunks(directory, TEXT_COUNT)
        subset = rows[::TEXT_STRIDE]
        small_task = f"All methods on {len(subset)} books with text"
        profile_run(small_task, make_runner(directory, subset))
        large_task = f"All methods on those and {len(rows) - len(subset)} more"
        profile_run(large_task, make_runner(directory, rows))


def benchmark_verdicts():
    """The part `scale_verdicts`."""
    with tempfile.TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        rows = []
        for index, row in enumerate(write_chunks(directory, CANDIDATE_COUNT * BOOKS_PER_CANDIDATE)):
            candidate_index, book_index = divmod(index, BOOKS_PER_CANDIDATE)
            author = "" if book_index == 0 else f"Author {candidate_index:03}"
            rows.append(row._replace(author=author))
        task = (
            f"Verdicts on {CANDIDATE_COUNT} books, among {CANDIDATE_COUNT} candidates of two books "
            "each"
        )
        profile_run(task, make_runner(directory, rows), "results/verdicts.tsv")


def benchmark_mention_tables():
    """The part `scale_names`. It runs no job for a pair of authors."""
    targets = [
        f"results/{method}/{table}.tsv"
        for method in ("paper", "rhythm")
        for table in ("novel_distances", "confusion")
    ]
    task = (
        f"{sum(MENTION_TABLE_COUNTS):,} mention tables by {len(MENTION_TABLE_COUNTS)} authors, to "
        "the matrix and the choice among all"
    )
    with tempfile.TemporaryDirectory() as directory:
        write_corpus(Path(directory, "books"), MENTION_TABLE_COUNTS, mention_count=2000)
        profile_run(task, WorkflowRunner(Path(directory), corpus="books"), *targets)
