"""Read a corpus from a directory. Authors come from the paths, or else from the file headers."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from novel_topology.corpus.file_metadata import derive_title, format_path, make_novel_from_file
from novel_topology.corpus.file_names import AUTHOR_SEPARATOR, get_author_prefix, parse_file_stems
from novel_topology.corpus.novel import PRETAGGED_SUFFIXES, Corpus, Novel
from novel_topology.preprocessing.formats.files import BOOK_SUFFIXES

# These files are clearly books, so they get an error with a remedy instead of being skipped.
_UNSUPPORTED_SUFFIXES = (".pdf", ".mobi", ".azw", ".azw3", ".djvu", ".doc", ".odt", ".rtf")
_CANDIDATE_SUFFIXES = (*BOOK_SUFFIXES, *PRETAGGED_SUFFIXES, *_UNSUPPORTED_SUFFIXES)
_IGNORED_NAME = re.compile(r"[.]|~[$]|__MACOSX$|results$|.*_files$")
_NON_BOOK_STEM = re.compile(
    r"read_?me|licen[cs]e|copying|notes?|todo|index|meta(data)?|corpus|corrections|change(log|s)"
    r"|citation|contributing|stylo_config|wordlist|table_with_frequencies|.*[-_]metadata",
    re.IGNORECASE,
)
# Directories that are named after a data split or a file format.
_NON_AUTHOR_DIRECTORY = re.compile(
    r"(?:(?:train(?:ing)?|test(?:ing)?|dev|val(?:id(?:ation)?)?|eval(?:uation)?|primary|secondary"
    r"|reference|known|candidates|corpus|corpora|data|texts?|books|novels|raw|clean(?:ed)?|plain"
    r"|txt|tei|xml|epubs?|html|files|level|sets?|split|fold|eltec[-\w]*)[-_ \d]*)+",
    re.IGNORECASE,
)
_UNKNOWN_AUTHOR_PREFIX = re.compile("unknown|anon", re.IGNORECASE)
_TITLE_WITH_CONNECTIVE = re.compile(r"[^_]+_(?:and|of|in|on|at|the|with|et|und)_[A-Z]")
_NUMBERING_AND_PUNCTUATION = re.compile(r"(?i)vol\w*|part|ch\w*(?=\W*\d)|\b[ivx]+\b|[\d\W]")
_TITLE_SEARCH_BYTES = 1_000_000


def find_books(directory: Path) -> tuple[list[Path], list[str]]:
    """Return the books under `directory`, and the skipped files and subdirectories."""
    books = []
    skipped_files = []
    for parent, subdirectories, files in os.walk(directory, followlinks=True):
        ignored_names = {name for name in subdirectories + files if _IGNORED_NAME.match(name)}
        subdirectories[:] = sorted(set(subdirectories) - ignored_names)
        booknlp_stems = {Path(name).stem for name in files if name.lower().endswith(".entities")}
        for name in sorted({*files, *ignored_names}):
            path = Path(parent, name)
            if name not in ignored_names and _has_book_name(path, booknlp_stems):
                books.append(path)
            else:
                skipped_files.append(format_path(path))
    return books, skipped_files


def _has_book_name(path: Path, booknlp_stems: Collection[str]) -> bool:
    # BookNLP writes several files for each book, and its input is often in the same directory.
    if path.stem.removesuffix(".book") in booknlp_stems:
        return path.suffix.lower() == ".entities"
    return path.suffix.lower() in _CANDIDATE_SUFFIXES and not _NON_BOOK_STEM.fullmatch(path.stem)


def read_directory(directory: Path) -> Corpus:
    """List the books under `directory`, sorted by path. An ambiguous layout adds `problems`."""
    books, skipped_files = find_books(directory)
    paths_by_author = defaultdict(list)
    for path in books:
        paths_by_author[_find_author_directory(path.relative_to(directory))].append(path)

    novels_by_path, problems = _parse_ungrouped_files(paths_by_author.pop("", []))
    for author, paths in paths_by_author.items():
        for path in paths:
            novels_by_path[path] = make_novel_from_file(path, author=author, title="")
        if problem := _find_author_directory_problem(author, paths):
            problems.append(problem)

    novels = [
        replace(novel, author=derive_title(novel.author), title=derive_title(novel.title))
        for _, novel in sorted(novels_by_path.items())
    ]
    problems = [f"{format_path(directory)}: {problem}" for problem in problems]
    return Corpus(novels, skipped_files, problems)


def _find_author_directory(relative_path: Path) -> str:
    """Return the outermost directory name that can be an author, or ""."""
    names = relative_path.parent.parts
    return next((name for name in names if not _NON_AUTHOR_DIRECTORY.fullmatch(name)), "")


def _parse_ungrouped_files(paths: Sequence[Path]) -> tuple[dict[Path, Novel], list[str]]:
    """Describe the books outside any author's directory, from their headers or file names."""
    prefix_counts = Counter(get_author_prefix(path.stem) for path in paths)
    novels = {path: make_novel_from_file(path) for path in paths}
    # In "Silas_Marner.epub", the word before the underscore is weaker evidence than the header.
    paths_to_parse = [
        path
        for path in paths
        if not novels[path].author or _has_explicit_author(path.stem, prefix_counts)
    ]
    stems_with_author = [
        path.stem
        for path in paths_to_parse
        if prefix_counts[get_author_prefix(path.stem)] > 1 or not _is_stem_only_title(path)
    ]
    parsed_stems, problems = parse_file_stems(stems_with_author)
    for path in paths_to_parse:
        author, title = parsed_stems.get(path.stem, ("", path.stem))
        novels[path] = replace(novels[path], author=author, title=title)
    return novels, problems


def _has_explicit_author(stem: str, prefix_counts: Counter[str]) -> bool:
    """Return whether `stem` has a dash, marks its author as unknown, or has a recurring prefix."""
    if AUTHOR_SEPARATOR.search(stem) or _UNKNOWN_AUTHOR_PREFIX.match(stem):
        return True
    prefix = get_author_prefix(stem)
    return bool(prefix) and prefix_counts[prefix] > 1


def _is_stem_only_title(path: Path) -> bool:
    """Return whether the whole stem is a title.

    The phrase "Bleak House" occurs in its book, whereas "Austen Emma" does not.
    """
    if AUTHOR_SEPARATOR.search(path.stem):
        return False
    if _TITLE_WITH_CONNECTIVE.match(path.stem):
        return True
    title = os.fsencode(derive_title(path.stem)).lower()
    with suppress(OSError), path.open("rb") as stream:
        return title in stream.read(_TITLE_SEARCH_BYTES).lower()
    return False


def _find_author_directory_problem(name: str, paths: Sequence[Path]) -> str:
    """Report a directory of Author_Title files by several authors with several titles each."""
    if name.casefold().startswith(("unknown", "anon")):
        return ""
    titles_by_prefix = defaultdict(set)
    for path in paths:
        # The volumes of one title count once.
        title = _NUMBERING_AND_PUNCTUATION.sub("", derive_title(path.stem))
        titles_by_prefix[get_author_prefix(path.stem)].add(title)
    authors = sorted(prefix for prefix, titles in titles_by_prefix.items() if len(titles) > 1)
    if "" in titles_by_prefix or len(authors) <= max(1, len(titles_by_prefix) / 2):
        return ""
    return (
        f"the directory {format_path(name)!r} may be an author, or may contain books by "
        f"{format_path(' and '.join(authors))}. Use one directory per author, or a corpus table."
    )
