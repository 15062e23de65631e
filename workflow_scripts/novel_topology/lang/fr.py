"""French, with the foreign titles and names that its novels and translations use."""

from novel_topology.lang.language import (
    CharacterCues,
    EntityCues,
    FirstNames,
    Headings,
    Language,
    Names,
    Paratext,
    Speech,
    Syntax,
    Tagging,
    Titles,
    build_ending,
    build_section_heading,
    parse_words,
)

_TITLES = Titles(
    male=parse_words(
        "monsieur messieurs mm monseigneur maître maitre sire père pere papa oncle frère abbé abbe"
        " curé cardinal prince duc marquis comte vicomte baron chevalier général colonel major"
        " capitaine lieutenant citoyen czar tsar sultan pope"
        # English
        " mr sir lord master esq esquire laird king general captain commodore constable"
        # Others
        " herr mynheer signor señor don fra"
        # Common nouns, whose capitalized forms are no characters
        " canon conte cornet mars"
    ),
    female=parse_words(
        "madame mesdames mademoiselle dame mère mere maman ma tante sœur soeur veuve duchesse"
        " marquise comtesse vicomtesse baronne citoyenne"
        # English
        " mrs ms miss misses mistress lady queen"
        # Others
        " frau signora señora donna doña dona"
    ),
    neutral=parse_words("cousin doctor honorable"),
    spellings={
        "monsieur": "m",
        "madame": "mme",
        "mademoiselle": "mlle mdlle",
        "monseigneur": "mgr",
        "doctor": "dr docteur",
        "colonel": "col",
    },
    ranks={
        "mr": "mr",
        "mrs": "madame veuve mrs frau signora señora",
        "miss": "mademoiselle miss",
        "sir": "sir",
        "lord": "lord",
        "lady": "lady",
        "captain": "captain",
        "major": "major",
        "colonel": "colonel",
        "general": "general",
    },
    abbreviated=parse_words("m mm mme mlle mdlle mgr dr col mr mrs ms"),
    printed={"mm": "MM.", "mme": "Mme", "mlle": "Mlle", "mdlle": "Mdlle", "mgr": "Mgr"},
    capitalized_only=parse_words("m"),
    surnames=parse_words("prince baron major pope king laird constable don donna conte"),
    honorifics=parse_words("mr mrs miss dr"),
    courtesy=parse_words("m mme mlle monsieur madame mademoiselle mr mrs miss"),
    plain_male=parse_words("monsieur mr"),
    before_first_names=parse_words("tante oncle cousin sir don doña"),
    kinship=parse_words("père mère papa maman ma frère sœur oncle tante cousin"),
    generic=parse_words("maître dame lady master mistress"),
    vocative=parse_words("sir lord"),
)

_NAMES = Names(
    particles=parse_words("de du la le van von der den di del della"),
    any_case_particles=parse_words("de du la le van von"),
    saint_abbreviations=parse_words("st ste"),
    saint_prefix="st|ste|saint",
    saint_normal_form="st-",
    stop_words=parse_words("i o oh ah eh bah halloa hurrah chapitre dieu providence deus dios the"),
    sentence_openers=parse_words("on or as"),
    honorific_suffixes=parse_words("san sama kun chan sensei senpai sempai dono"),
    elision="(?:[a-zç]+|[DL]|Qu|QU)'",
    elided_particles=("d'",),
    clitic="s",
    patronymic="[oe]vit?[cs]h|itch|[oe]vna|i[cs]hna",
    female_patronymic_endings=("a",),
)

# Translations keep English and Russian first names.
_FIRST_NAMES = FirstNames(
    faker_locales=("fr_FR", "en"),
    has_english_nicknames=True,
    diminutives=(
        "agrafena grusha grushenka, aleksandr sasha sashenka shura,"
        " aleksandra sasha sashenka shura, aleksei alyosha aliosha alesha alyoshka,"
        " anastasia nastya nastenka, nastasya nastya nastenka, andrei andryusha,"
        " anna anya anyuta annushka, arkady arkasha, avdotya dunya dunechka, boris borya,"
        " darya dasha dashenka dolly, dmitri mitya mitenka mitka dima,"
        " ekaterina katya katenka kitty, katerina katya katenka katka, elena lena lenochka,"
        " elizaveta liza lise, lizaveta liza lise, evgeny zhenya, fyodor fedya fedka,"
        " gavrila ganya ganka, grigory grisha, ilya ilyusha ilusha, ivan vanya vanka,"
        " konstantin kostya, lev lyova, marya masha mashenka, mikhail misha, natalya natasha,"
        " nadezhda nadya, nikolai kolya nikolenka, olga olya olenka, pavel pasha pavlusha,"
        " polina polya polenka, praskovya parasha, pyotr petya petrusha, rodion rodya rodka,"
        " semyon senya, sergei seryozha, sofya sonya sonechka, stepan styopa stiva,"
        " tatyana tanya, varvara varya varenka varinka, vasily vasya vaska, vladimir volodya,"
        " yakov yasha, yuri yura"
    ),
    transliterations={
        "ou": "u",
        "x": "ks",
        "ph": "f",
        "kh": "h",
        "tch": "ch",
        "y": "i",
        "j": "i",
        "w": "v",
    },
    pet_suffixes=("y", "ie"),
    clipped_suffix="ie|ey|y",
)

