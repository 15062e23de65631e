"""Russian."""

from novel_topology.lang.language import (
    Headings,
    Language,
    Paratext,
    build_ending,
    build_section_heading,
)

LANGUAGE = Language(
    code="ru",
    headings=Headings(
        unit="глава|часть",
        first="первая",
        ordinal=r"\w+(?:ая|ья)",
        contents=r"оглавление\W*$",
        notes=r"примечания\W*$",
        preface=build_section_heading("предисловие"),
        ending=build_ending("конец"),
    ),
    paratext=Paratext(book_terms="автор|читател|роман|издани|перевод", counted_nouns="глава"),
)
