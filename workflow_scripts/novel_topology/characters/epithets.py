"""Find the characters without a proper name: the Hatter, the prince, Grandmother, my aunt."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from novel_topology.characters.aliases import Alias, starts_territorial_title
from novel_topology.characters.context import MentionContext
from novel_topology.characters.mentions import Mention
from novel_topology.characters.titles import parse_title
from novel_topology.lang.language import Language
from novel_topology.text.document import Span, TokenizedDocument

# The number of words after a determiner. An epithet without a determiner has one word.
_MAX_EPITHET_WORDS = 3
# A word with fewer letters does not start an epithet.
_MIN_NOUN_LENGTH = 3
# An epithet denotes a character if this count and this rate of its uses adjoin a speech verb.
_MIN_SPEECH_COUNT = 3
_MIN_SPEECH_RATE = 0.03


class _Determiner(NamedTuple):
    """An article, a possessive or "", and the position at which its phrase starts."""

    word: str
    phrase_start: int


class _Phrase(NamedTuple):
    """One use of a possible epithet. `span` and `noun` exclude the determiner and any adjective."""

    determiner: _Determiner
    span: Span
    noun: str


def find_epithets(context: MentionContext, name_positions: set[int]) -> list[Alias]:
    """Return the epithets to which the book attributes speech.

    `name_positions` has the position of every word that is part of a name.
    """
    document = context.document
    language = document.language
    phrases_by_key = defaultdict(list)
    for phrase in _find_phrases(context, name_positions):
        is_possessive = phrase.determiner.word in language.character_cues.narrator_possessives
        phrases_by_key[is_possessive, language.fold_case(phrase.noun)].append(phrase)

    epithets = []
    for (_, folded_noun), phrases in phrases_by_key.items():
        speech_count = sum(_adjoins_speech_verb(document, phrase) for phrase in phrases)
        if speech_count < max(_MIN_SPEECH_COUNT, _MIN_SPEECH_RATE * len(phrases)):
            continue
        name = Counter(phrase.noun for phrase in phrases).most_common(1)[0][0]
        mentions = [_make_mention(phrase, name) for phrase in phrases]
        title = parse_title(folded_noun.split()[-1], language)
        epithets.append(Alias(title, (), language, mentions))
    return epithets


def _adjoins_speech_verb(document: TokenizedDocument, phrase: _Phrase) -> bool:
    previous_word = document.get_previous_word(phrase.determiner.phrase_start)
    next_word = document.get_next_word(phrase.span.stop - 1)
    verbs = document.language.speech.verbs
    return previous_word in verbs or next_word in verbs


def _make_mention(phrase: _Phrase, name: str) -> Mention:
    determiner = phrase.determiner.word
    if not determiner:
        form = name.capitalize()
    elif determiner.isalpha():
        form = f"{determiner} {name}"
    else:
        # An elided article ends with its apostrophe, and takes no space.
        form = determiner + name
    return Mention(phrase.span.start, name, form=form, epithet=True)


def _find_phrases(context: MentionContext, name_positions: set[int]) -> Iterator[_Phrase]:
    """Yield each title or run of capitalized words that has the syntax of an epithet."""
    document = context.document
    language = document.language
    starts = document.encoded_words.find_indices(lambda word: _may_start_epithet(word, language))
    stop = 0
    for start in starts.tolist():
        if start < stop or start in name_positions:
            continue
        determiner = _find_determiner(context, start)
        if determiner is None:
            continue
        stop = start + 1
        while _continues_phrase(document, stop):
            stop += 1
        span = Span(start, stop)
        max_word_count = _MAX_EPITHET_WORDS if determiner.word else 1
        if stop - start <= max_word_count and not _has_name(document, span, name_positions):
            yield _Phrase(determiner, span, _extract_noun(document.get_span_text(span), language))


def _extract_noun(text: str, language: Language) -> str:
    """Remove a clitic and an elided article."""
    text = language.strip_clitic(text)
    return text[len(language.find_elided_article(text)) :]


def _may_start_epithet(word: str, language: Language) -> bool:
    noun = _extract_noun(word, language)
    if not noun[0].isupper() and noun not in language.titles.words:
        return False
    is_stop_word = language.fold_case(noun) in language.names.stop_words
    return len(noun) >= _MIN_NOUN_LENGTH and not is_stop_word


def _find_determiner(context: MentionContext, position: int) -> _Determiner | None:
    """Return the determiner of the noun at `position`, or None if its phrase is generic."""
    document = context.document
    language = document.language
    cues = language.character_cues
    if elided_article := language.find_elided_article(document.words[position]):
        return _Determiner(elided_article, position)

    noun = _extract_noun(document.words[position], language)
    folded_noun = language.fold_case(noun)
    has_adjective = document.get_previous_word(position) in language.titles.adjectives
    start = position - 1 if has_adjective else position
    previous_word = document.get_previous_word(start)
    if previous_word in cues.epithet_articles:
        return None if _is_common_noun(noun, language) else _Determiner(previous_word, start - 1)
    if (
        previous_word in cues.narrator_possessives
        and folded_noun in language.titles.kinship
        and not context.spoken[position]
    ):
        return _Determiner(previous_word, start - 1)
    if (
        noun.istitle()
        and _is_standalone_title(folded_noun, language)
        and previous_word not in cues.non_epithet_determiners
    ):
        return _Determiner("", start)
    return None


def _is_common_noun(word: str, language: Language) -> bool:
    """Return whether `word` is a title in lower case that describes no particular character."""
    titles = language.titles
    return word in titles.adjectives or word in titles.kinship or word in titles.generic


def _is_standalone_title(folded_word: str, language: Language) -> bool:
    """Return whether the word can denote a character without a determiner or a name."""
    titles = language.titles
    if folded_word not in titles.words or _is_common_noun(folded_word, language):
        return folded_word in titles.kinship
    return not (
        folded_word in titles.abbreviated
        or folded_word in titles.honorifics
        or folded_word in titles.vocative
    )


def _continues_phrase(document: TokenizedDocument, position: int) -> bool:
    """Return whether the word at `position` extends the noun phrase that precedes it."""
    language = document.language
    last_word = document.words[position - 1]
    if position == len(document.words) or language.strip_clitic(last_word) != last_word:
        return False
    if document.gaps[position] == "-":
        return True
    word = language.strip_affixes(document.words[position])
    is_capitalized = word[0].isupper() and word not in language.names.non_initials
    return is_capitalized and bool(document.get_previous_word(position))


def _has_name(document: TokenizedDocument, span: Span, name_positions: set[int]) -> bool:
    """Return whether `span` contains a name, or a particle or a preposition links it to one."""
    if not name_positions.isdisjoint(range(span.start, span.stop)):
        return True
    if span.stop + 1 not in name_positions:
        return False
    last_position = span.stop - 1
    has_particle = document.get_next_word(last_position) in document.language.names.particles
    return has_particle or starts_territorial_title(document, last_position)