_SPEECH = Speech(
    verbs=parse_words("dit demanda répondit cria reprit répéta murmura déclara continua"),
    first_person=parse_words("je Je j'ai J'ai j'avais J'avais j'étais J'étais mon Mon mes"),
    conversational=parse_words(
        "vous Vous votre vos tu Tu te toi me moi nous Nous ma c'est C'est est a ça du Du"
    ),
)

_ENTITY_CUES = EntityCues(
    determiners=parse_words("a an"),
    noun_markers=parse_words("a an des"),
    subject_followers=parse_words("avait eut"),
    # English names keep their possessives.
    possessive_endings=("'s",),
    place_prepositions=parse_words("dans"),
    estate_particles=parse_words("de"),
    syntax=Syntax(
        possessives=parse_words("mon ma mes son sa ses notre votre vos leur leurs"),
        governors=parse_words(
            "le la les du des au aux un une ce cet cette ces de à en dans vers rue"
        ),
        subject_preceders=parse_words(
            "et mais que quand lorsque puisque si où comme car puis alors dont cependant"
        ),
        # A clitic pronoun, or a verb in a narrative tense.
        verb=r"se|ne|lui|y|a|est|[sn]'\w+|(?:l')?[a-zà-ÿ]+(?:ait|[a-zà-ÿ]a|it|ut|int)",
    ),
)

_CHARACTER_CUES = CharacterCues(
    male_pronouns=parse_words("il"),
    female_pronouns=parse_words("elle"),
    impersonal_followers=parse_words("y n'y faut fallait fallut semblait sembla faisait lui"),
    subject_preceders=parse_words("et mais que quand"),
    speaker_determiners=parse_words("le la mon ma"),
    endearments=parse_words("cher chère oh"),
    noun_determiners=parse_words("a"),
    wife_articles=parse_words("la"),
    family_articles=("les", "des", "aux"),
    epithet_articles=parse_words("le la"),
    elided_article="l'",
    narrator_possessives=parse_words("mon ma"),
    non_epithet_determiners=parse_words("mon ma son sa un une a"),
)

_HEADINGS = Headings(
    unit=r"chapitre|chap\b\.?|livre|partie|tome|volume|vol\b\.?|lettre|section",
    volume_unit="part|vol",
    chapter_word=r"chap(?<!\w....)(?:itre|\.)",
    chapter_line="CHAPITRE|Chapitre",
    first="premi[eè]re?|un",
    number="second|six",
    ordinal=r"\w+i[eè]me|seconde",
    prologue="prologue|prelude",
    epilogue="[eé]pilogue|conclusion",
    contents=r"(?:table des matières|illustrations)\W*$",
    cast=r"(?:liste des )?personnages\W*$",
    notes=r"notes(?:\W*$| (?:des|du) )",
    preface=build_section_heading("pr[eé]face|introduction|avant-propos", "de|du"),
    appendix=r"(?:index|errata)\W*$|" + build_section_heading("postface|glossaire", "de|du"),
    # Some e-texts end in English.
    ending=build_ending("fin|finis|the end"),
    ambiguous="introduction|postface",
    byline=parse_words("par"),
    header_minor_words=parse_words("a de du des la le les et"),
)

_PARATEXT = Paratext(
    book_terms=(
        r"auteur|lecteur|romans?\b|romance|[ée]dit(?:ion|eur)|ouvrage|tradui|traduc|ce livre|"
        "publication|volume|preface|fiction|narrative"
    ),
    character_terms="personnages",
    cast_entry_particle="d[eu]|von",
    illustration_tag="image",
    note_tag=r"note \d",
    note_label=r"note\b(?! [a-z]{2})",
    narrator_label="Note",
    first_person=r"[Jj]e |[Jj]'|me\b",
    editor_signature="Ed|Tr",
    scholarly_terms=r"vol|pp?|signif\w+",
    endnote_heading=r"(?:Note|NOTE),? (?:\d+|[IVXL]+|[A-Z])[.,—:]",
    generic_notes_word="notes",
    page_word="page|p",
    page_reference=r"Page|P\.",
    counted_nouns=(
        "chap(?:itre)?|vol(?:ume)?|lettre|section|note|no|jour|jan(?:vier)?|février|mars|"
        "avr(?:il)?|mai|juin|juillet|août|(?:sept|nov|d[eé]c)(?:embre)?|oct(?:obre)?"
    ),
    non_final_words=("Mr.", "Mrs."),
)

LANGUAGE = Language(
    code="fr",
    common_words=parse_words(
        "le les et il elle je vous une des du dans qui pas est pour au avec sur ce ne à cette mais"
        " était avait lui nous ses comme tout plus où"
    ),
    titles=_TITLES,
    names=_NAMES,
    first_names=_FIRST_NAMES,
    speech=_SPEECH,
    entity_cues=_ENTITY_CUES,
    character_cues=_CHARACTER_CUES,
    # An English model splits French words into more pieces, which cost more time, and gives
    # French names far lower votes.
    tagging=Tagging(supports_english_model=True, context_width=4, threshold_scale=0.4),
    headings=_HEADINGS,
    paratext=_PARATEXT,
)
