"""Predictions of each type of model, against the model's reference output."""

import pytest
import torch
from flair.models import SequenceTagger, TokenClassifier
from transformers import AutoModelForTokenClassification, AutoTokenizer, BertConfig

from novel_topology.ner.model import DEFAULT_MODEL, PINNED_REVISIONS
from novel_topology.ner.survey import MAX_ROUNDING_ERROR
from novel_topology.ner.tagger import load_tagger
from novel_topology.text.document import Passage
from novel_topology.text.tokenization import tokenize
from support.taggers import STORY, save_tiny_tagger, store_model, tag_text

WORDS = tuple(tokenize("Yesterday Mr Quennell and Ada Finch left London for the Admiralty"))
SENTENCE = Passage(WORDS, ())
REVISION = PINNED_REVISIONS[DEFAULT_MODEL]


@pytest.fixture(scope="module")
def checkpoint():
    return AutoModelForTokenClassification.from_pretrained(DEFAULT_MODEL, revision=REVISION).eval()


@pytest.fixture(scope="module")
def tokenizer():
    return AutoTokenizer.from_pretrained(DEFAULT_MODEL, revision=REVISION)


def compute_reference_probabilities(model, tokenizer):
    """Return the checkpoint's probability of PER at the first subword of each of `WORDS`."""
    encoded = tokenizer(list(WORDS), is_split_into_words=True, return_tensors="pt")
    with torch.no_grad():
        scores = model(encoded.input_ids).logits[0].softmax(-1)
    columns = [index for index, label in model.config.id2label.items() if label.endswith("PER")]
    rows = [encoded.word_ids().index(index) for index in range(len(WORDS))]
    return [scores[row, columns].sum().item() for row in rows]


def test_tagger_with_a_crf_votes_by_its_tags(tiny_model, tiny_tagger, tmp_path):
    base = SequenceTagger.load(tiny_model)
    options = {"use_rnn": False, "reproject_embeddings": False}
    crf = SequenceTagger(base.embeddings, base.label_dictionary, "ner", **options)
    with torch.no_grad():
        crf.linear.weight.zero_()[:3] = base.linear.weight
    crf.save(tmp_path / "crf.pt")
    tagger_path = store_model(tmp_path / "crf.pt", tmp_path)
    assert tag_text(STORY, tagger_path) == tag_text(STORY, tiny_tagger)


def test_token_classifier_votes_by_its_tags(tiny_model, tiny_tagger, tmp_path):
    base = SequenceTagger.load(tiny_model)
    classifier = TokenClassifier(base.embeddings, base.label_dictionary, "ner")
    classifier.decoder.load_state_dict(base.linear.state_dict())
    classifier.save(tmp_path / "classifier.pt")
    tagger_path = store_model(tmp_path / "classifier.pt", tmp_path)
    assert tag_text(STORY, tagger_path) == tag_text(STORY, tiny_tagger)


def test_adjacent_labels_without_prefixes_form_one_entity(tiny_tagger, tmp_path):
    save_tiny_tagger(tmp_path / "plain.pt", ["Hale", "Ada", "Finch", "Ben", "Cora"], prefix="")
    tagger_path = store_model(tmp_path / "plain.pt", tmp_path)
    expected = tag_text(STORY, tiny_tagger, mode="exhaustive")
    assert tag_text(STORY, tagger_path, mode="exhaustive") == expected


@pytest.mark.parametrize("capabilities", [None, {}, {"avx2": True}], ids=["host", "arm", "avx2"])
def test_probabilities_match_the_checkpoint_on_each_processor(
    default_tagger, checkpoint, tokenizer, monkeypatch, capabilities
):
    if capabilities is not None:
        monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: capabilities)
    tagger = load_tagger(default_tagger)
    expected = compute_reference_probabilities(checkpoint, tokenizer)
    _, padded = tagger.predict_probabilities([Passage(WORDS * 3, ()), SENTENCE], "PER")
    assert padded == pytest.approx(expected, abs=1e-5)
    if tagger.supports_bfloat16:
        assert capabilities is None
        (rounded,) = tagger.predict_probabilities([SENTENCE], "PER", use_bfloat16=True)
        assert rounded == pytest.approx(expected, abs=MAX_ROUNDING_ERROR)


def test_probabilities_match_a_checkpoint_in_a_directory(tokenizer, tmp_path):
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "num_attention_heads": 2, "num_hidden_layers": 1}
    config = BertConfig(id2label={0: "B-PER", 1: "O", 2: "I-PER"}, initializer_range=1.0, **sizes)
    model = AutoModelForTokenClassification.from_config(config).eval()
    model.save_pretrained(tmp_path / "checkpoint")
    tokenizer.save_pretrained(tmp_path / "checkpoint")
    tagger = load_tagger(store_model(tmp_path / "checkpoint", tmp_path))
    (actual,) = tagger.predict_probabilities([SENTENCE], "PER")
    assert actual == pytest.approx(compute_reference_probabilities(model, tokenizer), abs=1e-4)


def test_passage_over_the_maximum_length_is_tagged_after_a_short_one(default_tagger):
    tagger = load_tagger(default_tagger)
    tagger.predict_probabilities([SENTENCE], "PER")
    (probabilities,) = tagger.predict_probabilities([Passage(WORDS * 50, ())], "PER")
    assert len(probabilities) == 50 * len(WORDS)
    assert probabilities[WORDS.index("Finch") - len(WORDS)] > 0.5
