"""Time verdicts by words, from books on disk: against faststylometry, and for many candidates.

Each measurement runs in a new process, so that it includes the imports.
"""

import json
import resource
import subprocess
import sys
from pathlib import Path

import novel_topology as nt
from markdown_tables import COMPARISON_HEADER, format_comparison, print_table
from reference_data import get_data_directory, get_ebook_path, read_catalog
from timing import SUBPROCESS_ENVIRONMENT, get_cpu_time, get_peak_megabytes, time_call

BOOKS_PER_AUTHOR = 6
CANDIDATE_COUNTS = (25, 50, 100)
REPEATS = 2


def split_corpus():
    """Return the known and the unknown books of the second corpus, as (author, path) pairs."""
    catalog = read_catalog("second_corpus")
    files = [(row["author"], get_ebook_path(ebook)) for ebook, row in catalog.items()]
    unknown = files[::BOOKS_PER_AUTHOR]
    return [file for file in files if file not in unknown], unknown


def run_verifier():
    known, unknown = split_corpus()
    known_books = [nt.read_book(path) for _, path in known]
    unknown_books = [nt.read_book(path) for _, path in unknown]
    result = nt.give_verdicts(known_books, [author for author, _ in known], unknown_books)
    assert result.verdicts["author"].tolist() == [author for author, _ in unknown]


def run_faststylometry(*, probabilities):
    """Follow its README. Only a calibrated model gives probabilities, as a verdict does."""
    import faststylometry

    def read_corpus(files):
        corpus = faststylometry.Corpus()
        for author, path in files:
            corpus.add_book(author, path.stem, path.read_text("utf-8", errors="replace"))
        corpus.tokenise(faststylometry.tokenise_remove_pronouns_en)
        return corpus

    known, unknown = map(read_corpus, split_corpus())
    if probabilities:
        faststylometry.calibrate(known)
        faststylometry.predict_proba(known, unknown)
    else:
        faststylometry.calculate_burrows_delta(known, unknown)


def measure_candidate_counts(candidate_counts):
    """Print JSON with the measurements for each count, with as many unknown books as candidates.

    Each known book is a separate candidate, since the data have fewer than 100 authors.
    """
    catalog = read_catalog("second_corpus") | read_catalog("novelists") | read_catalog("bilingual")
    ebook_paths = [
        get_ebook_path(ebook) for ebook, row in catalog.items() if row["language"] == "en"
    ]
    eltec_paths = sorted((get_data_directory() / "eltec_eng").glob("*.xml"))
    known_paths = [*eltec_paths, *ebook_paths[max(candidate_counts) :]]
    known = []
    unknown = []
    reading_seconds = 0
    measurements = []
    for count in candidate_counts:
        reading_start = get_cpu_time()
        known += map(nt.read_book, known_paths[len(known) : count])
        unknown += map(nt.read_book, ebook_paths[len(unknown) : count])
        reading_seconds += get_cpu_time() - reading_start

        verdict_start = get_cpu_time()
        result = nt.give_verdicts(known, [f"Author {index}" for index in range(count)], unknown)
        verdict_seconds = get_cpu_time() - verdict_start
        assert len(result.verdicts) == len(known) == count
        measurements.append(
            {
                "candidate_count": count,
                "word_count": sum(book.length for book in known + unknown),
                "reading_seconds": reading_seconds,
                "verdict_seconds": verdict_seconds,
                "peak_megabytes": get_peak_megabytes(resource.getrusage(resource.RUSAGE_SELF)),
            }
        )
    print(json.dumps(measurements))


def time_in_subprocess(function, **arguments):
    """Call a function of this module in a new process. Return its CPU seconds and its output."""
    program = f"import verdict_speed; verdict_speed.{function.__name__}(**{arguments!r})"
    command = [sys.executable, "-c", program]
    directory = Path(__file__).parent
    return time_call(
        lambda: subprocess.check_output(command, cwd=directory, env=SUBPROCESS_ENVIRONMENT),
        clock=get_cpu_time,
    )


def compare_with_faststylometry():
    """The part `verdict_speed`."""
    verifier_times = []
    delta_times = []
    for _ in range(REPEATS):
        verifier_times.append(time_in_subprocess(run_verifier)[0])
        delta_times.append(time_in_subprocess(run_faststylometry, probabilities=False)[0])
    calibrated_seconds, _ = time_in_subprocess(run_faststylometry, probabilities=True)
    task = "24 books on disk to 4 verdicts"
    seconds = min(verifier_times)
    rows = [
        format_comparison(task, seconds, "faststylometry, to probabilities", calibrated_seconds),
        format_comparison(task, seconds, "faststylometry, Delta alone", min(delta_times)),
    ]
    print_table(COMPARISON_HEADER, rows)


def benchmark_candidate_counts():
    """The part `verdict_scale`."""
    _, output = time_in_subprocess(measure_candidate_counts, candidate_counts=CANDIDATE_COUNTS)
    measurements = json.loads(output)
    seconds_per_word = [entry["verdict_seconds"] / entry["word_count"] for entry in measurements]
    rows = [
        [
            entry["candidate_count"],
            f"{entry['word_count'] / 1e6:.1f}M",
            f"{entry['reading_seconds']:.1f} s",
            f"{entry['verdict_seconds']:.1f} s",
            f"{rate / seconds_per_word[0]:.2f}",
            f"{entry['peak_megabytes']:.0f}",
        ]
        for entry, rate in zip(measurements, seconds_per_word, strict=True)
    ]
    header = [
        "Candidates, and unknown books",
        "Words",
        "Reading",
        "Verdicts",
        "Verdicts' time per word, relative to the first row",
        "Peak MB",
    ]
    print_table(header, rows)
