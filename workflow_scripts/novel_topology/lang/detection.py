"""Identify the language of a text."""

import re
import unicodedata
from functools import cache
from typing import Any

from novel_topology.lang.registry import LANGUAGE_MODULES, get_language

_PASSAGE_COUNT = 12
_PASSAGE_LENGTH = 150
# At each end, the space of this many passages is skipped: a licence or a preface may be in
# another language.
_SKIPPED_PASSAGES = 2
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_MIN_COMMON_WORD_PROPORTION = 0.16
# A third of the usual proportion of a language's `common_words`, which allows for dialect.
_MIN_DECLARED_PROPORTION = 0.08
# A shorter sample is treated as if it had this many words, so that a few words decide nothing.
_MIN_SAMPLE_WORDS = 100
_MIN_PROBABILITY = 0.9


def detect_language(text: str) -> str:
    """Identify the language from passages that are spread over the middle of `text`.

    Parameters
    ----------
    text : str
        Raw or cleaned text.

    Returns
    -------
    str
        A two-letter code, which need not be registered, or "" if no language is clear.
    """
    if not text:
        return ""
    sample = _sample_passages(text)
    # The fast path avoids langdetect, which takes a third of a second to load.
    return detect_by_common_words(sample) or _run_langdetect(sample)


def resolve_language(text: str, declared: str) -> str:
    """Return the language whose rules apply to `text`.

    Many ebooks declare English by default, so a declaration yields to clear evidence.

    Parameters
    ----------
    text : str
        Raw or cleaned text.
    declared : str
        The code from the corpus table or the file's header, or "".

    Returns
    -------
    str
        `declared`, unless it is "" or both the common words and langdetect contradict it.
    """
    if not declared:
        return detect_language(text)
    sample = _sample_passages(text)
    if get_language(declared).common_words:
        is_contradicted = _measure_common_words(sample, declared) < _MIN_DECLARED_PROPORTION
    else:
        is_contradicted = bool(detect_by_common_words(sample))
    if not is_contradicted:
        return declared
    return _run_langdetect(sample) or declared


def detect_by_common_words(sample: str) -> str:
    """Return the first registered language whose `common_words` dominate `sample`, or ""."""
    for code in LANGUAGE_MODULES:
        if _measure_common_words(sample, code) > _MIN_COMMON_WORD_PROPORTION:
            return code
    return ""


def _measure_common_words(sample: str, code: str) -> float:
    """Return the proportion of the words of `sample` that are `common_words` of `code`."""
    words = _WORD.findall(sample.lower())
    common_count = sum(map(get_language(code).common_words.__contains__, words))
    return common_count / max(len(words), _MIN_SAMPLE_WORDS)


def _sample_passages(text: str) -> str:
    slot_count = _PASSAGE_COUNT + 2 * _SKIPPED_PASSAGES
    slots = range(_SKIPPED_PASSAGES, _SKIPPED_PASSAGES + _PASSAGE_COUNT)
    starts = [len(text) * slot // slot_count for slot in slots]
    sample = " ".join(text[start : start + _PASSAGE_LENGTH] for start in starts)
    return unicodedata.normalize("NFC", sample)


def _run_langdetect(sample: str) -> str:
    from langdetect import LangDetectException

    detector = _load_detector_factory().create()
    detector.append(sample)
    try:
        ranking = detector.get_probabilities()
    except LangDetectException:
        return ""
    return str(ranking[0].lang[:2]) if ranking and ranking[0].prob > _MIN_PROBABILITY else ""


@cache
def _load_detector_factory() -> Any:
    from langdetect.detector_factory import PROFILES_DIRECTORY, DetectorFactory

    factory = DetectorFactory()
    factory.load_profile(PROFILES_DIRECTORY)
    factory.set_seed(0)
    return factory
