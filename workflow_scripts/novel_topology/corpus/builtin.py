"""The books whose URLs and checksums are listed in resources/."""

from functools import cache
from pathlib import Path
from urllib.parse import quote

from novel_topology.corpus.novel import Download, Novel
from novel_topology.io.tables import read_records

RESOURCES = Path(__file__).resolve().parents[1] / "resources"
GUTENBERG_MIRROR = "https://gutenberg.pglaf.org"
_CORENLP2018_BASE_URL = (
    "https://raw.githubusercontent.com/shervin821/Novels_TDA/"
    "b9cc5f5e1b87fe2940c44a8438d918be83859846/Raw.Index/"
)
_CATALOG_TABLES = ("bilingual.tsv", "novelists.tsv", "second_corpus.tsv", "translations.tsv")


@cache
def load_ebook_catalog() -> dict[str, dict[str, str]]:
    """Return the built-in tables' rows by ebook number.

    A user's table that lists one of these ebooks gets the same file and the same story bounds.
    """
    return {row["ebook"]: row for name in _CATALOG_TABLES for row in read_records(RESOURCES / name)}


def list_corenlp2018_novels() -> list[Novel]:
    """Return the paper's 75 mention tables. As in the paper, they include Bleak House twice."""
    return [_make_corenlp2018_novel(row) for row in read_records(RESOURCES / "corenlp2018.tsv")]


def _make_corenlp2018_novel(row: dict[str, str]) -> Novel:
    download = Download(
        file_name=f"corenlp-{row['sha256'][:8]}.tsv",
        urls=(_CORENLP2018_BASE_URL + quote(row["file"]),),
        mirror_path=f"corenlp2018/Raw.Index/{row['file']}",
        sha256=row["sha256"],
    )
    return Novel(
        author=row["author"],
        title=row["title"],
        source=row["file"],
        download=download,
        is_known_duplicate=bool(row["copy_of"]),
        work=row["copy_of"] or row["title"],
        language="en",
        original_language=row["original_language"],
    )
