"""Polish."""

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
    code="pl",
    titles=Titles(
        male=parse_words("baron major senator hr"),
        neutral=parse_words("dr prof"),
        abbreviated=parse_words("dr prof hr"),
    ),
    names=Names(
        saint_abbreviations=parse_words("st"),
        stop_words=parse_words("i o oh ah eh"),
        sentence_openers=parse_words("on to no"),
    ),
    first_names=FirstNames(faker_locales=("pl_PL",)),
    tagging=Tagging(suggested_model="Babelscape/wikineural-multilingual-ner"),
    headings=Headings(prologue="prolog", epilogue="epilog", notes=r"przypisy\W*$"),
    paratext=Paratext(book_terms=r"autor|romans?\b|litera[rt]", counted_nouns="rozdział"),
)
