"""English, with the foreign titles and names that its novels and translations use."""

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

_TITLES = Titles(
    male=parse_words(
        "mr messrs sir lord master mars marse massa maister muster mas'r sire sahib esq esquire"
        " king prince duke marquis marquess earl count viscount baron knight squire laird emperor"
        " tsar czar sultan eminence holiness lordship pope cardinal archbishop bishop archdeacon"
        " abbot prior dean deacon canon parson friar pastor rector vicar rabbi reverend governor"
        " gov senator mayor alderman provost bailie councillor counsellor superintendent sheriff"
        " constable lawyer farmer goodman marshal general colonel major captain lieutenant ensign"
        " cornet sergeant corporal admiral commodore commander father papa pa dad daddy brother"
        " uncle grandfather grandpa grandpapa"
        # French
        " monsieur messieurs mm monseigneur maître maitre père pere oncle frère abbé abbe curé"
        " comte vicomte duc chevalier capitaine général citoyen"
        # German and Dutch
        " herr vater doktor graf fürst freiherr prinz könig kaiser hauptmann mynheer mijnheer"
        " meneer"
        # Italian, Spanish and Portuguese
        " signor signore sig monsignor monsignore conte marchese fra don padre señor senor sr"
        " senhor"
    ),
    female=parse_words(
        "mrs ms miss misses lady dame ma'am mistress queen princess duchess marchioness countess"
        " viscountess baroness empress dowager ladyship abbess prioress nurse widow citizeness"
        " mother mamma mama ma mammy sister aunt grandmother grandma grandmamma granny"
        # French
        " madame mesdames mademoiselle mère mere tante sœur soeur maman veuve comtesse vicomtesse"
        " duchesse marquise baronne citoyenne"
        # German and Dutch
        " frau fräulein mutter gräfin baronin fürstin prinzessin mevrouw juffrouw"
        # Italian, Spanish and Portuguese
        " signora signorina contessa contessina marchesa donna doña dona señora señorita senora"
        " senorita senhora"
    ),
    neutral=parse_words(
        "cousin comrade citizen hon honourable honorable majesty highness excellency doctor"
        " professor president detective inspector judge"
    ),
    adjectives=parse_words("old young little"),
    spellings={
        "mr": "mister",
        "mrs": "missis missus",
        "doctor": "dr docteur",
        "professor": "prof",
        "reverend": "rev",
        "captain": "capt cap'n",
        "colonel": "col",
        "general": "gen",
        "major": "maj",
        "lieutenant": "lieut lt",
        "sergeant": "sgt serjeant",
        "aunt": "auntie aunty",
        "monsieur": "m",
        "madame": "mme madam",
        "mademoiselle": "mlle mdlle",
        "monseigneur": "mgr",
        "herr": "herrn",
    },
    ranks={
        "mr": "mr",
        "mrs": "mrs widow madame veuve frau mevrouw signora señora senora senhora",
        "miss": "miss mademoiselle fräulein juffrouw signorina señorita senorita",
        "sir": "sir",
        "lord": "lord",
        "lady": "lady",
        "captain": "captain",
        "major": "major",
        "colonel": "colonel",
        "general": "general",
        "admiral": "admiral",
    },
    abbreviated=parse_words(
        "mr mrs ms messrs dr prof rev hon capt col gen lieut lt maj sgt gov m mm mme mlle mdlle"
        " mgr sr sig"
    ),
    printed={"mm": "MM.", "mme": "Mme", "mlle": "Mlle", "mdlle": "Mdlle", "mgr": "Mgr"},
    capitalized_only=parse_words("m"),
    surnames=parse_words(
        "king prince duke earl baron knight squire pope bishop abbot prior dean deacon parson"
        " major sergeant marshal judge constable young little don donna graf kaiser conte laird"
        " bailie farmer goodman"
    ),
    honorifics=parse_words("mr mrs ms miss mister dr"),
    courtesy=parse_words("mr mrs miss m mme mlle monsieur madame mademoiselle"),
    plain_male=parse_words("mr monsieur"),
    before_first_names=parse_words("sir aunt uncle cousin tante oncle don doña"),
    kinship=parse_words(
        "father mother papa mamma mama pa ma dad daddy mammy brother sister uncle aunt auntie"
        " aunty cousin grandfather grandmother grandpa grandma grandpapa grandmamma granny maman"
        " oncle tante père mère frère sœur vater mutter"
    ),
    peerage=parse_words(
        "duke duchess marquis marchioness earl count countess baron baroness laird master"
    ),
    generic=parse_words("lady master mistress dame knight farmer nurse maître"),
    vocative=parse_words("sir lord"),
)

