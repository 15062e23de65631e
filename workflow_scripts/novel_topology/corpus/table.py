"""Read a corpus from a table with one row per book."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path, PurePosixPath

from novel_topology.corpus.builtin import load_ebook_catalog
from novel_topology.corpus.file_metadata import derive_title, make_novel_from_file
from novel_topology.corpus.novel import PRETAGGED_SUFFIXES, Corpus, Download, Novel
from novel_topology.errors import InputError
from novel_topology.io.spreadsheets import (
    has_header,
    normalize_cell,
    parse_integer_cell,
    read_sheet,
)
from novel_topology.preprocessing.formats.files import BOOK_SUFFIXES
from novel_topology.preprocessing.formats.headers import normalize_language_code

# The accepted sets of columns, in order of preference. Authors are optional, and a title can be
# derived from a path.
_HEADERS_WITH_TITLE = (("author", "title"), ("title", "path"), ("title", "ebook"))
_HEADERS = (*_HEADERS_WITH_TITLE, ("path",))
_AUTHOR_LIKE_COLUMN = re.compile("^aut|author|writer|novelist|creator|^by$")


def is_book(path: Path) -> bool:
    """Return whether a file is a single book rather than a corpus table."""
    suffix = path.suffix.lower()
    if suffix == ".txt":
        # Spreadsheets also save tables as .txt. A line with only "path" could occur in a book.
        return not has_header(path, *_HEADERS_WITH_TITLE)
    if suffix == ".tsv":
        return has_header(path, ("position", "name"))
    return suffix in (*BOOK_SUFFIXES, *PRETAGGED_SUFFIXES)


def read_corpus_table(table: Path) -> Corpus:
    """List the books in `table`, in row order. Each invalid row adds to `problems`."""
    try:
        rows = list(read_sheet(table, required=_HEADERS[0], alternatives=_HEADERS[1:]))
        if rows:
            _, first_row = rows[0]
            _check_author_column(first_row.keys())
    except InputError as error:
        raise InputError(f"{table}: {error}") from error
    corpus = Corpus()
    for line_number, row in rows:
        try:
            corpus.novels.append(_parse_row(row, table.parent))
        except InputError as error:
            corpus.problems.append(f"{table}, line {line_number}: {error}")
    return corpus


def _check_author_column(columns: Collection[str]) -> None:
    """Reject a misspelled author column, which would silently leave every book unlabelled."""
    similar_columns = [column for column in columns if _AUTHOR_LIKE_COLUMN.search(column)]
    if similar_columns and "author" not in columns:
        raise InputError(
            f"has no column author. If {similar_columns[0]!r} contains the authors, rename it."
        )


def _parse_row(row: dict[str, str], base_directory: Path) -> Novel:
    """Build a novel from its source's defaults, and override those with the non-empty cells."""
    language = normalize_language_code(row.get("language", ""))
    original_language = normalize_language_code(row.get("original_language", ""))
    if row.get("path"):
        path = _resolve_path(base_directory, row["path"])
        novel = make_novel_from_file(path, author="", title="", language=language or None)
        novel = replace(novel, tokens=parse_integer_cell(row, "tokens") or 0)
    else:
        novel = _parse_download(row)
    return replace(
        novel,
        author=row.get("author", ""),
        title=row.get("title") or novel.title,
        start=row.get("start") or novel.start,
        end=row.get("end") or novel.end,
        work=row.get("work") or novel.work,
        language=language or novel.language,
        original_language=original_language or novel.original_language,
        table_row=tuple((column, value) for column, value in row.items() if column),
    )


def _parse_download(row: dict[str, str]) -> Novel:
    url = row.get("url", "")
    sha256 = row.get("sha256", "").lower()
    if not (row.get("ebook") or (url and sha256)):
        raise InputError(
            "has neither a path nor an ebook number. Enter one of them, or a url with its sha256."
        )
    if url and not url.startswith(("https://", "http://")):
        raise InputError(
            f"the url {url!r} does not start with http:// or https://. "
            "List a local file in the column path."
        )
    if sha256 and not re.fullmatch("[0-9a-f]{64}", sha256):
        raise InputError(f"the sha256 {sha256!r} is not 64 hexadecimal digits.")
    ebook_number = parse_integer_cell(row, "ebook")
    if ebook_number is None:
        return _make_url_novel(url, sha256, row.get("in_mirror", ""))
    return _make_ebook_novel(str(ebook_number), url, sha256)


def _make_url_novel(url: str, sha256: str, mirror_path: str) -> Novel:
    url_path = PurePosixPath(url)
    suffix = url_path.suffix.lower()
    if suffix not in BOOK_SUFFIXES:
        suffix = ".txt"
    download = Download(sha256[:16] + suffix, (url,), mirror_path or url_path.name, sha256)
    return Novel(author="", title=derive_title(url_path.stem), source=url, download=download)


def _make_ebook_novel(ebook: str, url: str, sha256: str) -> Novel:
    novel = Novel(author="", title=f"Ebook {ebook}", source=f"Gutenberg ebook {ebook}", ebook=ebook)
    catalog_row = load_ebook_catalog().get(ebook)
    # The catalog describes one version of the file, so it does not apply to another one.
    if catalog_row and url in ("", catalog_row["url"]) and sha256 in ("", catalog_row["sha256"]):
        url = catalog_row["url"]
        sha256 = catalog_row["sha256"]
        novel = replace(
            novel,
            start=catalog_row["start"],
            end=catalog_row["end"],
            work=catalog_row["work"],
            language=catalog_row["language"],
            original_language=catalog_row["original_language"],
        )
    download = Download(
        file_name=f"{ebook}-{sha256[:8]}.txt" if sha256 else f"{ebook}.txt",
        urls=(url,) if url else (),
        mirror_path=f"gutenberg/{ebook}.txt",
        sha256=sha256,
    )
    return replace(novel, download=download)


def _resolve_path(base_directory: Path, cell: str) -> Path:
    """Resolve a path cell, allowing for backslashes, case and the effects of `normalize_cell`."""
    path = base_directory
    for part in Path(cell.replace("\\", "/")).expanduser().parts:
        path /= _match_directory_entry(path, part)
    return path


def _match_directory_entry(directory: Path, name: str) -> str:
    """Return the only entry of `directory` that equals `name` when normalized, or else `name`."""
    if (directory / name).exists() or not directory.is_dir():
        return name
    key = normalize_cell(name).casefold()
    matches = [
        entry.name for entry in directory.iterdir() if normalize_cell(entry.name).casefold() == key
    ]
    return matches[0] if len(matches) == 1 else name
