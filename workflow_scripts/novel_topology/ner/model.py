"""Fetch a model once, and store it as a Flair tagger that jobs load offline."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from novel_topology.errors import InputError
from novel_topology.settings import Ner

DEFAULT_MODEL = Ner.model
PINNED_REVISIONS = {
    "dslim/distilbert-NER": "dfa2838a127384aabb82ed7719e16dab84c42a2a",
    "dslim/bert-base-NER": "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
}
# Flair has other prefixes for the last word of a name, and for a name of one word.
_FLAIR_TAG_PREFIXES = {"L-": "E-", "U-": "S-"}


def fetch_model(model: str, revision: str, tagger_path: Path, provenance_path: Path) -> None:
    """Store a model for `load_tagger`. This always runs on the CPU.

    Parameters
    ----------
    model, revision : str
        As for `open_model`.
    tagger_path : Path
        The file to write the Flair tagger to.
    provenance_path : Path
        The JSON file to write the model's name, its resolved revision and Flair's version to.
    """
    from novel_topology.ner.device import CPU, use_device

    with use_device(CPU):
        tagger, resolved_revision = open_model(model, revision)
        tagger_path.parent.mkdir(parents=True, exist_ok=True)
        tagger.save(tagger_path)
    provenance = {"name": model, "revision": resolved_revision, "flair": version("flair")}
    provenance_path.parent.mkdir(parents=True, exist_ok=True)
    provenance_path.write_text(json.dumps(provenance) + "\n")


@contextmanager
def report_missing_package(model: str) -> Iterator[None]:
    """Convert an `ImportError` raised while `model` loads into an `InputError`."""
    try:
        yield
    except ImportError as error:
        if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
            requirement = f"the package {error.name!r}, which is not installed"
        else:
            requirement = "a package that is not installed or has an incompatible version"
        raise InputError(
            f"The NER model {model!r} needs {requirement}. Install it, and run again. "
            f"({str(error).strip()})"
        ) from error


def open_model(model: str, revision: str) -> tuple[Any, str]:
    """Load a model as a Flair tagger, and download it if necessary.

    Parameters
    ----------
    model : str
        The name or file of a Flair tagger, or the name or directory of a Hugging Face
        token-classification checkpoint.
    revision : str
        A commit, tag or branch. "" means the pinned commit if there is one, and else the latest.

    Returns
    -------
    tagger : flair.models.SequenceTagger or flair.models.TokenClassifier
    resolved_revision : str
        The commit, or else the SHA-256 checksum of the model's files.
    """
    from flair.models import SequenceTagger, TokenClassifier

    if revision and Path(model).exists():
        raise InputError(
            f"The NER model {model!r} is a local path and has no revisions, but ner.revision is "
            f"{revision!r}. Leave ner.revision empty."
        )
    if not Path(model).exists() and (model.startswith(("/", ".")) or model.endswith(".pt")):
        raise InputError(f"The NER model {model!r} is missing: no such file. Correct its path.")
    try:
        with report_missing_package(model):
            tagger, resolved_revision = _load_model(
                model, revision or PINNED_REVISIONS.get(model, "")
            )
    except InputError:
        raise
    # The hub, Transformers and pickle raise many unrelated types, which all have the same remedy.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"Cannot load the NER model {model!r}. Check its name, its revision and the network, "
            "or give the path of a Flair tagger or a token-classification checkpoint. "
            f"({type(error).__name__}: {cause})"
        ) from error
    if not isinstance(tagger, SequenceTagger | TokenClassifier):
        raise InputError(
            f"The NER model {model!r} is a {type(tagger).__name__}, which does not tag words. "
            "Choose a Flair SequenceTagger or TokenClassifier."
        )
    return tagger, resolved_revision


def _load_model(model: str, revision: str) -> tuple[Any, str]:
    from flair.models import SequenceTagger
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    path = Path(model)
    if path.is_dir():
        return _wrap_checkpoint(model, None), _compute_checksum(path)
    if not path.is_file() and "/" in model:
        try:
            config_path = hf_hub_download(model, "config.json", revision=revision or None)
        except EntryNotFoundError:  # Flair's repositories have a pickle and no configuration.
            path = Path(hf_hub_download(model, "pytorch_model.bin", revision=revision or None))
            return _load_flair_file(path), path.parent.name
        commit = Path(config_path).parent.name
        return _wrap_checkpoint(model, commit), commit
    if not path.is_file():
        if revision:
            raise InputError(
                f"ner.revision is {revision!r}, but the NER model {model!r} is a short name. "
                "Give the model as owner/name to choose a revision."
            )
        path = Path(SequenceTagger._fetch_model(model))  # A short name such as "de-ner".
    return _load_flair_file(path), _compute_checksum(path)


def _load_flair_file(path: Path) -> Any:
    """Unpickle `path` first: `Classifier.load(path)` reports every error as a missing model."""
    from flair.file_utils import load_torch_state
    from flair.nn import Classifier

    return Classifier.load(load_torch_state(str(path)))


def _wrap_checkpoint(model: str, commit: str | None) -> Any:
    """Return a Flair tagger whose logits equal the checkpoint's at each word's first subword."""
    from flair.data import Dictionary
    from flair.embeddings import TransformerWordEmbeddings
    from flair.models import SequenceTagger
    from transformers import AutoModelForTokenClassification

    checkpoint, loading_info = AutoModelForTokenClassification.from_pretrained(
        model, revision=commit, output_loading_info=True
    )
    if any(key.startswith("classifier.") for key in loading_info["missing_keys"]):
        raise InputError(
            f"The NER model {model!r} was not trained to tag words. "
            f"Choose a token-classification checkpoint, such as {DEFAULT_MODEL}."
        )
    module_names = {name.partition(".")[0] for name, _ in checkpoint.named_parameters()}
    extra_modules = module_names - {checkpoint.base_model_prefix, "classifier"}
    if extra_modules:
        raise InputError(
            f"The NER model {model!r} has layers that a Flair tagger cannot represent "
            f"({', '.join(sorted(extra_modules))}). Choose another checkpoint, such as "
            f"{DEFAULT_MODEL}."
        )
    labels = Dictionary(add_unk=False)
    for _, label in sorted(checkpoint.config.id2label.items()):
        prefix = label[:2]
        labels.add_item(_FLAIR_TAG_PREFIXES.get(prefix, prefix) + label[2:])
    embeddings = TransformerWordEmbeddings(
        model,
        layers="-1",
        subtoken_pooling="first",
        fine_tune=False,
        allow_long_sentences=True,
        use_context_separator=False,
        revision=commit,
    )
    tagger = SequenceTagger(
        embeddings,
        labels,
        "ner",
        tag_format="BIO",
        use_rnn=False,
        use_crf=False,
        reproject_embeddings=False,
        locked_dropout=0.0,
    )
    tagger.linear.load_state_dict(checkpoint.classifier.state_dict())
    return tagger


def _compute_checksum(path: Path) -> str:
    digest = hashlib.sha256()
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    for file in files:
        if file.is_file():
            with file.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
    return f"sha256:{digest.hexdigest()}"
