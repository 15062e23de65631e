"""Time `find_cast` with the model already loaded: against spaCy, and in French against English.

All times are CPU times on one thread.
"""

import logging
import subprocess
from collections import defaultdict
from functools import partial
from statistics import median

import novel_topology as nt
from markdown_tables import COMPARISON_HEADER, format_comparison, print_table
from ner_speed import LOAD_SPACY, get_spacy_python
from reference_data import read_catalog, read_catalog_book, read_catalog_books
from timing import SUBPROCESS_ENVIRONMENT, get_cpu_time, time_call

# A Christmas Carol, which is short.
WARM_UP_EBOOK = "19337"
MAX_LENGTH_RATIO = 1.25
# spaCy's time is linear in the length of the text, so it reads one paragraph in this many.
PARAGRAPH_STRIDE = 8
SPACY_PROGRAM = f"""{LOAD_SPACY}
import sys, time
paragraphs = sys.stdin.buffer.read().decode().splitlines()
find_names(paragraphs[:300])  # Warm up.
start = time.process_time()
find_names(paragraphs)
print(time.process_time() - start)
"""


def time_casts(books):
    """Return each book's seconds. Read all the books first, so that no tokenization is cached."""
    return [time_call(partial(nt.find_cast, book), clock=get_cpu_time)[0] for book in books]


def compare_with_spacy(python):
    books = read_catalog_books("second_corpus")
    seconds = sum(time_casts(books))
    word_count = sum(len(book.text.split()) for book in books)
    sample = "\n".join(
        paragraph for book in books for paragraph in book.text.splitlines()[::PARAGRAPH_STRIDE]
    )
    output = subprocess.check_output(
        [python, "-c", SPACY_PROGRAM], input=sample.encode(), env=SUBPROCESS_ENVIRONMENT
    )
    spacy_seconds = float(output) * word_count / len(sample.split())
    task = f"`find_cast` on {len(books)} novels, at {word_count / seconds:,.0f} words/s"
    baseline = f"spaCy, scaled from 1 paragraph in {PARAGRAPH_STRIDE}"
    print_table(COMPARISON_HEADER, [format_comparison(task, seconds, baseline, spacy_seconds)])


def read_parallel_books():
    """Return the (English, French) books of the works that have similar lengths in both."""
    rows_by_work = defaultdict(dict)
    for row in read_catalog("bilingual").values():
        rows_by_work[row["work"]][row["language"]] = row
    pairs = []
    for rows in rows_by_work.values():
        if rows.keys() != {"en", "fr"}:
            continue
        english = read_catalog_book(rows["en"])
        french = read_catalog_book(rows["fr"])
        if 1 / MAX_LENGTH_RATIO < english.length / french.length < MAX_LENGTH_RATIO:
            pairs.append((english, french))
    return pairs


def compare_languages():
    times = [time_casts(pair) for pair in read_parallel_books()]
    english_seconds = sum(english for english, _ in times)
    french_seconds = sum(french for _, french in times)
    row = [
        f"{len(times)} works in both languages",
        f"{english_seconds:.1f} s",
        f"{french_seconds:.1f} s",
        f"{french_seconds / english_seconds:.2f}",
        f"{median(french / english for english, french in times):.2f}",
    ]
    print_table(["`find_cast`", "English", "French", "French / English", "Median ratio"], [row])


def main():
    # Each French book would log a warning to check its cast.
    logging.disable(logging.WARNING)
    nt.find_cast(read_catalog_book(read_catalog("novelists")[WARM_UP_EBOOK]))
    if python := get_spacy_python():
        compare_with_spacy(python)
    compare_languages()
