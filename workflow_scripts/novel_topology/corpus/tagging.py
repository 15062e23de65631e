"""Tag one book and update its metadata, for the workflow and the library. This imports Flair."""

from novel_topology.characters.mentions import Mention
from novel_topology.corpus.metadata import BookMetadata
from novel_topology.errors import InputError
from novel_topology.lang.registry import get_language
from novel_topology.ner.tagger import Tagger
from novel_topology.ner.tagging import TaggingResult, find_mentions
from novel_topology.settings import Ner


def tag_book(text: str, metadata: BookMetadata, tagger: Tagger, ner: Ner) -> list[Mention]:
    """Return the mentions in `text`, whose language is `metadata.language`.

    This sets `route`, `contexts`, `first_person` and `untaggable` in `metadata`. If the tagger
    cannot read the book, `untaggable` gives the reason and there are no mentions.
    """
    metadata.untaggable = ""
    try:
        result = find_mentions(text, get_language(metadata.language), tagger, ner)
    except InputError as error:
        metadata.untaggable = str(error)
        result = TaggingResult([], {})
    metadata.route = "tagged"
    metadata.contexts = result.contexts
    metadata.first_person = result.first_person
    return result.mentions
