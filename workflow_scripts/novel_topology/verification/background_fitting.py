"""Fit a background to books of known authors, and calibrate it on the same authors."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from novel_topology.classification.labels import factorize_keys
from novel_topology.corpus.book import Book
from novel_topology.errors import InputError
from novel_topology.signatures.extraction import compute_signatures, get_feature_names
from novel_topology.signatures.reference import SEGMENT_COUNT, Reference
from novel_topology.text.tokenization import tokenize
from novel_topology.types import Floats, Ints
from novel_topology.verification.background import Background
from novel_topology.verification.extraction import compute_relative_frequencies, get_term_counts
from novel_topology.verification.feature_sets import (
    WORDS,
    Signature,
    TermFrequencies,
    VerifierFeatureSet,
    iter_shipped_backgrounds,
)
from novel_topology.verification.scaling import FrequencyScaler, WhiteningScaler
from novel_topology.verification.trials import (
    CANDIDATES_PER_ROUND,
    IMPOSTORS_PER_ROUND,
    WHOLE_BOOK,
    PoolText,
    TextPool,
    calibrate_on_pool,
)

_SEED = 0
# With fewer authors, the cohort's mean and standard deviation are too uncertain.
_MIN_COHORT_SIZE = 20
_EXCERPT_SIZES = (900, 2000, 4000, 10_000, 30_000)
_EXCERPTS_PER_SIZE = 4
# The nominal length of one of a novel's `SEGMENT_COUNT` segments, in words.
_SEGMENT_SIZE = 30_000
_MIN_DOCUMENT_FREQUENCY = 0.25
# A background's `min_coverage`, relative to the lowest coverage among its own texts.
_COVERAGE_MARGIN = 0.95


def make_background(books: Iterable[Book], authors: Iterable[str] | None = None) -> Background:
    """Fit a background of word frequencies, for another language or period.

    Parameters
    ----------
    books : iterable of Book
        Books with their text, by at least 33 authors, of whom 5 have two or more works. None of
        those authors should be a candidate later.
    authors : iterable of str, optional
        The author of each book. By default, each book's `author`.

    Returns
    -------
    Background
        The argument `background` of `give_verdicts`. Its language is the most common among `books`,
        and a tie goes to the first.

    Raises
    ------
    InputError
        If a book has no text, or there are too few authors or works.
    """
    return fit_background(WORDS, list(books), authors)


def fit_background(
    feature_set: VerifierFeatureSet, books: Sequence[Book], authors: Iterable[str] | None = None
) -> Background:
    """Fit a background of any feature set. The other arguments are as in `make_background`."""
    author_labels, work_labels = _label_authors_and_works(books, authors)
    _validate_books(books, author_labels, work_labels)
    source = feature_set.source
    if isinstance(source, TermFrequencies):
        return _fit_frequency_background(feature_set, source, books, author_labels, work_labels)
    variants = np.array([_compute_signature_variants(source, book) for book in books])
    return _fit_signature_background(
        feature_set, source, books, variants, author_labels, work_labels
    )


def fit_shipped_backgrounds(
    books: Sequence[Book], reference_signatures: Floats
) -> dict[str, Background]:
    """Fit every declared background to the books in its languages.

    Parameters
    ----------
    books : sequence of Book
        With their text, author, work and language.
    reference_signatures : ndarray of shape (n_books, 2 + SEGMENT_COUNT, n_features)
        The books' rows of `Reference.signatures`. Feature sets whose method has that reference take
        their values from it, so that no book is tagged again.

    Returns
    -------
    dict of str to Background
        With the keys of `BACKGROUND_FILES`.
    """
    backgrounds = {}
    for name, feature_set, languages in iter_shipped_backgrounds():
        rows = [row for row, book in enumerate(books) if book.language in languages]
        selected_books = [books[row] for row in rows]
        source = feature_set.source
        if isinstance(source, Signature) and source.method.reference:
            variants = reference_signatures[rows]
            if source.parts:
                signatures = compute_signatures(selected_books, source.params)
                variants = np.where(np.isfinite(signatures).any(axis=0), variants, np.nan)
            author_labels, work_labels = _label_authors_and_works(selected_books, None)
            backgrounds[name] = _fit_signature_background(
                feature_set, source, selected_books, variants, author_labels, work_labels
            )
        else:
            backgrounds[name] = fit_background(feature_set, selected_books)
    return backgrounds


def _label_authors_and_works(
    books: Sequence[Book], authors: Iterable[str] | None
) -> tuple[Ints, Ints]:
    names = [book.author for book in books] if authors is None else list(authors)
    if len(names) != len(books):
        raise ValueError(
            f"authors has {len(names)} names, and must have one for each of the {len(books)} books."
        )
    work_keys = [(name, book.work or id(book)) for name, book in zip(names, books, strict=True)]
    return factorize_keys(names), factorize_keys(work_keys)


def _validate_books(books: Sequence[Book], author_labels: Ints, work_labels: Ints) -> None:
    for book in books:
        if not book.text:
            raise InputError(f"{book.title}: has no text. Read the corpus with precomputed=False.")
    _, first_rows = np.unique(work_labels, return_index=True)
    work_counts = np.bincount(author_labels[first_rows])
    multi_work_count = np.count_nonzero(work_counts > 1)
    min_author_count = _MIN_COHORT_SIZE + CANDIDATES_PER_ROUND + IMPOSTORS_PER_ROUND
    if len(work_counts) < min_author_count or multi_work_count < CANDIDATES_PER_ROUND:
        raise InputError(
            f"A background needs {min_author_count} authors, of whom {CANDIDATES_PER_ROUND} have "
            f"two or more works. `books` has {len(work_counts)} authors, of whom "
            f"{multi_work_count} do."
        )


def _fit_frequency_background(
    feature_set: VerifierFeatureSet,
    source: TermFrequencies,
    books: Sequence[Book],
    author_labels: Ints,
    work_labels: Ints,
) -> Background:
    rng = np.random.default_rng(_SEED)
    book_counts = [get_term_counts(source, book) for book in books]
    vocabulary = _select_vocabulary(book_counts, author_labels, source.vocabulary_size)
    texts = []
    for book, author, work in zip(books, author_labels, work_labels, strict=True):
        for size, text in [(WHOLE_BOOK, book), *_draw_excerpts(book, rng)]:
            frequencies = compute_relative_frequencies(get_term_counts(source, text), vocabulary)
            texts.append(PoolText(frequencies, sum(text.words.values()), author, work, size))
    pool = TextPool.from_texts(texts)

    def fit_scaler(rows: Ints) -> FrequencyScaler:
        return FrequencyScaler(pool.whole_books[rows])

    language, _ = Counter(book.language for book in books).most_common(1)[0]
    return Background(
        feature_set,
        languages=[language],
        feature_names=vocabulary,
        samples=pool.whole_books,
        calibration=calibrate_on_pool(pool, fit_scaler, feature_set.damping, rng),
        min_coverage=_COVERAGE_MARGIN * float(pool.samples.values.sum(axis=1).min()),
    )


def _select_vocabulary(
    book_counts: Sequence[Mapping[str, int]], author_labels: Ints, size: int
) -> list[str]:
    """Return the terms that the median author uses most, which excludes characters' names."""
    document_counts = Counter(term for counts in book_counts for term in counts)
    min_document_count = _MIN_DOCUMENT_FREQUENCY * len(book_counts)
    terms = sorted(term for term, count in document_counts.items() if count >= min_document_count)
    frequencies = np.array([compute_relative_frequencies(counts, terms) for counts in book_counts])
    author_means = [
        frequencies[author_labels == author].mean(axis=0) for author in np.unique(author_labels)
    ]
    order = np.argsort(-np.median(author_means, axis=0), kind="stable")
    return [terms[index] for index in order[:size]]


