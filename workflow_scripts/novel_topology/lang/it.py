"""Italian."""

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
    build_section_heading,
    parse_words,
)

LANGUAGE = Language(
    code="it",
    titles=Titles(
        male=parse_words(
            "signor signore sig monsignor monsignore conte marchese don fra padre papa"
        ),
        female=parse_words("signora signorina contessa contessina marchesa donna mamma miss lady"),
        neutral=parse_words("dr prof professor"),
        ranks={"mrs": "signora", "miss": "signorina miss"},
        abbreviated=parse_words("sig dr prof"),
        surnames=parse_words("conte don donna"),
        before_first_names=parse_words("don"),
        kinship=parse_words("mamma"),
    ),
    names=Names(
        particles=parse_words("di de del della la le"),
        any_case_particles=parse_words("de la le"),
        stop_words=parse_words("i o oh ah eh bah dio"),
        sentence_openers=parse_words("ma in no or come"),
        elision="(?:[a-z]+|[DL])'",
        elided_particles=("d'",),
    ),
    first_names=FirstNames(faker_locales=("it_IT",)),
    speech=Speech(verbs=parse_words("disse rispose")),
    entity_cues=EntityCues(
        determiners=parse_words("a"),
        noun_markers=parse_words("a"),
        place_prepositions=parse_words("in"),
    ),
    character_cues=CharacterCues(
        wife_articles=parse_words("la"), epithet_articles=parse_words("la le"), elided_article="l'"
    ),
    tagging=Tagging(supports_english_model=True),
    headings=Headings(
        unit=r"capitolo|libro|parte|canto|volume|vol\b\.?",
        volume_unit="part|vol",
        first="prim[oa]",
        prologue="prologo",
        epilogue="epilogo",
        contents=r"indice\W*$",
        preface=build_section_heading("prefazione"),
    ),
    paratext=Paratext(
        book_terms="autor|lettor|edizion|editor|traduz|volume|critic|novel",
        counted_nouns="capitolo|canto|vol(?:ume)?|novembre",
    ),
)
