"""Resolve the settings `corpus` and `unknown` to a list of novels with ids."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from novel_topology.corpus.author_names import canonicalize_authors
from novel_topology.corpus.builtin import RESOURCES, list_corenlp2018_novels
from novel_topology.corpus.directory import find_books, read_directory
from novel_topology.corpus.file_metadata import make_novel_from_file
from novel_topology.corpus.grouping import assign_groups
from novel_topology.corpus.novel import Corpus, Novel, assign_ids
from novel_topology.corpus.table import is_book, read_corpus_table
from novel_topology.errors import InputError
from novel_topology.io.spreadsheets import normalize_cell

_BUILTIN_TABLES = ("novelists", "second_corpus", "bilingual", "reference")


def load_corpus(name: str, unknown: Sequence[str] = (), group_by: str = "author") -> Corpus:
    """List the novels of a corpus, without reading their texts.

    Parameters
    ----------
    name : str
        A built-in corpus, or the path of a directory, a corpus table or a single book.
    unknown : sequence of str
        The paths of books, or of directories of books, to add without an author.
    group_by : str
        The column of the corpus table to classify by.

    Returns
    -------
    Corpus
        Its novels are sorted by id. Errors in single rows and files are deferred to `problems`.

    Raises
    ------
    InputError
        If the corpus is missing or empty, an author is ambiguous, or `group_by` is unusable.
    """
    corpus = _read_source(name)
    if not corpus.novels:
        raise InputError(
            "\n".join(corpus.problems)
            or f"{name}: holds no books. Expected .txt, .epub, .html, .docx, .md or TEI files, "
            "mention tables or BookNLP output."
        )
    unknown_novels = []
    for path in unknown:
        unknown_novels += _list_unknown_novels(Path(path).expanduser(), corpus)
    for source, count in Counter(novel.source for novel in corpus.novels + unknown_novels).items():
        if count > 1:
            corpus.problems.append(f"{source}: is listed {count} times. Keep one.")

    _merge_author_spellings(corpus)
    corpus.group_by = normalize_cell(group_by).casefold()
    try:
        novels = assign_groups(assign_ids(corpus.novels), corpus.group_by, name)
    except InputError as error:
        # The invalid rows may be the reason why a group is too small.
        raise InputError("\n".join([*corpus.problems, str(error)])) from error
    novels += assign_ids(unknown_novels, reserved_ids={novel.id for novel in novels})
    # A book that is listed twice has one id, and is already in `problems`.
    novels_by_id = {novel.id: novel for novel in novels}
    corpus.novels = [novels_by_id[novel_id] for novel_id in sorted(novels_by_id)]
    return corpus


def _read_source(name: str) -> Corpus:
    if name == "corenlp2018":
        return Corpus(list_corenlp2018_novels())
    if name in _BUILTIN_TABLES:
        return read_corpus_table(RESOURCES / f"{name}.tsv")
    path = Path(name).expanduser()
    if not path.exists():
        raise InputError(
            f"corpus: {name} does not exist in {Path.cwd()}. Expected a directory, a table, a "
            f"book, or one of {', '.join(_BUILTIN_TABLES)}, corenlp2018."
        )
    if path.is_dir():
        return read_directory(path)
    if is_book(path):
        return Corpus([make_novel_from_file(path)])
    return read_corpus_table(path)


def _list_unknown_novels(path: Path, corpus: Corpus) -> list[Novel]:
    """List the books at `path` without an author, and add any diagnostics to `corpus`."""
    books, skipped_files = find_books(path) if path.is_dir() else ([path], [])
    corpus.skipped_files += skipped_files
    if not books:
        corpus.problems.append(f"{path}: holds no books to attribute. Check the setting `unknown`.")
    return [make_novel_from_file(book, author="", title="") for book in books]


def _merge_author_spellings(corpus: Corpus) -> None:
    """Canonicalize the authors in place, and note each change other than of case or spacing."""
    canonical = canonicalize_authors(novel.author for novel in corpus.novels)
    corpus.novels = [replace(novel, author=canonical[novel.author]) for novel in corpus.novels]
    corpus.notes += [
        f"The author “{spelling}” was taken to be {author}."
        for spelling, author in sorted(canonical.items())
        if author and spelling.casefold().split() != author.casefold().split()
    ]
