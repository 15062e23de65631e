"""German."""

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
    code="de",
    titles=Titles(
        male=parse_words(
            "herr onkel vater papa vetter doktor kaiser könig prinz fürst graf freiherr baron"
            " general oberst major hauptmann leutnant lieutenant pfarrer pastor"
            " sr sultan monsieur mr master sir lord signor don"
        ),
        female=parse_words(
            "frau fräulein frl mutter mama tante königin prinzessin fürstin gräfin baronin dame"
            " madame mademoiselle mrs miss lady signora donna"
        ),
        neutral=parse_words("cousin dr professor"),
        spellings={"herr": "herrn hr", "professor": "prof", "madame": "mme madam"},
        ranks={
            "mr": "mr",
            "mrs": "frau madame mrs signora",
            "miss": "fräulein frl mademoiselle miss",
            "sir": "sir",
            "lord": "lord",
            "lady": "lady",
            "major": "major",
            "general": "general",
        },
        abbreviated=parse_words("hr frl sr dr prof mme mr mrs"),
        printed={"mme": "Mme"},
        surnames=parse_words("graf kaiser baron major"),
        honorifics=parse_words("dr mr mrs miss"),
        before_first_names=parse_words("tante cousin sir don"),
        kinship=parse_words("onkel tante vater mutter papa mama cousin"),
    ),
    names=Names(
        particles=parse_words("von van der den de du la le"),
        any_case_particles=parse_words("von van de du la le"),
        saint_abbreviations=parse_words("st"),
        saint_prefix="st",
        saint_normal_form="st-",
        stop_words=parse_words("i o oh ah hallo hurrah sie ihnen ihr kapitel gott gottes"),
        sentence_openers=parse_words("in so was"),
        elision="d'",
        elided_particles=("d'",),
        clitic="s",
    ),
    first_names=FirstNames(faker_locales=("de_DE",)),
    speech=Speech(
        verbs=parse_words("sagte fragte rief antwortete erwiderte"),
        first_person=parse_words("ich Ich mich mir"),
        conversational=parse_words("du Du"),
    ),
    entity_cues=EntityCues(
        noun_markers=parse_words(
            "der die das den dem des ein eine einen einem einer an im am vom zum zur ins sein"
            " seine seinen seinem seiner ihr ihre ihren ihrem ihrer mein meine diese dieser"
        ),
        subject_followers=parse_words("hatte"),
        possessive_endings=("'s",),
        place_prepositions=parse_words("in nach"),
    ),
    character_cues=CharacterCues(male_pronouns=parse_words("er")),
    tagging=Tagging(suggested_model="flair/ner-german"),
    headings=Headings(
        unit="kapitel|buch|teil|band",
        chapter_line="KAPITEL|Kapitel",
        first="erste[rs]?",
        ordinal=r"\w+te[rs]",
        prologue="prolog",
        epilogue="epilog",
        contents=r"inhalt(?:sverzeichnis)?\W*$",
        cast=r"personen(?:verzeichnis|register)?\W*$",
        notes=(
            "(?:anmerkung(?:en)?|(?:fu(?:ß|ss)|end)noten?|(?:wort)?er(?:läuter|klär)ungen)"
            r"(?:\W*$| (?:zu[mr]?|des) )"
        ),
        preface=build_section_heading("vorwort|vorrede|einleitung", "zu[mr]"),
        appendix=r"(?:index|errata)\W*$|" + build_section_heading("nachwort|anhang", "zu[mr]"),
        ending=build_ending("ende|finis"),
        ambiguous="einleitung|nachwort",
        byline=parse_words("von"),
        minor_words=parse_words("an in"),
        header_minor_words=parse_words("des und"),
    ),
    paratext=Paratext(
        book_terms=(
            r"verfasser|autor|leser|romans?\b|novel|auflage|ausgabe|übersetz|diese[sm] buch|"
            "litera[rt]"
        ),
        character_terms="personen",
        cast_entry_particle="von|d[eu]",
        transcriber_note="anmerkung(?:en)? zur transkription",
        illustration_tag="bild|abbildung",
        note_tag="fu(?:ß|ss)note",
        note_label=r"anm(?:erkung|\.)",
        first_person=r"[Ii]ch |mi(?:r|ch)\b",
        page_word="seite",
        page_reference=r"Seite|S\.",
        counted_nouns=(
            "kapitel|brief|tag|jan(?:uar)?|feb(?:ruar)?|märz|apr(?:il)?|mai|juni?|juli?|"
            "aug(?:ust)?|sep|(?:sept|nov|dez)(?:ember)?|okt(?:ober)?"
        ),
    ),
)
