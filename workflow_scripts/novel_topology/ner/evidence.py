"""From a candidate's uses in the whole book, choose its contexts to tag and its vote threshold.

Taggers are trained on news. They give "Miss Pross" a low score and label any unknown estate as a
person. Repeated uses such as "said X" or "at X" correct both errors.
"""

from collections import Counter
from enum import Enum, auto
from itertools import chain, zip_longest
from typing import NamedTuple

from novel_topology.ner.capitalization import CapitalizationModel
from novel_topology.ner.sampling import sample_evenly
from novel_topology.ner.spelling import SpansByName
from novel_topology.ner.syntax import is_governed, is_subject
from novel_topology.text.document import Span, TokenizedDocument

MAX_CONTEXTS = 10

# The mean vote that a person must exceed, by how the book uses the candidate.
_ADDRESSED_THRESHOLD = 0.05
_ACTING_THRESHOLD = 0.1
_RARELY_ADDRESSED_THRESHOLD = 0.4
_DEFAULT_THRESHOLD = 0.55
COMMON_WORD_THRESHOLD = 0.75
_SENTENCE_START_THRESHOLD = 0.9
# The same for other entity types.
_PLACE_THRESHOLD = 0.1
_OTHER_ENTITY_THRESHOLD = 0.5

# How far the article may precede a family's name: "the two Miss Bennets".
_FAMILY_ARTICLE_DISTANCE = 3


class _Use(Enum):
    SPEAKING = auto()  # "said X"
    TITLED = auto()  # "Mr. X"
    ACTING = auto()  # "X smiled", "X's", "X regardait"
    OFFICE = auto()  # "the Lady X", but also "the Lord Chancellor"
    NOUN = auto()  # "the X", "your X"
    PLACE = auto()  # "at X"
    ESTATE = auto()  # "of X"
    OTHER = auto()


_PERSONAL_USES = (_Use.SPEAKING, _Use.TITLED, _Use.ACTING)


class _Support(NamedTuple):
    """The least number of uses that establishes a pattern: a count, and a proportion of all."""

    min_count: int
    min_proportion: float

    def is_met(self, count: int, total: int) -> bool:
        return count >= max(self.min_count, self.min_proportion * total)


_SPEAKER_SUPPORT = _Support(3, 0.03)
_ADDRESSED_SUPPORTS = (_Support(3, 0.02), _Support(2, 0.1))
_ACTING_SUPPORT = _Support(4, 0.15)
_RARELY_ADDRESSED_SUPPORT = _Support(0, 0.02)
_PLACE_SUPPORT = _Support(5, 0.15)
# These keep a person from being taken for another entity type, and for a thing.
_NON_ENTITY_SUPPORT = _Support(3, 0.1)
_NON_THING_ADDRESSED_SUPPORT = _Support(2, 0.03)
_NON_THING_ACTING_SUPPORT = _Support(0, 0.15)
_MIN_PLACE_TO_ADDRESSED_RATIO = 3
# Above these proportions of a candidate's uses, its threshold is not lowered.
_MAX_PLACE_PROPORTION = 0.1
_MAX_SPEAKER_ESTATE_PROPORTION = 0.6
_MAX_ESTATE_PROPORTION = 0.4
_MAX_NOUN_PROPORTION = 0.25


class Evidence(NamedTuple):
    """The occurrences to tag, in order, and the mean vote that they must exceed."""

    sample: list[Span]
    threshold: float


def compute_person_evidence(
    document: TokenizedDocument,
    capitalization: CapitalizationModel,
    name: str,
    candidates: SpansByName,
) -> Evidence | None:
    """Return the evidence on `candidates[name]`, or None if its uses show that it is no person."""
    spans = candidates[name]
    uses = [_classify_use(document, span) for span in spans]
    counts = Counter(uses)
    if (
        counts[_Use.NOUN] > len(spans) / 2
        or _is_thing(document, spans, counts)
        or _is_place(counts)
        or _is_family(document, name, candidates)
    ):
        return None
    threshold = _choose_lowered_threshold(counts, document.language.tagging.threshold_scale)
    if threshold is not None:
        return Evidence(_sample_by_use(spans, uses), threshold)

    if " " not in name and not any(capitalization.is_unforced(span.start) for span in spans):
        threshold = _SENTENCE_START_THRESHOLD  # Such as "Hallo".
    elif capitalization.get_lowercase_count(name) > len(spans) / 2:
        threshold = COMMON_WORD_THRESHOLD
    else:
        threshold = _DEFAULT_THRESHOLD
    return Evidence(sample_evenly(spans, MAX_CONTEXTS), threshold)


def compute_entity_evidence(
    document: TokenizedDocument, spans: list[Span], entity: str
) -> Evidence | None:
    """Return the evidence on a place or an organization, or None if it is used as a person."""
    counts = Counter(_classify_use(document, span) for span in spans)
    if entity == "LOC" and _is_place(counts):
        return Evidence(sample_evenly(spans, MAX_CONTEXTS), _PLACE_THRESHOLD)
    if _NON_ENTITY_SUPPORT.is_met(_count_addressed(counts), len(spans)):
        return None
    return Evidence(sample_evenly(spans, MAX_CONTEXTS), _OTHER_ENTITY_THRESHOLD)


