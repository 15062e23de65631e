"""The manifest: which novels each method scores, and why the others are excluded."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from novel_topology.corpus.grouping import Grouping, has_enough_groups
from novel_topology.corpus.novel import Novel
from novel_topology.io.tables import read_json

_MAX_LISTED_WORKS = 6


@dataclass(frozen=True)
class ManifestEntry:
    """A validated novel. The fields that start with `no_` are also columns of `novels.tsv`."""

    id: str
    author: str
    title: str
    source: str = ""
    language: str = ""
    work: str = ""
    """The id of the work's first book."""
    group: str = ""
    """The class label: the author, or the value in the column `group_by`."""
    unit: str = ""
    """Books with the same value are held out together, and count once in statistics."""
    original_language: str = ""
    character_count: int | None = None
    """The number of characters in the book, or None if no method needs a cast."""
    exclusion_reason: str = ""
    """Why no method scores the book."""
    no_cast: str = ""
    """Why the methods that need a cast exclude the book."""
    no_words: str = ""
    """Why the methods that count words exclude the book."""
    no_marks: str = ""
    """Why the methods that measure sentences exclude the book."""
    missing_inputs: Sequence[str] = ()
    """Which of "cast", "words" and "marks" the book itself lacks, whatever its group's size."""
    no_paragraphs: bool = False
    """Whether the text has no paragraph breaks. It is set only if a method measures them."""


@dataclass(frozen=True)
class CorpusManifest:
    """Every book of a corpus, in the row order of its distance matrices and signatures."""

    novels: list[ManifestEntry]
    skipped_files: list[str] = field(default_factory=list)
    group_by: str = "author"

    @property
    def ids(self) -> list[str]:
        """The novels' ids."""
        return [novel.id for novel in self.novels]

    @property
    def excluded_novels(self) -> list[ManifestEntry]:
        """The novels that no method scores."""
        return [novel for novel in self.novels if novel.exclusion_reason]

    @property
    def grouping(self) -> Grouping:
        """The terms for the study's classes and hold-out units."""
        return Grouping(self.group_by)

    def select_measurable(self, needs: Collection[str]) -> CorpusManifest:
        """Select the novels that have all of `needs`, a subset of "cast", "words" and "marks"."""
        novels = [novel for novel in self.novels if set(needs).isdisjoint(novel.missing_inputs)]
        return replace(self, novels=novels)

    def select_scored(self, needs: Collection[str]) -> CorpusManifest:
        """Select the novels that a method with these `needs` scores or attributes.

        Evaluation reads `author` and `work`, so those are set to each novel's group and unit.
        """
        novels = [novel for novel in self.novels if _is_scored(novel, needs)]
        if self.group_by != "author":
            novels = [replace(novel, author=novel.group, work=novel.unit) for novel in novels]
        return replace(self, novels=novels)


def _is_scored(novel: ManifestEntry, needs: Collection[str]) -> bool:
    reasons = {"cast": novel.no_cast, "words": novel.no_words, "marks": novel.no_marks}
    return not novel.exclusion_reason and not any(reasons[need] for need in needs)


def read_manifest(path: str | Path) -> CorpusManifest:
    """Read a manifest that `write_json` wrote."""
    fields = read_json(path)
    novels = [ManifestEntry(**entry) for entry in fields.pop("novels")]
    return CorpusManifest(novels, **fields)


def count_units(novels: Iterable[ManifestEntry]) -> Counter[str]:
    """Count the distinct hold-out units in each group."""
    memberships = {(novel.group, novel.unit) for novel in novels if novel.group and novel.unit}
    return Counter(group for group, _ in memberships)


def can_be_verified(novels: Sequence[ManifestEntry | Novel]) -> bool:
    """Return whether there is both a book without an author and a candidate author."""
    authors = [novel.author for novel in novels]
    return any(authors) and not all(authors)


def can_be_scored(novels: Iterable[ManifestEntry]) -> bool:
    """Return whether two groups have enough units for cross-validation."""
    return has_enough_groups(count_units(novels))


def explain_skipped_evaluation(manifest: CorpusManifest) -> str:
    """Describe what a corpus lacks for cross-validation, and the remedy."""
    if can_be_scored(manifest.novels):
        return "Cross-validation was skipped, since too few books have what the methods need."
    unit_counts = count_units(manifest.novels)
    explanation = manifest.grouping.explain_too_few_groups(unit_counts)
    message = f"Cross-validation was skipped. {explanation}"

    titles_by_work = defaultdict(list)
    for novel in manifest.novels:
        titles_by_work[novel.work].append(novel.title)
    merged_works = [" and ".join(titles) for titles in titles_by_work.values() if len(titles) > 1]
    if merged_works and unit_counts and manifest.grouping.is_by_author:
        message += (
            f" These count as one work each: {'; '.join(merged_works[:_MAX_LISTED_WORKS])}. If "
            "they are not, give them different values in a column `work` of a corpus table."
        )
    return message
