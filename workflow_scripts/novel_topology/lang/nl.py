"""Dutch."""

from novel_topology.lang.language import (
    EntityCues,
    FirstNames,
    Language,
    Names,
    Paratext,
    Tagging,
    Titles,
    parse_words,
)

LANGUAGE = Language(
    code="nl",
    titles=Titles(
        male=parse_words("mijnheer mynheer meneer mr baron papa pa monsieur sir lord"),
        female=parse_words("mevrouw juffrouw tante mama ma madame mademoiselle miss lady"),
        neutral=parse_words("dr professor"),
        spellings={"professor": "prof"},
        ranks={"mrs": "mevrouw madame", "miss": "juffrouw mademoiselle miss"},
        abbreviated=parse_words("mr dr prof"),
        before_first_names=parse_words("tante sir"),
        kinship=parse_words("papa pa mama ma tante"),
    ),
    names=Names(
        particles=parse_words("van de der den du la le von"),
        any_case_particles=parse_words("van de du la le von"),
        saint_abbreviations=parse_words("st"),
        saint_prefix="st",
        saint_normal_form="st-",
        stop_words=parse_words("i o oh ah bah hallo god"),
        sentence_openers=parse_words("in is was had"),
        clitic="s",
    ),
    first_names=FirstNames(faker_locales=("nl_NL",)),
    entity_cues=EntityCues(
        subject_followers=parse_words("had"),
        possessive_endings=("'s",),
        place_prepositions=parse_words("in"),
    ),
    tagging=Tagging(supports_english_model=True),
    paratext=Paratext(book_terms=r"auteur|romans?\b", counted_nouns="brief|april|juni|juli"),
)
