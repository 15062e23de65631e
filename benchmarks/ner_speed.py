"""Time the job `tag_mentions`, start-up included, against plain Flair and spaCy.

The books are those of the second corpus. With the argument `corpus`, all of them are timed.

Usage: PYTHONPATH=workflow_scripts python benchmarks/ner_speed.py [corpus]
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from markdown_tables import print_table
from novel_topology.corpus.metadata import BookMetadata
from novel_topology.io.tables import write_json
from novel_topology.settings import Ner
from orchestration.planning.job_params import encode_arguments
from reference_data import read_catalog_books
from timing import ROOT, SUBPROCESS_ENVIRONMENT, get_peak_megabytes

SPACY_VARIABLE = "NOVEL_TOPOLOGY_SPACY_PYTHON"
TYPICAL_WORD_COUNT = 160_000
LOAD_SPACY = """
import spacy
unused = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer"]
nlp = spacy.load("en_core_web_sm", exclude=unused)

def find_names(paragraphs):
    spans = (span for document in nlp.pipe(paragraphs) for span in document.ents)
    return [span.text for span in spans if span.label_ == "PERSON"]
"""
# Both baselines read the text from standard input.
SPACY_PROGRAM = f"""{LOAD_SPACY}
import sys
find_names(sys.stdin.buffer.read().decode().splitlines())
"""
# Flair tags batches of 32 sentences, sorted by length. This tags six evenly spaced batches, and
# prints the wall and CPU seconds that the other batches would add.
FLAIR_PROGRAM = """
import sys, time
from flair.models import SequenceTagger
from flair.splitter import SegtokSentenceSplitter

BATCH_COUNT = 6
BATCH_SIZE = 32
tagger = SequenceTagger.load(sys.argv[1])
splitter = SegtokSentenceSplitter()
paragraphs = sys.stdin.buffer.read().decode().splitlines()
sentences = [sentence for paragraph in paragraphs for sentence in splitter.split(paragraph)]
sentences.sort(key=len)
sample = []
for index in range(BATCH_COUNT):
    start = (2 * index + 1) * len(sentences) // (2 * BATCH_COUNT) - BATCH_SIZE // 2
    sample += sentences[start : start + BATCH_SIZE]
