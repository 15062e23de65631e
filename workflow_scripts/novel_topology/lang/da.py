"""Danish."""

from novel_topology.lang.language import (
    FirstNames,
    Headings,
    Language,
    Names,
    Paratext,
    Tagging,
    Titles,
    parse_words,
)

LANGUAGE = Language(
    code="da",
    titles=Titles(
        male=parse_words("hr herr baron general oberst major pastor doktor onkel"),
        female=parse_words("madame madam tante"),
        neutral=parse_words("dr prof professor"),
        ranks={"mrs": "madame madam"},
        abbreviated=parse_words("hr dr prof"),
        kinship=parse_words("onkel tante"),
    ),
    names=Names(
        particles=parse_words("von de"),
        any_case_particles=parse_words("von de"),
        saint_abbreviations=parse_words("st"),
        stop_words=parse_words("i o oh ah kapitel"),
        clitic="s",
    ),
    first_names=FirstNames(faker_locales=("da_DK",)),
    tagging=Tagging(suggested_model="flair/ner-danish"),
    headings=Headings(
        unit="kapitel", chapter_line="KAPITEL|Kapitel", prologue="prolog", epilogue="epilog"
    ),
    paratext=Paratext(
        counted_nouns="kapitel|januar|februar|april|juni|juli|august|(?:septem|okto|novem|decem)ber"
    ),
)
