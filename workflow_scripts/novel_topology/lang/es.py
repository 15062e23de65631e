"""Spanish."""

from novel_topology.lang.language import (
    CharacterCues,
    EntityCues,
    FirstNames,
    Headings,
    Language,
    Names,
    Paratext,
    Speech,
    Tagging,
    Titles,
    build_ending,
    build_section_heading,
    parse_words,
)

LANGUAGE = Language(
    code="es",
    titles=Titles(
        male=parse_words("señor senor sr don padre general monsieur mr sir lord"),
        female=parse_words("señora senora sra señorita senorita srta doña dona madame miss lady"),
        neutral=parse_words("doctor"),
        spellings={"doctor": "dr"},
        ranks={"mrs": "señora senora madame", "miss": "señorita senorita srta miss"},
        abbreviated=parse_words("sr sra srta dr mr"),
        surnames=parse_words("don"),
        before_first_names=parse_words("don doña"),
    ),
    names=Names(
        particles=parse_words("de del la"),
        any_case_particles=parse_words("de la"),
        stop_words=parse_words("i o oh ah eh bah dios"),
        sentence_openers=parse_words("no"),
    ),
    first_names=FirstNames(faker_locales=("es_ES",)),
    speech=Speech(verbs=parse_words("dijo preguntó respondió")),
    entity_cues=EntityCues(
        determiners=parse_words("a"),
        noun_markers=parse_words("a"),
        estate_particles=parse_words("de"),
    ),
    character_cues=CharacterCues(
        wife_articles=parse_words("la"), epithet_articles=parse_words("la")
    ),
    tagging=Tagging(supports_english_model=True),
    headings=Headings(
        unit="cap[ií]tulo|libro|parte|canto",
        volume_unit="part",
        first="primer[oa]?",
        prologue="prologo",
        epilogue="epilogo",
        contents=r"[ií]ndice\W*$",
        notes=r"notas\W*$",
        preface=build_section_heading("prefacio", "de"),
        ending=build_ending("fin"),
        header_minor_words=parse_words("a de la las"),
    ),
    paratext=Paratext(
        book_terms="autor|lector|edici[oó]n|editor|traduc|novel|litera[rt]|volume",
        counted_nouns="cap[ií]tulo|canto",
    ),
)
