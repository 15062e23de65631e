"""Infer a name's grammatical role. Nothing matches in a language without `Syntax` cues."""

import re

from novel_topology.text.document import Span, TokenizedDocument


def is_governed(document: TokenizedDocument, span: Span) -> bool:
    """Return whether `span` follows an article or a preposition, as places and things do.

    This holds for "la Seine" and "à Paris", but not after a title, as in "duc de Guise".
    """
    language = document.language
    syntax = language.entity_cues.syntax
    if syntax is None:
        return False
    word = language.fold_case(document.words[span.start])
    previous_word = document.get_previous_word(span.start)
    if previous_word in language.names.particles:
        return document.get_previous_word(span.start - 1) not in language.titles.words
    if word.startswith(language.names.elided_particles):
        return previous_word not in language.titles.words
    return (
        bool(language.find_elided_article(word))
        or word in syntax.possessives
        or previous_word in syntax.possessives
        or previous_word in syntax.governors
    )


def is_subject(document: TokenizedDocument, span: Span) -> bool:
    """Return whether `span` opens a clause and precedes a verb."""
    syntax = document.language.entity_cues.syntax
    if syntax is None:
        return False
    previous_word = document.get_previous_word(span.start)
    if previous_word and previous_word not in syntax.subject_preceders:
        return False
    next_word = document.get_next_word(span.stop - 1)
    return re.fullmatch(syntax.verb, next_word) is not None and not is_governed(document, span)
