"""Load a Flair tagger, and predict entity spans and token probabilities with it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import torch
from flair.data import Sentence, Token
from flair.embeddings import TransformerWordEmbeddings
from flair.models import SequenceTagger
from flair.nn import Classifier
from transformers.modeling_utils import no_init_weights

from novel_topology.errors import InputError
from novel_topology.ner.device import select_device, use_device
from novel_topology.ner.linear import has_native_bfloat16, replace_linear_layers
from novel_topology.ner.model import open_model, report_missing_package
from novel_topology.text.document import Passage, Span

_TAG_PREFIX = re.compile(r"^[BIESLU]-")
_TYPE_SYNONYMS = {"PERSON": "PER", "PERS": "PER", "LOCATION": "LOC", "GPE": "LOC"}
_NON_ENTITY_LABELS = {"O", "<UNK>", "<START>", "<STOP>"}
_LABEL_NAME = "predicted"
_CPU_BATCH_SIZE, _GPU_BATCH_SIZE = 32, 128


class Entity(NamedTuple):
    """A span of a passage's tokens, and its normalized type."""

    span: Span
    entity_type: str


def normalize_entity_type(label: str) -> str:
    """Return the entity type of a label: "B-PERSON" and "per" both give "PER"."""
    entity_type = _TAG_PREFIX.sub("", label).upper()
    return _TYPE_SYNONYMS.get(entity_type, entity_type)


def load_tagger(path: Path, *, gpu: bool = False) -> Tagger:
    """Load the tagger that `fetch_model` wrote to `path`, without using the network."""
    device = select_device(gpu=gpu)
    # Random initial weights would only be overwritten by the stored ones.
    with use_device(device), no_init_weights(), report_missing_package(str(path)):
        state = torch.load(path, "cpu", weights_only=False, mmap=True)
        # Like `load_state_dict(assign=True)`, this uses the mapped weights without a copy.
        for options in state["state_dict"]._metadata.values():
            options["assign_to_params_buffers"] = True
        return Tagger(Classifier.load(state), device)


@lru_cache(maxsize=1)
def open_tagger(model: str, revision: str = "", *, gpu: bool = False) -> Tagger:
    """Load a tagger by name or path, as `open_model` does, and cache it for the next book."""
    device = select_device(gpu=gpu)
    with use_device(device):
        flair_model, _ = open_model(model, revision)
        return Tagger(flair_model, device)


