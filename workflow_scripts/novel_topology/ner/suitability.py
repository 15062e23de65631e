"""Reject a book that the model or the survey cannot read, and so avoid a wrong cast.

Each error message continues a sentence whose subject is the book, and appears in the results.
"""

import logging

from novel_topology.errors import InputError
from novel_topology.lang.language import Tagging
from novel_topology.ner.capitalization import CapitalizationModel
from novel_topology.ner.model import PINNED_REVISIONS
from novel_topology.ner.sampling import sample_evenly
from novel_topology.ner.tagger import Tagger
from novel_topology.text.document import Span, TokenizedDocument

logger = logging.getLogger(__name__)

_REMEDY = "Choose an NER model for the book's language"
_WORD_SAMPLE_SIZE = 500
_CAPITAL_SAMPLE_SIZE = 60
_MIN_LOWERCASE_PROPORTION = 0.2
_MAX_UNREADABLE_PROPORTION = 0.3
_MAX_SPLIT_PROPORTION = 0.3
# A word this short may rightly have one subword for each letter, as an ideograph does.
_MAX_SHORT_WORD_LENGTH = 2


def check_capitals(document: TokenizedDocument, capitalization: CapitalizationModel) -> None:
    """Raise `InputError` if the text lacks the case contrast by which the survey finds names."""
    sample = sample_evenly(document.words, _WORD_SAMPLE_SIZE)
    lowercase_count = sum(word.islower() for word in sample)
    has_lowercase = lowercase_count >= _MIN_LOWERCASE_PROPORTION * len(sample)
    if not has_lowercase or not capitalization.key_by_position:
        raise InputError(
            "does not mark names by capital letters, which the survey needs. Set the NER mode to "
            "exhaustive, with a model for the book's language and script."
        )


def check_vocabulary(document: TokenizedDocument, tagger: Tagger) -> bool:
    """Return whether a transformer splits so many words that the language seems foreign to it.

    Raises `InputError` if the model cannot read the script at all.
    """
    sample = sample_evenly(document.words, _WORD_SAMPLE_SIZE)
    words = [word for word in sample if word.isalpha() and not word[0].isupper()]
    segmentations = tagger.split_subwords(words)
    if not segmentations:
        return False
    unknown_count = sum("" in subwords for subwords in segmentations)
    spelled_out_count = sum(
        _MAX_SHORT_WORD_LENGTH < len(word) <= len(subwords)
        for word, subwords in zip(words, segmentations, strict=True)
    )
    if unknown_count / len(words) + spelled_out_count / len(words) > _MAX_UNREADABLE_PROPORTION:
        raise InputError(f"is in a script that the NER model cannot read. {_REMEDY}.")
    split_count = sum(len(subwords) > 1 for subwords in segmentations)
    is_foreign = split_count > _MAX_SPLIT_PROPORTION * len(words)
    if is_foreign:
        logger.warning(
            "The NER model seems not to know this book's language, and may miss names. "
            "Check the cast. %s if it is wrong.",
            _REMEDY,
        )
    return is_foreign


def check_language(document: TokenizedDocument, model: str) -> None:
    """Raise `InputError` if `model` is an English one that cannot read the book's language.

    Such a model finds only a few names in a language that inflects them, as Polish does.
    """
    if model not in PINNED_REVISIONS:
        return
    language = document.language
    tagging = language.tagging
    if not tagging.supports_english_model:
        example = f", such as {tagging.suggested_model}" if tagging.suggested_model else ""
        raise InputError(
            f"is in a language ({language.code}) that the English NER model cannot read. "
            f"{_REMEDY}{example}."
        )


def check_nouns(
    document: TokenizedDocument, capitalization: CapitalizationModel, tagger: Tagger
) -> None:
    """Raise `InputError` if nouns have capitals and the model tags most capitalized words."""
    if not capitalization.capitalizes_nouns:
        return
    sample = sample_evenly(capitalization.unforced_positions, _CAPITAL_SAMPLE_SIZE)
    spans = [
        document.expand_span(Span(start, start + 1), Tagging.context_width) for start in sample
    ]
    passages = list(map(document.make_passage, spans))
    predictions = tagger.predict_entities(passages)
    tagged_count = 0
    for position, passage, entities in zip(sample, passages, predictions, strict=True):
        token_index = passage.positions.index(position)
        tagged_count += any(span.start <= token_index < span.stop for span, _ in entities)
    if tagged_count > len(sample) / 2:
        raise InputError(
            "capitalises its common nouns, as German does, and the NER model takes them for names "
            f"({tagged_count} of {len(sample)} capitalised words). {_REMEDY}, such as "
            "flair/ner-german."
        )