def _draw_excerpts(book: Book, rng: np.random.Generator) -> Iterator[tuple[int, Book]]:
    """Yield the size and the text of random excerpts. Only their term counts are valid."""
    tokens = book.text.split()
    for size in _EXCERPT_SIZES:
        if size < len(tokens):
            for start in rng.integers(len(tokens) - size, size=_EXCERPTS_PER_SIZE):
                yield size, replace(book, text=" ".join(tokens[start : start + size]))


def _compute_signature_variants(source: Signature, book: Book) -> Floats:
    """Return the rows that `Reference.signatures` has for a book, with an unedited second copy.

    If the signature reads the cast, each segment is tagged separately.
    """
    paragraphs = np.array(book.text.splitlines(), dtype=object)
    segments = []
    for segment_paragraphs in np.array_split(paragraphs, SEGMENT_COUNT):
        text = "\n".join(segment_paragraphs)
        metadata = replace(book.record, tokens=len(tokenize(text)))
        segments.append(replace(book, record=metadata, text=text))
    return compute_signatures([book, book, *segments], source.params)


def _fit_signature_background(
    feature_set: VerifierFeatureSet,
    source: Signature,
    books: Sequence[Book],
    variants: Floats,
    author_labels: Ints,
    work_labels: Ints,
) -> Background:
    """`variants` is laid out as `Reference.signatures`, with NaN in the columns of unused parts."""
    is_used = np.isfinite(variants).any(axis=(0, 1))
    variants = variants[..., is_used]
    columns = np.array(get_feature_names(source.params))[is_used].tolist()
    language_labels = factorize_keys(book.language for book in books)
    texts = []
    for row, book in enumerate(books):
        if not np.isfinite(variants[row]).all():
            raise InputError(
                f"{book.title}: lacks features of {feature_set.name}, in the whole book or in one "
                f"of its {SEGMENT_COUNT} segments. Remove it from the background."
            )
        whole_book = PoolText(
            values=variants[row, 0],
            length=book.length,
            author=author_labels[row],
            work=work_labels[row],
            excerpt_size=WHOLE_BOOK,
            language=language_labels[row],
        )
        texts.append(whole_book)
        segment = whole_book._replace(
            length=book.length // SEGMENT_COUNT, excerpt_size=_SEGMENT_SIZE
        )
        texts.extend(segment._replace(values=values) for values in variants[row, -SEGMENT_COUNT:])
    pool = TextPool.from_texts(texts)

    def fit_scaler(rows: Ints) -> WhiteningScaler:
        whitening = _compute_whitening(variants[rows], author_labels[rows])
        return WhiteningScaler(pool.whole_books[rows], whitening)

    rng = np.random.default_rng(_SEED)
    return Background(
        feature_set,
        languages=sorted({book.language for book in books}),
        feature_names=[source.format_feature_name(column) for column in columns],
        samples=pool.whole_books,
        calibration=calibrate_on_pool(pool, fit_scaler, feature_set.damping, rng),
        whitening=_compute_whitening(variants, author_labels),
    )


def _compute_whitening(variants: Floats, author_labels: Ints) -> Floats:
    """Return the symmetric inverse square root of the within-author covariance."""
    reference = Reference(author_labels.astype(str).tolist(), variants)
    covariance = reference.estimate_moments()[1:]
    eigenvalues, eigenvectors = np.linalg.eigh(covariance)
    return np.asarray(eigenvectors / np.sqrt(eigenvalues) @ eigenvectors.T)
