"""Portuguese."""

from novel_topology.lang.language import (
    EntityCues,
    FirstNames,
    Headings,
    Language,
    Names,
    Paratext,
    Speech,
    Tagging,
    Titles,
    build_section_heading,
    parse_words,
)

LANGUAGE = Language(
    code="pt",
    titles=Titles(
        male=parse_words("senhor sr padre general major mr sir lord"),
        female=parse_words("senhora sra srta dona madame mademoiselle miss lady"),
        neutral=parse_words("dr professor"),
        ranks={"mrs": "senhora madame", "miss": "srta mademoiselle miss"},
        abbreviated=parse_words("sr sra srta dr mr"),
    ),
    names=Names(
        particles=parse_words("de"),
        any_case_particles=parse_words("de"),
        saint_abbreviations=parse_words("st"),
        stop_words=parse_words("i o oh ah eh deus"),
        sentence_openers=parse_words("as no"),
        elision="(?:[a-zç]+|D)'",
        elided_particles=("d'",),
    ),
    first_names=FirstNames(faker_locales=("pt_PT",)),
    speech=Speech(verbs=parse_words("disse")),
    entity_cues=EntityCues(
        determiners=parse_words("a"),
        noun_markers=parse_words("a"),
        estate_particles=parse_words("de"),
    ),
    tagging=Tagging(supports_english_model=True),
    headings=Headings(
        unit=r"cap[ií]tulo|parte|canto|volume|vol\b\.?",
        volume_unit="part|vol",
        prologue="prologo",
        epilogue="epilogo",
        contents=r"[ií]ndice\W*$",
        notes=r"notas\W*$",
        preface=build_section_heading("prefacio", "de"),
        header_minor_words=parse_words("a de"),
    ),
    paratext=Paratext(
        book_terms="autor|editor|tradu[cz]|romance|novel|litera[rt]|volume",
        counted_nouns="cap[ií]tulo|canto|vol(?:ume)?",
    ),
)