def _count_addressed(counts: Counter[_Use]) -> int:
    return counts[_Use.SPEAKING] + counts[_Use.TITLED]


def _is_thing(document: TokenizedDocument, spans: list[Span], counts: Counter[_Use]) -> bool:
    """A person may follow an article too, but also speaks or acts: "dit la Maheude"."""
    total = len(spans)
    addressed_count = _count_addressed(counts)
    if _NON_THING_ADDRESSED_SUPPORT.is_met(addressed_count, total):
        return False
    if _NON_THING_ACTING_SUPPORT.is_met(addressed_count + counts[_Use.ACTING], total):
        return False
    return sum(is_governed(document, span) for span in spans) > total / 2


def _is_place(counts: Counter[_Use]) -> bool:
    place_count = counts[_Use.PLACE]
    outweighs_addressed = place_count > _MIN_PLACE_TO_ADDRESSED_RATIO * _count_addressed(counts)
    return outweighs_addressed and _PLACE_SUPPORT.is_met(place_count, counts.total())


def _is_family(document: TokenizedDocument, name: str, candidates: SpansByName) -> bool:
    """Return whether `name` is the plural of another candidate: "the Bennets"."""
    cues = document.language.entity_cues
    spans = candidates[name]
    singulars = {name.removesuffix(ending) for ending in cues.plural_endings} - {name}
    if not any(len(candidates.get(singular, ())) >= len(spans) / 4 for singular in singulars):
        return False
    article_count = 0
    for start, _ in spans:
        preceding_words = document.words[max(start - _FAMILY_ARTICLE_DISTANCE, 0) : start]
        article_count += not cues.definite_articles.isdisjoint(preceding_words)
    return article_count > len(spans) / 3


def _choose_lowered_threshold(counts: Counter[_Use], scale: float) -> float | None:
    """Return the threshold if the book treats the candidate as a person, and otherwise None."""
    total = counts.total()
    addressed_count = _count_addressed(counts)
    if counts[_Use.PLACE] > _MAX_PLACE_PROPORTION * total + addressed_count:
        return None
    # A lord may bear his estate's name, but an estate does not speak.
    is_speaker = _SPEAKER_SUPPORT.is_met(counts[_Use.SPEAKING], total)
    location_count = counts[_Use.ESTATE] + counts[_Use.PLACE]
    if is_speaker and location_count < _MAX_SPEAKER_ESTATE_PROPORTION * total:
        return _ADDRESSED_THRESHOLD * scale
    if max(counts[_Use.ESTATE], counts[_Use.OFFICE]) > _MAX_ESTATE_PROPORTION * total:
        return None
    if counts[_Use.NOUN] > _MAX_NOUN_PROPORTION * total:
        return None
    if any(support.is_met(addressed_count, total) for support in _ADDRESSED_SUPPORTS):
        return _ADDRESSED_THRESHOLD * scale
    if _ACTING_SUPPORT.is_met(addressed_count + counts[_Use.ACTING], total):
        return _ACTING_THRESHOLD * scale
    if _RARELY_ADDRESSED_SUPPORT.is_met(addressed_count, total):
        return _RARELY_ADDRESSED_THRESHOLD
    return None


def _sample_by_use(spans: list[Span], uses: list[_Use]) -> list[Span]:
    """Take one span of each personal use in turn, and then one of the other uses."""
    strata: dict[_Use, list[Span]] = {use: [] for use in (*_PERSONAL_USES, _Use.OTHER)}
    for span, use in zip(spans, uses, strict=True):
        strata[use if use in _PERSONAL_USES else _Use.OTHER].append(span)
    samples = [sample_evenly(stratum, MAX_CONTEXTS) for stratum in strata.values()]
    interleaved = chain.from_iterable(zip_longest(*samples))
    return [span for span in interleaved if span][:MAX_CONTEXTS]


def _classify_use(document: TokenizedDocument, span: Span) -> _Use:
    language = document.language
    cues, titles = language.entity_cues, language.titles
    start = span.start
    adjacent_word = previous_word = document.get_previous_word(start)
    while previous_word in language.names.particles or previous_word in titles.adjectives:
        start -= 1
        previous_word = document.get_previous_word(start)
    earlier_word = document.get_previous_word(start - 1) if previous_word else ""
    next_word = document.get_next_word(span.stop - 1)

    if previous_word in cues.determiners:
        return _Use.NOUN
    is_locative = previous_word in cues.place_prepositions
    if is_locative and not earlier_word.startswith(cues.gaze_verb_stems):
        return _Use.PLACE
    if previous_word in language.speech.verbs:
        return _Use.SPEAKING
    if previous_word in cues.estate_prepositions:
        return _Use.ESTATE
    if adjacent_word in cues.estate_particles and previous_word not in titles.courtesy:
        return _Use.ESTATE
    if previous_word in titles.words and earlier_word in cues.definite_articles:
        return _Use.OFFICE
    if next_word in language.speech.verbs:
        return _Use.SPEAKING
    if previous_word in titles.words and previous_word not in titles.surnames:  # Not "King Street".
        return _Use.TITLED
    is_possessive = document.words[span.stop - 1].endswith(cues.possessive_endings)
    if is_possessive or next_word in cues.subject_followers or is_subject(document, span):
        return _Use.ACTING
    return _Use.OTHER
