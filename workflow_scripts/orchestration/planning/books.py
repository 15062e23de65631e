"""Every book that some target may need, and where its mentions come from."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from novel_topology.characters.corrections import Corrections
from novel_topology.corpus.builtin import RESOURCES, list_corenlp2018_novels, load_ebook_catalog
from novel_topology.corpus.checksums import compute_book_checksum, list_book_files
from novel_topology.corpus.corrections import read_corrections
from novel_topology.corpus.language_sniffing import sniff_language
from novel_topology.corpus.loading import load_corpus
from novel_topology.corpus.novel import Corpus, Novel, assign_ids
from novel_topology.corpus.precomputed import find_usable_archives
from novel_topology.corpus.table import read_corpus_table
from novel_topology.settings import Ner
from orchestration.planning.settings import WorkflowSettings
from orchestration.runtime.sources import BookContent

MentionSource = Literal["precomputed", "supplied", "tagged"]


class BookPlan:
    """The user's corpus, "study", and the corpora that the other targets add.

    The ids of added books end in a suffix such as _2018, which no title can produce.

    Attributes
    ----------
    corpora : dict of str to Corpus
    novels : dict of str to Novel
        The novels of all corpora, by id.
    corrections : dict of str to list of Correction
    originals : dict of str to str
        For each translation in the study whose original is listed, the id of that original.
    archives : dict of str to Path
        The shipped NER results that these settings can use.
    downloads : dict of str to Novel
        The novels to download, by file name.
    grid_corpus : str
        The corpus on which the grid runs.
    """

    def __init__(self, settings: WorkflowSettings) -> None:
        self._settings = settings
        study = load_corpus(settings.corpus, settings.unknown, settings.group_by)
        self.corrections = {}
        if settings.corrections:
            table = Path(settings.corrections).expanduser()
            self.corrections = read_corrections(table, study.novels)

        # The paper counted every book as a separate work.
        printed = [replace(n, work=n.id) for n in _suffix_ids(list_corenlp2018_novels(), "2018")]
        self.corpora = {
            "study": study,
            "printed2018": Corpus(printed),
            "distinct2018": Corpus([novel for novel in printed if not novel.is_known_duplicate]),
        }
        originals = _suffix_ids(
            read_corpus_table(RESOURCES / "translations.tsv").novels, "original"
        )
        self.originals = _match_originals(study.novels, originals)
        novels = [*study.novels, *printed, *originals]
        ner = self.get_ner()
        self.archives = find_usable_archives(novels, ner) if settings.precomputed else {}

        # A grid that needs more names tags copies of the books, so the study is not rerun.
        self.grid_corpus = "study"
        if self.get_ner("grid").names > ner.names:
            copies = [replace(novel, id=f"{novel.id}_grid") for novel in study.novels]
            self.grid_corpus = "grid"
            self.corpora["grid"] = replace(study, novels=copies)
            novels += copies
        self.novels = {novel.id: novel for novel in novels}
        self.downloads = {novel.download.file_name: novel for novel in novels if novel.download}

    def get_ids(self, corpus: str = "study") -> list[str]:
        return [novel.id for novel in self.corpora[corpus].novels]

    def get_corpus_name(self, novel_id: str) -> str:
        """Return the corpus whose NER settings and validation apply to this novel."""
        return "grid" if novel_id.endswith("_grid") else "study"

    def get_ner(self, corpus: str = "study") -> Ner:
        """Return the NER settings, with enough names for the corpus's largest cast."""
        settings = self._settings
        sizes = [settings.ner.names, settings.characters.top]
        if corpus == "grid":
            sizes += settings.grid.get("characters.top", [])
        return replace(settings.ner, names=max(sizes))

    def get_mention_source(self, novel_id: str) -> MentionSource:
        if novel_id in self.archives:
            return "precomputed"
        return "supplied" if self.novels[novel_id].is_pretagged else "tagged"

    def select_ids(self, *sources: MentionSource, corpus: str = "") -> list[str]:
        """Return the novels whose mentions come from these sources, in one corpus or in all."""
        novel_ids = self.get_ids(corpus) if corpus else self.novels
        return [novel_id for novel_id in novel_ids if self.get_mention_source(novel_id) in sources]

    def is_monolingual(self) -> bool:
        """Return whether it is certain, before any cleaning, that the study has one language."""
        languages = {
            novel.language or (sniff_language(novel.path) if novel.path else "")
            for novel in self.corpora["study"].novels
        }
        return len(languages) == 1 and "" not in languages

    def get_corrections(self, novel_ids: Iterable[str]) -> dict[str, Corrections]:
        return {name: self.corrections.get(name.removesuffix("_grid"), []) for name in novel_ids}

    def get_content(self, novel_id: str) -> BookContent:
        """Return all that determines how a book is read.

        A user's file is identified by its checksum and is not a rule's input. Snakemake would miss
        a replacement with an older date, tag a moved file again, and stop at the first missing one.
        """
        novel = self.novels[novel_id]
        suffix = novel.path.suffix.lower() if novel.path else ""
        sha256 = compute_book_checksum(novel.path) if novel.path else ""
        return BookContent(suffix, sha256, novel.start, novel.end, novel.tokens, novel.language)

    def get_download_key(self, file_name: str) -> object:
        """Return what determines a download's bytes: its checksum, or else also its server."""
        download = self.downloads[file_name].download
        if download and download.sha256:
            return download
        return download, self._settings.mirror or self._settings.gutenberg

    def list_sources(self) -> list[Path]:
        """List the user's files, which a run reads and must never write."""
        settings = self._settings
        names = (settings.corpus, settings.corrections, settings.ner.model, *settings.unknown)
        paths = [Path(name).expanduser() for name in names if name]
        for novel in self.corpora["study"].novels:
            paths += list_book_files(novel.path) if novel.path else []
        return [path for path in paths if path.exists()]


def stat_files(paths: Iterable[Path]) -> list[tuple[str, int, int]]:
    """Return each file's name, size and modification time, to detect a change without reading."""
    return [(p.name, p.stat().st_size, p.stat().st_mtime_ns) for p in paths if p.is_file()]


def stat_model_files(model: str) -> list[tuple[str, int, int]]:
    """Return `stat_files` for a local model, and an empty list for a model on a hub."""
    path = Path(model).expanduser()
    return stat_files(sorted(path.rglob("*")) if path.is_dir() else [path])


def _suffix_ids(novels: Sequence[Novel], suffix: str) -> list[Novel]:
    ordered = sorted(assign_ids(novels), key=lambda novel: novel.id)
    return [replace(novel, id=f"{novel.id}_{suffix}") for novel in ordered]


def _match_originals(novels: Sequence[Novel], originals: Sequence[Novel]) -> dict[str, str]:
    ids_by_ebook = {novel.ebook: novel.id for novel in novels}
    matches = {}
    for original in originals:
        translation_ebook = load_ebook_catalog()[original.ebook]["original_of"]
        if translation_ebook in ids_by_ebook:
            matches[ids_by_ebook[translation_ebook]] = original.id
    return matches
