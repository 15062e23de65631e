"""Group spans into names, and choose each name's spelling in the mention table."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from novel_topology.characters.mentions import Mention
from novel_topology.text.document import Span, TokenizedDocument

type SpansByName = dict[str, list[Span]]

# How much more often a half of "Min-jun" must occur in the pair than without a hyphen.
_MIN_HYPHENATED_RATIO = 4


def group_by_name(document: TokenizedDocument, spans: Iterable[Span]) -> SpansByName:
    """Group `spans` by case-folded name, most frequent first, with ties in alphabetical order.

    Hyphens, possessives, leading particles, a leading greeting and an honorific suffix are ignored.
    """
    language, words = document.language, document.words
    groups = defaultdict(list)
    for start, stop in _extend_hyphenated_names(document, list(spans)):
        if stop - start > 1 and language.fold_case(words[start]) in language.names.greetings:
            start += 1
        while stop - start > 1 and language.is_particle(words[start]):
            start += 1
        if stop - start > 1 and document.is_honorific_suffix(stop - 1):
            stop -= 1
        name = language.fold_case(" ".join(map(language.strip_affixes, words[start:stop])))
        groups[name].append(Span(start, stop))
    return dict(sorted(groups.items(), key=lambda item: (-len(item[1]), item[0])))


def make_mentions(document: TokenizedDocument, groups: SpansByName) -> list[Mention]:
    """Return the mentions of all `groups`, sorted by position, with one spelling for each name."""
    mentions = []
    for spans in groups.values():
        full_spans = _include_capitalized_particles(document, spans)
        name = _choose_spelling(document, full_spans)
        mentions += [Mention(span.start, name) for span in full_spans]
    return sorted(mentions)


def _extend_hyphenated_names(document: TokenizedDocument, spans: list[Span]) -> list[Span]:
    """Include the lower-case half of a name such as "Min-jun", but not of "Byron-like".

    The pair must recur, and one of its halves must rarely occur without a hyphen.
    """
    strip_affixes = document.language.strip_affixes
    pairs = [
        (strip_affixes(document.words[span.stop - 1]), document.get_word_after_hyphen(span.stop))
        for span in spans
    ]
    pair_counts = Counter(pairs)
    is_unhyphenated = document.encoded_gaps.map_to_array("-".__ne__)[:-1]
    unhyphenated_counts = document.encoded_words.take(is_unhyphenated).count_items()
    name_pairs = set()
    for (head, tail), count in pair_counts.items():
        separate_count = min(pair_counts[head, ""], unhyphenated_counts[tail])
        if tail.islower() and count > max(1, _MIN_HYPHENATED_RATIO * separate_count):
            name_pairs.add((head, tail))
    return [
        Span(span.start, span.stop + 1) if pair in name_pairs else span
        for span, pair in zip(spans, pairs, strict=True)
    ]


def _include_capitalized_particles(document: TokenizedDocument, spans: list[Span]) -> list[Span]:
    """Include the preceding particles if most spans have a capitalized one, as in "De Bracy"."""
    extended_spans = []
    capitalized_count = 0
    for span in spans:
        previous_word = document.words[span.start - 1]
        if document.language.is_particle(previous_word) and document.get_previous_word(span.start):
            extended_spans.append(Span(span.start - 1, span.stop))
            capitalized_count += previous_word.istitle()
        else:
            extended_spans.append(span)
    return extended_spans if capitalized_count > len(spans) / 2 else spans


def _choose_spelling(document: TokenizedDocument, spans: list[Span]) -> str:
    """Return the most frequent spelling. One in capitals is a last resort, and gets title case."""
    language = document.language
    counts = Counter(language.strip_clitic(document.get_span_text(span)) for span in spans)
    name = min(counts, key=lambda spelling: (spelling.isupper(), -counts[spelling], spelling))
    if not language.fold_case(name).startswith(language.names.elided_particles):
        name = language.strip_affixes(name)
    return name.title() if name.isupper() else name
