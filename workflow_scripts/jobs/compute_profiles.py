"""Rule `profiles`: the readable measures, the profiles and the signature tables."""

from pathlib import Path

import numpy as np

from novel_topology.corpus.manifest import read_manifest
from novel_topology.frames import write_frame
from novel_topology.profiles.descriptions import DECIMALS
from novel_topology.profiles.measures import BOOK_COLUMNS, measure_books
from novel_topology.profiles.tables import build_profile_table, build_signature_table
from novel_topology.profiles.traits import find_profiles
from novel_topology.progress import track_progress
from novel_topology.report.profiles import render_profile_sections
from novel_topology.report.results import build_novel_frame
from novel_topology.signatures.registry import SignatureParams
from orchestration.runtime.books import StoredBooks


def main(
    *,
    books: StoredBooks,
    signatures: list[Path],
    manifest: Path,
    top: int,
    min_names: int,
    confidence: float,
    signature_params: list[SignatureParams],
    measures: Path,
    profiles: Path,
    sections: Path,
    signature_tables: list[Path],
) -> None:
    corpus = read_manifest(manifest)
    novels = build_novel_frame(corpus.novels).set_index("novel")
    loaded_books = books.iter_books(track_progress(corpus.ids, "Novels"))
    values = measure_books(loaded_books, top=top, fewest=min_names, lengths=True)
    values = values.drop(columns=BOOK_COLUMNS).set_axis(novels.index)
    table = novels[[*BOOK_COLUMNS, "group"]].join(values)
    write_frame(measures, table.round(DECIMALS))

    noun = corpus.grouping.group_noun
    # Where authors are the unit, those who share a work count as one.
    units = table if corpus.grouping.is_by_author else table.assign(author=novels["unit"])
    group_profiles = find_profiles(units, by="group", noun=noun, confidence=confidence).values()
    write_frame(profiles, build_profile_table(group_profiles))
    html = render_profile_sections(table, group_profiles, noun=noun, confidence=confidence)
    sections.write_text(html, encoding="utf-8")

    for params, source, target in zip(signature_params, signatures, signature_tables, strict=True):
        write_frame(target, build_signature_table(np.load(source), corpus, params))
