"""An unknown or unregistered language ("xx" is spaCy's code for multi-language data).

It has the titles and headings that are common across European books, and no grammar. The data
are fixed, so registering a language changes nothing here. Markup is parsed before a book's
language is known, and uses these headings too.
"""

from novel_topology.lang.language import (
    Headings,
    Language,
    Names,
    Paratext,
    Tagging,
    Titles,
    build_ending,
    build_section_heading,
    parse_words,
)

LANGUAGE = Language(
    code="",
    titles=Titles(
        male=parse_words(
            "mr sir lord master king prince duke count baron general colonel major captain father"
            " uncle papa monsieur herr signor señor don"
        ),
        female=parse_words(
            "mrs ms miss lady queen princess countess mother aunt mama mamma madame mademoiselle"
            " frau fräulein signora señora doña donna"
        ),
        neutral=parse_words("doctor professor"),
        spellings={
            "doctor": "dr",
            "professor": "prof",
            "monsieur": "m",
            "madame": "mme madam",
            "mademoiselle": "mlle",
        },
        ranks={
            "mr": "mr",
            "mrs": "mrs madame frau signora señora",
            "miss": "miss mademoiselle fräulein",
            "sir": "sir",
            "lord": "lord",
            "lady": "lady",
        },
        abbreviated=parse_words("mr mrs ms dr prof m mme mlle"),
        printed={"mme": "Mme", "mlle": "Mlle"},
        capitalized_only=parse_words("m"),
        surnames=parse_words("king prince duke baron major don donna"),
        honorifics=parse_words("mr mrs ms miss dr"),
    ),
    names=Names(
        particles=parse_words("de du la le van von der den di del della"),
        any_case_particles=parse_words("de du la le van von"),
        saint_abbreviations=parse_words("st"),
        saint_prefix="st|saint",
        saint_normal_form="st-",
        stop_words=parse_words("i o oh ah eh"),
        elision="[dDlL]'",
        elided_particles=("d'",),
        clitic="s",
    ),
    tagging=Tagging(supports_english_model=True),
    headings=Headings(
        unit=(
            r"chapter|chap\b\.?|book|part|volume|vol\b\.?|letter|stave|canto|section|chapitre|"
            "livre|partie|tome|lettre|kapitel|buch|teil|band|cap[ií]tulo|capitolo|libro|parte|"
            "глава|часть"
        ),
        volume_unit="book|part|vol",
        chapter_word=r"chap(?<!\w....)(?:ter|itre|\.)",
        chapter_line="CHAPTER|Chapter|KAPITEL|Kapitel",
        article="the ",
        first="one|first|1st|premi[eè]re?|un|erste[rs]?|primer[oa]?|prim[oa]|первая",
        number=(
            "(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|second|third|fifth|"
            "ninth|twelfth|last|(?:thir|four|for|fif|six|seven|eigh|nine|twen)(?:teen|ty|tie))"
            "(?:th|h)?"
        ),
        ordinal=r"\w+i[eè]me|seconde|\w+te[rs]|\w+(?:ая|ья)",
        prologue="prolog(?:ue|o)?|prelude|proem",
        epilogue="[eé]pilog(?:ue|o)?|conclusion",
        contents=r"(?:(?:table of )?contents|table des matières|inhalt|[ií]ndice|оглавление)\W*$",
        cast=r"dramatis person(?:ae|æ)\W*$",
        notes=r"(?:notes|notas|anmerkungen|примечания)\W*$",
        preface=build_section_heading("pr[eé]face|foreword|introduction|vorwort|предисловие"),
        appendix=r"(?:index|errata)\W*$|" + build_section_heading("appendix"),
        ending=r"(?!(?-i:The end\.))" + build_ending("the end|finis|fin|ende|конец"),
        ambiguous="introduction",
    ),
    paratext=Paratext(
        book_terms=r"auth?or|auteur|romans?\b|edit(?:ion|or)|litera[rt]|автор|роман",
        page_word="page|p",
        counted_nouns="chap(?:ter|itre)?|kapitel|cap[ií]tulo|глава|vol(?:ume)?|part|no",
    ),
)
