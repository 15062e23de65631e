"""Locate and read the books of the directory NOVEL_TOPOLOGY_DATA."""

import os
from pathlib import Path

import novel_topology as nt
from novel_topology.io.tables import read_records
from timing import ROOT

type CatalogRow = dict[str, str]


def get_data_directory() -> Path:
    """Return the directory that NOVEL_TOPOLOGY_DATA names."""
    return Path(os.environ["NOVEL_TOPOLOGY_DATA"]).resolve()


def get_ebook_path(ebook: str) -> Path:
    """Return the file of a Project Gutenberg ebook, given its number."""
    return get_data_directory() / "gutenberg" / f"{ebook}.txt"


def read_catalog(corpus_name: str) -> dict[str, CatalogRow]:
    """Return the rows of `resources/<corpus_name>.tsv`, by ebook number."""
    return {row["ebook"]: row for row in read_records(ROOT / "resources" / f"{corpus_name}.tsv")}


def read_catalog_book(row: CatalogRow) -> nt.Book:
    """Read and clean the ebook that `row` lists, between its `start` and `end`."""
    book = nt.read_book(get_ebook_path(row["ebook"]), start=row["start"], end=row["end"])
    book.title = row["title"]
    return book


def read_catalog_books(corpus_name: str) -> list[nt.Book]:
    """Read every book of a built-in corpus from its text."""
    return [read_catalog_book(row) for row in read_catalog(corpus_name).values()]
