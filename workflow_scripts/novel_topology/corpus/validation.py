"""Validate a corpus before NER and its casts after NER. Each stage reports all errors at once."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from novel_topology.characters.cast import find_cast_problem, make_cast
from novel_topology.characters.corrections import Corrections
from novel_topology.characters.mentions import Mention
from novel_topology.corpus.corrections import find_unmatched_corrections
from novel_topology.corpus.deduplication import compute_mention_fingerprint, find_duplicates
from novel_topology.corpus.grouping import MIN_WORKS, MISSING_AUTHOR_REASON, Grouping
from novel_topology.corpus.manifest import (
    CorpusManifest,
    ManifestEntry,
    can_be_scored,
    can_be_verified,
    count_units,
)
from novel_topology.corpus.metadata import BookMetadata
from novel_topology.corpus.novel import Corpus, Novel
from novel_topology.corpus.works import assign_author_units, find_works
from novel_topology.errors import InputError
from novel_topology.text.marks import Marks, find_missing_parts


def raise_on_problems(problems: Sequence[str]) -> None:
    """Raise one `InputError` that lists all `problems`, if there are any."""
    if problems:
        listing = "".join(f"\n- {problem}" for problem in problems)
        raise InputError(f"The corpus cannot be used as it is:{listing}")


def validate_books(
    corpus: Corpus, book_metadata: Sequence[BookMetadata]
) -> tuple[CorpusManifest, list[str]]:
    """Assign each novel its work, unit and language, and find unreadable and duplicate books.

    Parameters
    ----------
    corpus : Corpus
    book_metadata : sequence of BookMetadata
        One for each of `corpus.novels`, in that order.

    Returns
    -------
    manifest : CorpusManifest
        Without exclusions, which `validate_casts` and `validate_texts` add.
    problems : list of str
        `corpus.problems`, followed by those of the books.
    """
    problems = list(corpus.problems)
    fingerprints = []
    for novel, metadata in zip(corpus.novels, book_metadata, strict=True):
        if metadata.problem:
            problems.append(f"{novel.source}: {metadata.problem}")
        else:
            fingerprints.append((novel, metadata.fingerprint))
    problems += _describe_duplicates(fingerprints)

    works = find_works(corpus.novels, [metadata.names for metadata in book_metadata])
    if corpus.group_by == "author":
        units = works
    else:
        units = assign_author_units([novel.author for novel in corpus.novels], works)
    rows = zip(corpus.novels, works, units, book_metadata, strict=True)
    entries = [
        ManifestEntry(
            id=novel.id,
            author=novel.author,
            title=novel.title,
            source=novel.source,
            language=novel.language or metadata.language,
            work=work,
            group=corpus.get_group(novel),
            unit=unit,
            original_language=novel.original_language,
        )
        for novel, work, unit, metadata in rows
    ]
    return CorpusManifest(entries, corpus.skipped_files, corpus.group_by), problems


def validate_casts(
    corpus: Corpus,
    manifest: CorpusManifest,
    tagged_books: Iterable[tuple[Sequence[Mention], BookMetadata]],
    corrections: Mapping[str, Corrections],
    *,
    min_names: int,
    casts_only: bool,
    corrections_table: str = "",
) -> CorpusManifest:
    """Record which novels lack a usable cast, and which cannot be scored at all.

    Parameters
    ----------
    corpus : Corpus
    manifest : CorpusManifest
        From `validate_books`.
    tagged_books : iterable of (mentions, BookMetadata)
        One for each of `corpus.novels`, or none if no method needs a cast.
    corrections : mapping of str to sequence of Correction
        By novel id.
    min_names : int
        The number of names that a usable cast needs.
    casts_only : bool
        Whether every method needs a cast. If not, a book without one stays in the other methods.
    corrections_table : str
        The path of the corrections, for error messages.

    Returns
    -------
    CorpusManifest

    Raises
    ------
    InputError
        If a correction matches no mention, or a mention table duplicates another book.
    """
    problems = []
    cast_problems = {}
    character_counts = {}
    fingerprints = []
    # A mention table can be compared with a text only after that text is tagged.
    has_mixed_formats = len({novel.is_pretagged for novel in corpus.novels}) > 1
    for novel, (mentions, metadata) in zip(corpus.novels, tagged_books, strict=False):
        novel_corrections = corrections.get(novel.id, ())
        for problem in find_unmatched_corrections(novel.id, novel_corrections, mentions):
            problems.append(f"{corrections_table}: {problem}")
        cast = make_cast(mentions, metadata.tokens, novel_corrections, top=len(mentions))
        character_counts[novel.id] = len(cast)
        cast_problem = metadata.untaggable or find_cast_problem(
            mentions, metadata.tokens, novel_corrections, min_names, character_count=len(cast)
        )
        if cast_problem:
            cast_problems[novel.id] = cast_problem
        elif has_mixed_formats:
            fingerprints.append((novel, compute_mention_fingerprint(mentions)))
    raise_on_problems(problems + _describe_duplicates(fingerprints))
    return _record_cast_exclusions(manifest, character_counts, cast_problems, casts_only=casts_only)


def _record_cast_exclusions(
    manifest: CorpusManifest,
    character_counts: Mapping[str, int],
    cast_problems: Mapping[str, str],
    *,
    casts_only: bool,
) -> CorpusManifest:
    novels = manifest.novels
    grouping = manifest.grouping
    cast_exclusions = _find_exclusions(novels, cast_problems, "a sound cast", grouping)
    exclusions = cast_exclusions if casts_only else _exclude_small_groups(novels, {}, grouping)
    if not can_be_scored(novel for novel in novels if novel.id not in exclusions):
        exclusions = dict.fromkeys(manifest.ids, _explain_unscorable_corpus(grouping))

    entries = []
    for novel in novels:
        # For a book that no method scores, `no_cast` reports only a problem of its own cast.
        cast_reasons = cast_problems if novel.id in exclusions else cast_exclusions
        entry = replace(
            novel,
            character_count=character_counts.get(novel.id),
            exclusion_reason=exclusions.get(novel.id, ""),
            no_cast=cast_reasons.get(novel.id, ""),
            missing_inputs=["cast"] if novel.id in cast_problems else [],
        )
        entries.append(entry)
    return replace(manifest, novels=entries)


def validate_texts(
    manifest: CorpusManifest,
    marks: Iterable[tuple[str, Marks]],
    needs: Collection[Collection[str]],
) -> CorpusManifest:
    """Record which novels' words or marks cannot be compared with those of the others.

    Parameters
    ----------
    manifest : CorpusManifest
        From `validate_casts`.
    marks : iterable of (str, Marks)
        Each novel's id and marks, or none if no method measures them.
    needs : collection of collections of {"cast", "words", "marks"}
        The inputs that each method needs.

    Returns
    -------
    CorpusManifest

    Raises
    ------
    InputError
        If no method can measure any book, and there is no verdict to give.
    """
    missing_parts = {novel_id: find_missing_parts(book_marks) for novel_id, book_marks in marks}
    mark_problems = {
        novel_id: "has no sentences to measure."
        for novel_id, parts in missing_parts.items()
        if "sentences" in parts
    }
    scored = [novel for novel in manifest.novels if not novel.exclusion_reason]
    mark_exclusions = {}
    if mark_problems:
        mark_exclusions = _find_exclusions(scored, mark_problems, "sentences", manifest.grouping)
    needs_words = any("words" in method_needs for method_needs in needs)
    languages = _find_reference_languages(manifest.novels, scored)

    entries = []
    for novel in manifest.novels:
        word_problem = _find_language_problem(novel.language, languages) if needs_words else ""
        missing_inputs = list(novel.missing_inputs)
        if word_problem:
            missing_inputs.append("words")
        if novel.id in mark_problems:
            missing_inputs.append("marks")
        entry = replace(
            novel,
            no_words=word_problem,
            no_marks=mark_exclusions.get(novel.id, ""),
            missing_inputs=missing_inputs,
            no_paragraphs="paragraphs" in missing_parts.get(novel.id, ()),
        )
        entries.append(entry)
    manifest = replace(manifest, novels=entries)
    _check_any_book_is_measurable(manifest, needs)
    return manifest


def _check_any_book_is_measurable(
    manifest: CorpusManifest, needs: Collection[Collection[str]]
) -> None:
    if can_be_verified(manifest.novels):
        return
    if any(manifest.select_measurable(method_needs).novels for method_needs in needs):
        return
    reasons = {novel.no_words for novel in manifest.novels if novel.no_words}
    for novel in manifest.novels:
        reasons |= {
            f"{novel.source} {reason}" for reason in (novel.no_cast, novel.no_marks) if reason
        }
    raise_on_problems([f"No method can score it: {reason}" for reason in sorted(reasons)])


def _find_reference_languages(
    novels: Sequence[ManifestEntry], scored: Sequence[ManifestEntry]
) -> list[str]:
    """Return the languages of the scored, labelled books, or else the most frequent language."""
    languages = {novel.language for novel in scored if novel.group and novel.language}
    if languages:
        return sorted(languages)
    # Sorting first breaks ties alphabetically.
    language_counts = Counter(sorted(novel.language for novel in novels if novel.language))
    return [language for language, _ in language_counts.most_common(1)]


def _find_language_problem(language: str, reference_languages: Sequence[str]) -> str:
    """Return why word counts in `language` cannot be compared with the others, or ""."""
    if len(reference_languages) > 1:
        return (
            f"the known books are in several languages ({', '.join(reference_languages)}), so "
            "words are no evidence. The method cadence reads none."
        )
    if language and reference_languages and language not in reference_languages:
        return f"is in another language ({language}) than the others ({reference_languages[0]})."
    return ""


def _find_exclusions(
    novels: Sequence[ManifestEntry],
    problems: Mapping[str, str],
    requirement: str,
    grouping: Grouping,
) -> dict[str, str]:
    """Extend `problems`, by id, to the books that have too few others left to be scored with."""
    if can_be_scored(novel for novel in novels if novel.id not in problems):
        return _exclude_small_groups(novels, problems, grouping)
    reason = _explain_unscorable_corpus(grouping, requirement)
    return {novel.id: reason for novel in novels} | dict(problems)


def _exclude_small_groups(
    novels: Sequence[ManifestEntry], problems: Mapping[str, str], grouping: Grouping
) -> dict[str, str]:
    """Extend `problems`, by id, to labelled books without a unit or in too small a group."""
    unit_counts = count_units(novel for novel in novels if novel.id not in problems)
    exclusions = {}
    for novel in novels:
        if not novel.group:
            continue
        if not novel.unit:
            exclusions[novel.id] = MISSING_AUTHOR_REASON
        elif unit_counts[novel.group] < MIN_WORKS:
            exclusions[novel.id] = grouping.explain_small_group(unit_counts[novel.group])
    return exclusions | dict(problems)


def _explain_unscorable_corpus(grouping: Grouping, requirement: str = "") -> str:
    condition = f" with {requirement}" if requirement else ""
    return (
        f"fewer than two {grouping.group_noun}s have {MIN_WORKS} {grouping.unit_noun}s{condition}."
    )


def _describe_duplicates(fingerprints: Iterable[tuple[Novel, Sequence[int]]]) -> list[str]:
    fingerprints_by_label = {
        f"{novel.source} ({novel.title})": fingerprint
        for novel, fingerprint in fingerprints
        if not novel.is_known_duplicate
    }
    return [
        f"{first} and {second} are the same book, or one contains the other. Remove one."
        for first, second in find_duplicates(fingerprints_by_label)
    ]
