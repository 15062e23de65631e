"""The survey's vote and its early stopping, with mock taggers."""

import numpy as np
import pytest

from novel_topology.lang.registry import get_language
from novel_topology.ner.candidates import find_candidate_spans
from novel_topology.ner.capitalization import CapitalizationModel
from novel_topology.ner.evidence import compute_person_evidence
from novel_topology.ner.spelling import group_by_name
from novel_topology.ner.survey import MAX_ROUNDING_ERROR, passes_threshold, run_survey
from novel_topology.text.document import TokenizedDocument


class MockTagger:
    """Gives all tokens of a passage the probability `compute_vote(passage, use_bfloat16)`."""

    supports_bfloat16 = True

    def __init__(self, compute_vote):
        self.compute_vote = compute_vote

    def predict_probabilities(self, passages, entity, *, use_bfloat16):
        return [[self.compute_vote(p, use_bfloat16)] * len(p.tokens) for p in passages]


def prepare_survey(text):
    document = TokenizedDocument(text, get_language("en"))
    capitalization = CapitalizationModel(document)
    spans = find_candidate_spans(document, capitalization, is_person=True)
    return document, capitalization, group_by_name(document, spans)


def survey_names(text, tagger, name_count=30):
    options = {"entity": "PER", "name_count": name_count, "allow_bfloat16": True}
    return list(run_survey(*prepare_survey(text), tagger, **options))


@pytest.mark.parametrize("mention_count", [1, 3, 20])
def test_run_survey_repeats_a_close_vote_in_float32(mention_count):
    # The threshold, 0.55, lies between the two precisions.
    tagger = MockTagger(lambda passage, use_bfloat16: 0.54 if use_bfloat16 else 0.56)
    assert survey_names("we saw Ben there, " * mention_count, tagger) == ["ben"]


@pytest.mark.parametrize(
    ("votes", "expected"),
    [([1, 0.8] + [0] * 8, True), ([0.7] * 4 + [0] * 6, False), ([0.4] * 4 + [1] * 6, True)],
)
def test_passes_threshold_stops_at_the_first_clear_margin(votes, expected):
    assert passes_threshold(votes, 0.52) is expected


@pytest.mark.parametrize("seed", range(10))
def test_run_survey_equals_tagging_every_context(seed):
    """Each sentence contains its index, by which the mock tagger looks up a random vote."""
    rng = np.random.default_rng(seed)
    names = [f"{start}{vowel}n" for start in "BFKLP" for vowel in ("a", "e", "o", "u", "ai", "oi")]
    templates = {name: rng.choice(["said {}", "with {} had", "with {}"]) for name in names}
    mentioned = rng.choice(names, 300, p=rng.dirichlet(np.full(len(names), 2))).tolist()
    phrases = [templates[name].format(name) for name in mentioned]
    text = " ".join(f"The {index} {phrase}." for index, phrase in enumerate(phrases))
    mean_votes = {name: rng.choice([0.02, 0.1, 0.5, 0.95]) for name in names}
    votes = [rng.beta(mean_votes[name], 1 - mean_votes[name]) for name in mentioned]

    def compute_vote(passage, use_bfloat16):
        error = MAX_ROUNDING_ERROR * rng.uniform(-1, 1) if use_bfloat16 else 0
        return np.clip(votes[int(passage.tokens[1])] + error, 0, 1)

    document, capitalization, candidates = prepare_survey(text)
    expected = []
    for name in candidates:
        sample, threshold = compute_person_evidence(document, capitalization, name, candidates)
        sample_votes = [votes[int(document.words[span.start - 2])] for span in sample]
        if passes_threshold(sample_votes, threshold):
            expected.append(name)
    assert 8 < len(expected) < len(candidates)
    for name_count in (8, 30):
        assert survey_names(text, MockTagger(compute_vote), name_count) == expected[:name_count]
