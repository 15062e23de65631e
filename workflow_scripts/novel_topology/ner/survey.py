"""The survey mode: the tagger votes on a few contexts of each frequent candidate.

Within one book a name nearly always has one meaning, so every occurrence of an accepted candidate
is a mention.
"""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import fmean

from novel_topology.ner.capitalization import CapitalizationModel
from novel_topology.ner.evidence import (
    MAX_CONTEXTS,
    Evidence,
    compute_entity_evidence,
    compute_person_evidence,
)
from novel_topology.ner.spelling import SpansByName
from novel_topology.ner.tagger import Tagger
from novel_topology.text.document import Span, TokenizedDocument

logger = logging.getLogger(__name__)

# After this many contexts, a mean vote that is this far from the threshold is final.
_STOPPING_RULES = ((2, 0.35), (4, 0.2), (MAX_CONTEXTS, 0.0))
# The largest difference between a vote in bfloat16 and the same vote in float32.
MAX_ROUNDING_ERROR = 0.04
# Small batches are slow, so at least this many candidates are tagged together.
_MIN_PENDING_CANDIDATES = 4


def passes_threshold(votes: Sequence[float], threshold: float) -> bool:
    """Apply the stopping rules to the `votes` of a candidate's whole sample.

    The result is monotonic in each vote, so the first few votes often determine it.
    """
    for context_count, min_margin in _STOPPING_RULES:
        margin = fmean(votes[:context_count]) - threshold
        if abs(margin) >= min_margin or len(votes) <= context_count:
            break
    return margin > 0


@dataclass
class CandidateVotes:
    """One candidate's votes so far. `is_accepted` is None while the outcome is open."""

    name: str
    evidence: Evidence
    use_bfloat16: bool
    votes: list[float] = field(default_factory=list)
    is_accepted: bool | None = None

    def select_next_contexts(self) -> list[Span]:
        """Return the fewest contexts that fix the outcome if they vote like the earlier ones."""
        vote_count = len(self.votes)
        expected_vote = fmean(self.votes or [1])
        round_end = next(count for count, _ in _STOPPING_RULES if count > vote_count)
        contexts = self.evidence.sample[vote_count:round_end]
        for count in range(1, len(contexts)):
            if self._determine_outcome(self.votes + [expected_vote] * count) is not None:
                return contexts[:count]
        return contexts

    def update_outcome(self) -> None:
        """Set `is_accepted`, or restart in float32 if rounding leaves the outcome open."""
        self.is_accepted = self._determine_outcome(self.votes)
        if self.is_accepted is None and len(self.votes) == len(self.evidence.sample):
            self.use_bfloat16 = False
            self.votes = []

    def _determine_outcome(self, votes: list[float]) -> bool | None:
        """Return the outcome, or None if rounding or the remaining contexts could change it."""
        error = MAX_ROUNDING_ERROR if self.use_bfloat16 else 0.0
        remaining_count = len(self.evidence.sample) - len(votes)
        lower_bounds = [max(vote - error, 0) for vote in votes] + [0] * remaining_count
        upper_bounds = [min(vote + error, 1) for vote in votes] + [1] * remaining_count
        worst_case = passes_threshold(lower_bounds, self.evidence.threshold)
        best_case = passes_threshold(upper_bounds, self.evidence.threshold)
        return best_case if best_case == worst_case else None


def run_survey(
    document: TokenizedDocument,
    capitalization: CapitalizationModel,
    candidates: SpansByName,
    tagger: Tagger,
    *,
    entity: str,
    name_count: int,
    allow_bfloat16: bool,
) -> SpansByName:
    """Return the first `name_count` of `candidates` that the tagger accepts as an `entity`."""
    use_bfloat16 = allow_bfloat16 and tagger.supports_bfloat16
    queue = (
        CandidateVotes(name, evidence, use_bfloat16)
        for name, evidence in _iter_evidence(document, capitalization, candidates, entity)
    )
    shortlist: list[CandidateVotes] = []
    while True:
        shortlist = [entry for entry in shortlist if entry.is_accepted is not False]
        vacancy_count = name_count - len(shortlist)
        if vacancy_count > 0:
            pending_count = sum(entry.is_accepted is None for entry in shortlist)
            shortlist += islice(queue, max(vacancy_count, _MIN_PENDING_CANDIDATES - pending_count))
        leaders = shortlist[:name_count]
        if all(entry.is_accepted for entry in leaders):
            return {entry.name: candidates[entry.name] for entry in leaders}
        pending = [entry for entry in shortlist if entry.is_accepted is None]
        for in_bfloat16 in (False, True):
            batch = [entry for entry in pending if entry.use_bfloat16 == in_bfloat16]
            _collect_votes(document, batch, tagger, entity, use_bfloat16=in_bfloat16)
        accepted_count = sum(entry.is_accepted is True for entry in leaders)
        logger.info("Found %d of %d names", accepted_count, name_count)


def _iter_evidence(
    document: TokenizedDocument,
    capitalization: CapitalizationModel,
    candidates: SpansByName,
    entity: str,
) -> Iterator[tuple[str, Evidence]]:
    for name, spans in candidates.items():
        if entity == "PER":
            evidence = compute_person_evidence(document, capitalization, name, candidates)
        else:
            evidence = compute_entity_evidence(document, spans, entity)
        if evidence:
            yield name, evidence


def _collect_votes(
    document: TokenizedDocument,
    batch: list[CandidateVotes],
    tagger: Tagger,
    entity: str,
    *,
    use_bfloat16: bool,
) -> None:
    """Tag each candidate's next contexts. A vote is the mean probability over the name's words."""
    contexts = [(entry, span) for entry in batch for span in entry.select_next_contexts()]
    width = document.language.tagging.context_width
    passages = [document.make_passage(document.expand_span(span, width)) for _, span in contexts]
    rows = tagger.predict_probabilities(passages, entity, use_bfloat16=use_bfloat16)
    for (entry, span), passage, row in zip(contexts, passages, rows, strict=True):
        probability_by_position = dict(zip(passage.positions, row, strict=True))
        entry.votes.append(fmean(probability_by_position[position] for position in range(*span)))
    for entry in batch:
        entry.update_outcome()