class Tagger:
    """Runs a Flair `model`, whose weights must already be on `device`.

    Attributes
    ----------
    entity_types : set of str
        The normalized types that the model tags.
    supports_bfloat16 : bool
        Whether `predict_probabilities` can use bfloat16 with this model and processor.
    """

    def __init__(self, model: Any, device: torch.device) -> None:
        self._model = model.float().eval()
        self._device = device
        self._batch_size = _CPU_BATCH_SIZE if device.type == "cpu" else _GPU_BATCH_SIZE
        self._labels = model.label_dictionary.get_items()
        self.entity_types = set(map(normalize_entity_type, self._labels)) - _NON_ENTITY_LABELS
        self._is_transformer = isinstance(model.embeddings, TransformerWordEmbeddings)
        self._batch_state = None
        if self._is_transformer:
            self._batch_state = replace_linear_layers(model.embeddings.model)
        # A CRF decodes one path, so its scores are not per-token probabilities.
        self._has_probabilities = isinstance(model, SequenceTagger) and not model.use_crf
        self.supports_bfloat16 = (
            self._has_probabilities and self._batch_state is not None and has_native_bfloat16()
        )

    def require_entity(self, entity: str) -> None:
        """Raise `InputError` unless the model tags the type `entity`."""
        if entity not in self.entity_types:
            raise InputError(
                f"The NER model does not tag {entity!r}. Set the entity to one of "
                f"{', '.join(sorted(self.entity_types))}, or choose another model."
            )

    def predict_entities(self, passages: Sequence[Passage]) -> list[list[Entity]]:
        """Return the entities of each passage, computed in float32."""
        sentences = self._predict_sentences(passages)
        return [_convert_labels(sentence.get_labels(_LABEL_NAME)) for sentence in sentences]

    def predict_probabilities(
        self, passages: Sequence[Passage], entity: str, *, use_bfloat16: bool = False
    ) -> list[list[float]]:
        """Return, for each token of each passage, the probability that it is part of an `entity`.

        A model without probabilities gives 0 or 1. `use_bfloat16` requires `supports_bfloat16`.
        """
        if not self._has_probabilities:
            return self._predict_indicators(passages, entity)
        labels = {label for label in self._labels if normalize_entity_type(label) == entity}

        def sum_scores(token: Any) -> float:
            distribution = token.get_tags_proba_dist(_LABEL_NAME)
            return sum(float(label.score) for label in distribution if label.value in labels)

        sentences = self._predict_sentences(passages, use_bfloat16=use_bfloat16, all_classes=True)
        return [list(map(sum_scores, sentence)) for sentence in sentences]

    def split_subwords(self, words: list[str]) -> list[list[str]] | None:
        """Return each word's subwords, with "" for an unknown one. None for a non-transformer."""
        if not self._is_transformer:
            return None
        tokenizer = self._model.embeddings.tokenizer
        token_ids = tokenizer(words, add_special_tokens=False)["input_ids"] if words else []
        return [
            ["" if subword == tokenizer.unk_token else subword for subword in subwords]
            for subwords in map(tokenizer.convert_ids_to_tokens, token_ids)
        ]

    def _predict_indicators(self, passages: Sequence[Passage], entity: str) -> list[list[float]]:
        rows = [[0.0] * len(passage.tokens) for passage in passages]
        for row, entities in zip(rows, self.predict_entities(passages), strict=True):
            for span, entity_type in entities:
                if entity_type == entity:
                    row[span.start : span.stop] = [1.0] * (span.stop - span.start)
        return rows

    def _predict_sentences(
        self, passages: Sequence[Passage], *, use_bfloat16: bool = False, all_classes: bool = False
    ) -> list[Any]:
        if self._batch_state:
            self._batch_state.use_bfloat16 = use_bfloat16
        sentences = [Sentence(list(passage.tokens)) for passage in passages]
        for sentence in sentences:
            # Otherwise Flair lets some models read their neighbours in the batch as context.
            sentence._has_context = True
        # Flair also sorts by length, but clears the embeddings of all sentences after each batch.
        by_length = sorted(sentences, key=len)
        with use_device(self._device), self._disable_striding_if_short(passages):
            for start in range(0, len(by_length), self._batch_size):
                self._model.predict(
                    by_length[start : start + self._batch_size],
                    mini_batch_size=self._batch_size,
                    label_name=_LABEL_NAME,
                    return_probabilities_for_all_classes=all_classes,
                )
        return sentences

    @contextmanager
    def _disable_striding_if_short(self, passages: Sequence[Passage]) -> Iterator[None]:
        """With striding, Flair pads even short passages to the model's maximum length."""
        embeddings = self._model.embeddings
        max_bytes = max((len(" ".join(passage.tokens).encode()) for passage in passages), default=0)
        is_strided = self._is_transformer and embeddings.allow_long_sentences
        # A byte gives at most one subword. Half of the limit leaves room for special tokens.
        if not is_strided or max_bytes > embeddings.tokenizer.model_max_length / 2:
            yield
            return
        embeddings.allow_long_sentences = False
        try:
            yield
        finally:
            embeddings.allow_long_sentences = True


def _convert_labels(labels: Iterable[Any]) -> list[Entity]:
    """Convert Flair's labels. Adjacent token labels of one type are merged into one entity."""
    entities: list[Entity] = []
    for label in labels:
        entity_type = normalize_entity_type(label.value)
        is_token_label = isinstance(label.data_point, Token)
        tokens = [label.data_point] if is_token_label else label.data_point.tokens
        start = tokens[0].idx - 1
        if is_token_label and entities:
            previous = entities[-1]
            if previous.span.stop == start and previous.entity_type == entity_type:
                start = entities.pop().span.start
        entities.append(Entity(Span(start, tokens[-1].idx), entity_type))
    return entities