wall_start = time.perf_counter()
cpu_start = time.process_time()
tagger.predict(sample)
scale = sum(map(len, sentences)) / sum(map(len, sample)) - 1
print(scale * (time.perf_counter() - wall_start), scale * (time.process_time() - cpu_start))
"""


class Usage(NamedTuple):
    """The resource usage of a process."""

    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float


def measure_process(command, standard_input) -> tuple[Usage, str]:
    """Run `command` on one CPU thread, and return its usage and its standard output."""
    with tempfile.TemporaryFile() as input_file:
        input_file.write(standard_input.encode())
        input_file.seek(0)
        start = time.perf_counter()
        with subprocess.Popen(
            command, env=SUBPROCESS_ENVIRONMENT, stdin=input_file, stdout=subprocess.PIPE, text=True
        ) as process:
            output = process.stdout.read()
            # Unlike `process.wait`, this returns the usage of that one process.
            _, status, rusage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - start
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command, output)
    cpu_seconds = rusage.ru_utime + rusage.ru_stime
    return Usage(wall_seconds, cpu_seconds, get_peak_megabytes(rusage)), output


def measure_job(job_name, directory, **arguments) -> Usage:
    """Run a job as the workflow does, with the model that is stored in `directory`."""
    script = ROOT / "workflow_scripts/run_job.py"
    command = [sys.executable, script, job_name, directory / f"{job_name}.log"]
    model_paths = {"tagger": directory / "tagger.pt", "provenance": directory / "model.json"}
    usage, _ = measure_process(command, encode_arguments(model_paths | arguments))
    return usage


@contextmanager
def open_model_directory() -> Iterator[Path]:
    """Yield a temporary directory in which the default model is stored."""
    with tempfile.TemporaryDirectory() as directory:
        measure_job("fetch_model", Path(directory), model=Ner.model, revision="")
        yield Path(directory)


def measure_tagging(directory, text) -> Usage:
    """Run `tag_mentions` on a cleaned English text."""
    text_path = directory / "novel.txt"
    text_path.write_text(text, encoding="utf-8")
    metadata_path = directory / "novel.json"
    write_json(metadata_path, BookMetadata(language="en"))
    return measure_job(
        "tag_mentions",
        directory,
        text=text_path,
        text_metadata=metadata_path,
        ner=Ner(),
        source=text_path.name,
        gpu=False,
        mentions=directory / "mentions.tsv",
        metadata=directory / "mentions.json",
    )


def measure_flair(directory, text) -> Usage:
    """Extrapolate the usage of plain Flair, with the same weights, from a sample of `text`."""
    command = [sys.executable, "-c", FLAIR_PROGRAM, directory / "tagger.pt"]
    usage, output = measure_process(command, text)
    # Flair logs to standard output too.
    extra_wall_seconds, extra_cpu_seconds = map(float, output.splitlines()[-1].split())
    return usage._replace(
        wall_seconds=usage.wall_seconds + extra_wall_seconds,
        cpu_seconds=usage.cpu_seconds + extra_cpu_seconds,
    )


def measure_spacy(python, text) -> Usage:
    usage, _ = measure_process([python, "-c", SPACY_PROGRAM], text)
    return usage


def get_spacy_python():
    """Return the interpreter that has spaCy. If none is set, print a note and return None."""
    python = os.environ.get(SPACY_VARIABLE)
    if not python:
        print(f"spaCy is skipped: set {SPACY_VARIABLE} to a Python with en_core_web_sm.\n")
    return python


def sum_usages(usages) -> Usage:
    """Return the usage of processes that run in sequence."""
    return Usage(
        sum(usage.wall_seconds for usage in usages),
        sum(usage.cpu_seconds for usage in usages),
        max(usage.peak_megabytes for usage in usages),
    )


def format_times(usage):
    return f"{usage.wall_seconds:.1f} s ({usage.cpu_seconds:.1f})"


def format_baseline(usage, baseline):
    """Return two cells: the times of `baseline`, and their ratios to those of `usage`."""
    if baseline is None:
        return ["", ""]
    wall_ratio = baseline.wall_seconds / usage.wall_seconds
    cpu_ratio = baseline.cpu_seconds / usage.cpu_seconds
    return [format_times(baseline), f"{wall_ratio:.2f} ({cpu_ratio:.2f})"]


def format_length_row(label, text, usage, flair=None, spacy=None):
    return [
        label,
        f"{len(text.split()):,}",
        format_times(usage),
        f"{usage.peak_megabytes:.0f}",
        *format_baseline(usage, flair),
        *format_baseline(usage, spacy),
    ]


def select_typical_book(books):
    """Return the book whose length is nearest to `TYPICAL_WORD_COUNT`."""
    return min(books, key=lambda book: abs(len(book.text.split()) - TYPICAL_WORD_COUNT))


def benchmark_book_lengths():
    """The part `ner`: the shortest, a typical and the longest book, and two concatenations."""
    books = read_catalog_books("second_corpus")
    by_length = sorted(books, key=lambda book: len(book.text.split()))
    spacy_python = get_spacy_python()
    rows = []
    with open_model_directory() as directory:
        for book in (by_length[0], select_typical_book(books), by_length[-1]):
            usage = measure_tagging(directory, book.text)
            flair = measure_flair(directory, book.text)
            spacy = measure_spacy(spacy_python, book.text) if spacy_python else None
            rows.append(format_length_row(book.title, book.text, usage, flair, spacy))
        for book_count in (len(books) // 2, len(books)):
            text = " ".join(book.text for book in books[:book_count])
            usage = measure_tagging(directory, text)
            rows.append(format_length_row(f"{book_count} novels as one book", text, usage))
    print("Wall time, with CPU time in brackets. Plain Flair is scaled from 192 sentences.\n")
    header = ["Novel", "Words", "Time", "Peak MB", "Plain Flair", "Ratio", "spaCy", "Ratio"]
    print_table(header, rows)


def benchmark_typical_book():
    """The part `ner_job`. The job is short and so noisy, and the fastest of three runs counts."""
    text = select_typical_book(read_catalog_books("second_corpus")).text
    with open_model_directory() as directory:
        usage = min(measure_tagging(directory, text) for _ in range(3))
        flair = measure_flair(directory, text)
    task = f"An NER job on {len(text.split()):,} words"
    row = [task, format_times(usage), *format_baseline(usage, flair)]
    print_table(["Wall time (CPU time)", "Time", "Plain Flair", "Ratio"], [row])


def benchmark_corpus():
    """Compare one job for each of the 24 novels with spaCy."""
    spacy_python = get_spacy_python()
    if not spacy_python:
        return
    job_usages = []
    spacy_usages = []
    with open_model_directory() as directory:
        for book in read_catalog_books("second_corpus"):
            job_usages.append(measure_tagging(directory, book.text))
            spacy_usages.append(measure_spacy(spacy_python, book.text))
    usage = sum_usages(job_usages)
    spacy = sum_usages(spacy_usages)
    row = [f"{len(job_usages)} novels", format_times(usage), *format_baseline(usage, spacy)]
    print_table(["Wall time (CPU time)", "Time", "spaCy", "Ratio"], [row])


if __name__ == "__main__":
    if sys.argv[1:] == ["corpus"]:
        benchmark_corpus()
    else:
        benchmark_book_lengths()
