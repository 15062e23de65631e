"""Find every run of words whose capitals mark it as a possible name."""

import re
from collections.abc import Iterator

from novel_topology.ner.capitalization import CapitalizationModel, precedes_name
from novel_topology.text.document import Span, TokenizedDocument

_ROMAN_NUMERAL = re.compile(r"[IVXLC]{2,}")
# This keeps a long list of names from reaching the tagger as one name.
_MAX_NAME_WORDS = 20
_MAX_LINKING_WORDS = 2


def find_candidate_spans(
    document: TokenizedDocument, capitalization: CapitalizationModel, *, is_person: bool
) -> Iterator[Span]:
    """Yield the maximal runs of proper words, in order. With `is_person`, titles are excluded."""
    language = document.language
    for span in _find_runs(document, capitalization, is_person):
        last_key = language.fold_stem(document.words[span.stop - 1])
        if last_key in language.names.saint_abbreviations:
            continue
        if last_key in language.names.particles and not capitalization.is_proper(span.stop - 1):
            continue
        if len(last_key) > 1 or _is_letter_name(document, capitalization, span.start):
            yield span


def _find_runs(
    document: TokenizedDocument, capitalization: CapitalizationModel, is_person: bool
) -> Iterator[Span]:
    language = document.language
    names, titles = language.names, language.titles.words
    run = None
    for position, key in capitalization.key_by_position.items():
        if key in names.stop_words:
            continue
        stem = language.strip_affixes(document.words[position])
        if _ROMAN_NUMERAL.fullmatch(stem):
            continue
        extends_run = (
            run is not None
            and position - run.stop <= _MAX_LINKING_WORDS
            and _extends_run(document, run, position)
            and capitalization.may_join_next(position - 1)
        )
        is_title = is_person and key in titles
        if is_title and not _is_title_surname(document, capitalization, position, extends_run):
            continue
        if run is not None and extends_run:
            if len(stem) > 1:
                run = Span(run.start, position + 1)
        elif (
            language.is_particle(stem)
            or key in names.saint_abbreviations
            or capitalization.is_proper(position)
        ):
            if run is not None:
                yield run
            run = Span(position, position + 1)
    if run is not None:
        yield run


def _extends_run(document: TokenizedDocument, run: Span, position: int) -> bool:
    """Return whether the word continues `run`, perhaps over particles: "Brian de Bois-Guilbert"."""
    language = document.language
    last_word = document.words[run.stop - 1]
    if position - run.start >= _MAX_NAME_WORDS:
        return False
    if language.strip_clitic(last_word) != last_word or len(last_word) == 1:
        return False
    if language.fold_case(last_word) in language.names.saint_abbreviations:
        return position == run.stop and bool(document.get_previous_word(position))
    word = document.words[position]
    stem = language.strip_affixes(word)
    has_elision = stem != language.strip_clitic(word)
    if has_elision and not language.fold_case(word).startswith(language.names.elided_particles):
        return False
    gaps = set(document.gaps[run.stop : position + 1])
    has_only_particles = language.names.particles.issuperset(document.words[run.stop : position])
    is_linked = gaps == {"-"} or (gaps <= {" ", "-"} and has_only_particles)
    return is_linked and language.strip_affixes(last_word).isupper() == stem.isupper()


def _is_title_surname(
    document: TokenizedDocument,
    capitalization: CapitalizationModel,
    position: int,
    follows_name: bool,
) -> bool:
    """Return whether a title is a name here: "Mr. King" or "Tom King", but not "King Tom"."""
    language = document.language
    if document.gaps[position] == "-" and follows_name:
        return True
    if document.gaps[position + 1] == "-":  # "Mère-Grand", but not "Major-General".
        next_word = document.words[position + 1] if position + 1 < len(document.words) else ""
        return next_word.istitle() and not language.is_title(next_word)
    key = capitalization.key_by_position[position]
    if key not in language.titles.surnames or precedes_name(document, position):
        return False
    return (
        follows_name
        or key in capitalization.title_surnames
        or document.get_previous_word(position) in language.titles.honorifics
    )


def _is_letter_name(
    document: TokenizedDocument, capitalization: CapitalizationModel, position: int
) -> bool:
    """Return whether a single letter is a whole name, as in "Mr. B." or "said K. to her"."""
    if not document.gaps[position + 1].startswith(".") or position + 1 == len(document.words):
        return False
    if document.words[position + 1][0].isupper() and capitalization.is_proper(position + 1):
        return False
    previous_word = document.get_previous_word(position)
    if previous_word in document.language.titles.words:
        return True
    return bool(previous_word) and document.words[position - 1].islower()
