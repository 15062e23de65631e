"""The exhaustive mode: the tagger reads every sentence, and each tagged span is a mention."""

from collections.abc import Iterator

from novel_topology.ner.capitalization import CapitalizationModel
from novel_topology.ner.tagger import Tagger
from novel_topology.progress import track_progress
from novel_topology.text.document import NO_POSITION, Passage, Span, TokenizedDocument

_MAX_SENTENCE_WORDS = 80
# From this length on, a comma or a semicolon also ends a sentence.
_LONG_SENTENCE_WORDS = 60
# Large enough to batch sentences of equal length, and small enough to bound memory.
_SENTENCES_PER_CHUNK = 1024


def find_tagged_spans(
    document: TokenizedDocument, capitalization: CapitalizationModel, tagger: Tagger, entity: str
) -> Iterator[Span]:
    """Yield every span that the tagger labels `entity`, in order. Persons' titles are excluded."""
    language = document.language
    for span in _tag_sentences(document, tagger, entity):
        stems = [language.strip_affixes(word) for word in document.words[span.start : span.stop]]
        name = language.strip_titles(stems) if entity == "PER" else stems
        if not name and language.fold_case(stems[-1]) in capitalization.title_surnames:
            name = stems[-1:]
        has_name_word = any(
            language.fold_case(word) not in language.names.stop_words
            and not language.is_particle(word)
            for word in name
        )
        if has_name_word:
            yield Span(span.stop - len(name), span.stop)


def _tag_sentences(document: TokenizedDocument, tagger: Tagger, entity: str) -> Iterator[Span]:
    sentences = list(_split_sentences(document))
    for start in track_progress(range(0, len(sentences), _SENTENCES_PER_CHUNK), "Tagging"):
        passages = list(map(document.make_passage, sentences[start : start + _SENTENCES_PER_CHUNK]))
        for passage, entities in zip(passages, tagger.predict_entities(passages), strict=True):
            token_spans = [span for span, entity_type in entities if entity_type == entity]
            yield from _convert_token_spans(document, passage, token_spans)


def _split_sentences(document: TokenizedDocument) -> Iterator[Span]:
    """Yield the sentences. A long one is split at punctuation, or anywhere if it has none."""
    start = 0
    for position in range(1, len(document.words) + 1):
        length = position - start
        if (
            document.is_sentence_start(position)
            or (length >= _LONG_SENTENCE_WORDS and document.gaps[position] in (", ", "; "))
            or length == _MAX_SENTENCE_WORDS
        ):
            yield Span(start, position)
            start = position


def _convert_token_spans(
    document: TokenizedDocument, passage: Passage, token_spans: list[Span]
) -> list[Span]:
    """Convert spans of a passage's tokens to spans of the document's words."""
    spans: list[Span] = []
    for token_span in token_spans:
        token_positions = passage.positions[token_span.start : token_span.stop]
        positions = [position for position in token_positions if position != NO_POSITION]
        if not positions:
            continue
        start = positions[0]
        # Taggers often begin a new entity after a hyphen, as in "Bois-Guilbert".
        if spans and spans[-1].stop == start and document.gaps[start] == "-":
            start = spans.pop().start
        spans.append(Span(start, positions[-1] + 1))
    return spans
