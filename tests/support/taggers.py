"""Taggers for tests: a tiny native Flair model, and shortcuts for storing and running one."""

from collections import Counter

STORY = (
    "Mr. Hale lived in Leeds. Ada Finch wrote to Hale from York, and Hale's cook read it. "
    '"HALE!" cried Ada Finch. It was Monday, and Ben had gone to Leeds with Cora.'
)


def save_tiny_tagger(path, names, places=(), prefix="I-"):
    """Save a tagger that labels exactly the words in `names` PER, and those in `places` LOC."""
    import torch
    from flair.data import Dictionary
    from flair.embeddings import OneHotEmbeddings
    from flair.models import SequenceTagger

    # With only inside tags, adjacent words form one entity.
    labels = Dictionary(add_unk=False)
    for label in ("O", f"{prefix}PER", f"{prefix}LOC"):
        labels.add_item(label)
    class_by_word = {"<unk>": 0} | dict.fromkeys(names, 1) | dict.fromkeys(places, 2)
    vocabulary = Dictionary(add_unk=True)
    for word in class_by_word:
        vocabulary.add_item(word)
    embeddings = OneHotEmbeddings(vocabulary, embedding_length=3)
    tagger = SequenceTagger(
        embeddings, labels, "ner", use_rnn=False, use_crf=False, reproject_embeddings=False
    )
    with torch.no_grad():
        embeddings.embedding_layer.weight.copy_(torch.eye(3)[list(class_by_word.values())])
        tagger.linear.weight.copy_(20 * torch.eye(3))
        tagger.linear.bias.zero_()
    tagger.save(path)


def store_model(model, directory, revision=""):
    """Fetch `model` into `directory`, beside its model.json, and return the tagger's path."""
    from novel_topology.ner.model import fetch_model

    fetch_model(str(model), revision, directory / "tagger.pt", directory / "model.json")
    return directory / "tagger.pt"


def tag_text(text, tagger_path, *, language="en", **ner_settings):
    """Return the `TaggingResult` of a stored tagger."""
    from novel_topology.lang.registry import get_language
    from novel_topology.ner.tagger import load_tagger
    from novel_topology.ner.tagging import find_mentions
    from novel_topology.settings import Ner

    return find_mentions(
        text, get_language(language), load_tagger(tagger_path), Ner(**ner_settings)
    )


def list_top_names(result, count=10):
    """Return the most frequent bare names in a `TaggingResult`."""
    counts = Counter(mention.name for mention in result.mentions if not mention.epithet)
    return [name for name, _ in counts.most_common(count)]