_NAMES = Names(
    particles=parse_words("de du la le van von der den di del della"),
    any_case_particles=parse_words("de du la le van von"),
    saint_abbreviations=parse_words("st ste mt"),
    saint_prefix="st|ste|saint",
    saint_normal_form="st-",
    stop_words=parse_words(
        "i the thou thee thy thine him his o oh ah eh alas bah hallo halloa hullo hurrah chapter"
        " god jove heaven providence dieu gott dio dios deus"
    ),
    sentence_openers=parse_words(
        "and but or nor yet if then when while where why how what as at after before by for from"
        " in on to with even only now perhaps since though although unless until because did does"
        " had has was is could should would ask tell let so well yes no please come look listen"
        " poor dear"
    ),
    greetings=parse_words(
        "hey hi hello hiya howdy oi yo okay ok thanks sorry bye goodbye goodnight"
    ),
    honorific_suffixes=parse_words("san sama kun chan sensei senpai sempai dono ssi nim"),
    clock_abbreviations=parse_words("a.m p.m"),
    elision="(?:[a-zç]+|[DL]|Qu|QU)'",
    elided_particles=("d'",),
    clitic="s|d|ll|m|re|ve",
    patronymic="[oe]vit?[cs]h|itch|[oe]vna|i[cs]hna",
    female_patronymic_endings=("a",),
)

_FIRST_NAMES = FirstNames(
    faker_locales=("en", "fr_FR"),
    has_english_nicknames=True,
    # For translations from Russian.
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
    verbs=parse_words(
        "said says asked answered replied cried exclaimed continued added observed repeated"
        " whispered muttered murmured shouted inquired enquired rejoined resumed remarked"
        " interrupted"
    ),
    first_person=parse_words("I I'd I'm I've I'll my My myself"),
    conversational=parse_words("you You your me we We a"),
)

_ENTITY_CUES = EntityCues(
    determiners=parse_words("the a an my your his her our their thy"),
    articles=parse_words("the a an"),
    definite_articles=parse_words("the"),
    # "I am English". Translations keep "des" in the names of streets and institutions.
    noun_markers=parse_words("the a an am des"),
    subject_followers=parse_words(
        "had who whom himself herself thought felt knew saw heard looked smiled laughed went came"
        " took sat stood turned"
    ),
    possessive_endings=("'s",),
    plural_endings=("s", "es"),
    place_prepositions=parse_words("at in into near"),
    gaze_verb_stems=("look", "glanc", "star", "gaz", "smil", "laugh", "wink", "nod", "point"),
    estate_prepositions=parse_words("of"),
    estate_particles=parse_words("de"),
)

_CHARACTER_CUES = CharacterCues(
    male_pronouns=parse_words("he his himself"),
    female_pronouns=parse_words("she her herself"),
    object_pronouns=parse_words("him"),
    ambiguous_pronouns=parse_words("her"),
    object_followers=parse_words("and but that as to with in on at for from by a the so up again"),
    subject_preceders=parse_words("and but when as that while then if the my"),
    speaker_determiners=parse_words("the my le la"),
    endearments=parse_words("dear dearest oh cher chère"),
    noun_determiners=parse_words("his her their my your a"),
    # Translations from French keep these articles.
    wife_articles=parse_words("la"),
    family_articles=("les", "des", "aux"),
    epithet_articles=parse_words("the le la"),
    elided_article="l'",
    narrator_possessives=parse_words("my"),
    non_epithet_determiners=parse_words("my a an his her their our your thy mon ma"),
)

# "The Author's", "General"
_QUALIFIER = r"(?:(?:the|an?) )?(?:(?:[\w.]+ ){0,2}\w+(?:'s|s') |general |original |editorial )?"
_CONNECTIVES = "to|by|of|on|for|no"

_HEADINGS = Headings(
    unit=r"chapter|chap\b\.?|book|part|volume|vol\b\.?|letter|stave|canto|section",
    volume_unit="book|part|vol",
    chapter_word=r"chap(?<!\w....)(?:ter|\.)",
    chapter_line=r"CHAPTER|Chapter|CHAP\.|Chap\.",
    article="the ",
    first="one|first|1st",
    number=(
        "(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|second|third|fifth|ninth|"
        "twelfth|last|(?:thir|four|for|fif|six|seven|eigh|nine|twen)(?:teen|ty|tie))(?:th|h)?"
    ),
    prologue="prolog(?:ue)?|prelude|proem",
    epilogue="epilog(?:ue)?|conclusion",
    contents=(
        "(?:(?:table|list) of |detailed )?(?:contents|illustrations|plates)"
        r"(?:\W*$| (?:of|to) (?:the )?(?:vol|part|book|first|second))"
    ),
    cast=(
        "(?:addendum|dramatis person(?:ae|æ)|(?:the |an? )?(?:(?:list|cast|index) of (?:the )?)?"
        "(?:principal |main |chief )?(?:characters|persons|personages)"
        r"(?: (?:in|of) (?:the|this) \w+)?)\W*$"
    ),
    notes=rf"{_QUALIFIER}(?:foot-?notes?|end-?notes|notes)(?:\W*$| to )|note to chapter",
    preface=(
        r"(?:the )?(?:author|translator|editor|publisher)(?:'s|s') note\W*$|"
        + _QUALIFIER
        + build_section_heading(
            "preface|foreword|introduction|dedication|prefatory|advertisement|"
            "(?:prefatory|introductory|dedicatory|biographical) (?:note|notice|epistle|sketch)",
            _CONNECTIVES,
        )
    ),
    appendix=(
        r"(?:index|errata|bibliography|acknowledge?ments|about the author)\W*$|"
        + _QUALIFIER
        + build_section_heading(
            "appendix|appendices|glossary|afterword|postface|note on the text", _CONNECTIVES
        )
    ),
    # "The end." is a sentence of the story.
    ending=(
        r"printed (?:by|at|in) |(?!(?-i:The end\.))"
        + build_ending("(?:the )?end(?: of .{1,50})?|finis|fin")
    ),
    ambiguous="(?:(?:an?|the) )?(?:introduction|afterword|postface)",
    dedication="dedication",
    byline=parse_words("by"),
    minor_words=parse_words("a an and by for from in of or the to with"),
    header_minor_words=parse_words("at on de du des la le les"),
)

_PARATEXT = Paratext(
    book_terms=(
        "author|novel|romance|reader|edit(?:ion|or)|publi(?:sh|cation)|translat|volume|preface|"
        "critic|litera[rt]|fiction|narrative|writer|dedicat|reprint|manuscript|copyright|"
        "histor(?:ian|ical)|"
        r"(?:this|these|following|present) (?:\w+ )?(?:book|work|stor[yi]|tale|pages)"
    ),
    character_terms="characters|personages",
    cast_entry_particle="of|d[eu]|von",
    illustration_tag="picture|image",
    note_tag=r"note \d|(?:\d+\. )?see (?:note|appendix)|(?:translator|editor)'?s'? note",
    note_label=r"note\b(?! [a-z]{2})",
    narrator_label="Note",
    first_person=r"I(?: [a-z]|')|[Mm]y |me\b",
    editor_signature="Ed|Tr|Trans|Translator|Editor",
    scholarly_terms=(
        r"[Ss]ee|vol|pp?|i\.e|viz|[Aa]uthor|Ed|Tr|Trans|century|called|meaning|signif\w+|"
        "formerly|ancient"
    ),
    endnote_heading=r"(?:Note|NOTE),? (?:to Ch|(?:\d+|[IVXL]+|[A-Z])[.,—:])",
    generic_notes_word="notes",
    page_word="page|pg|p",
    page_reference=r"Page|P\.",
    page_total_word="of",
    counted_nouns=(
        "chap(?:ter)?|book|part|vol(?:ume)?|letter|section|canto|scene|act|entry|episode|note|no|"
        "day|night|week|(?:mon|tues|wednes|thurs|fri|satur|sun)day|jan(?:uary)?|feb(?:ruary)?|"
        "mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep|(?:sept|nov|dec)(?:ember)?|"
        "oct(?:ober)?"
    ),
    non_final_words=("Mr.", "Mrs.", " I"),
)

LANGUAGE = Language(
    code="en",
    common_words=parse_words(
        "the and of to that it was he she his her you with had for not at but they which have be"
    ),
    titles=_TITLES,
    names=_NAMES,
    first_names=_FIRST_NAMES,
    speech=_SPEECH,
    entity_cues=_ENTITY_CUES,
    character_cues=_CHARACTER_CUES,
    tagging=Tagging(supports_english_model=True),
    headings=_HEADINGS,
    paratext=_PARATEXT,
)
