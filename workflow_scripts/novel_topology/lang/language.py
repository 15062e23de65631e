"""The fields of a `Language`. Every default is neutral: it matches no word of any language.

Words are in lower case unless a field says otherwise. A `Regex` is the source of a regular
expression, which its user compiles.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

type Words = frozenset[str]
type Regex = str
# The same identifiers serve every language. "mrs" is any title of a married woman.
type Rank = Literal[
    "mr", "mrs", "miss", "sir", "lord", "lady", "captain", "major", "colonel", "general", "admiral"
]

NO_MATCH = "(?!)"


def parse_words(words: str) -> Words:
    """Return the set of the space-separated `words`."""
    return frozenset(words.split())


def build_section_heading(names: Regex, connectives: Regex = NO_MATCH) -> Regex:
    """Match one of `names`, alone or before a subtitle, a number or one of the `connectives`."""
    return rf"(?:{names})(?:\W*$|[.:,]? ?[—(:]|\.? (?:{connectives}|[a-z]|[ivx]+|\d+)\b)"


def build_ending(words: Regex) -> Regex:
    """Match a line such as "* THE END *", but not the same `words` in speech."""
    return rf"\W*(?:{words})[^\w\"'?,;]*$"


@dataclass(frozen=True)
class Titles:
    """The titles that precede a name, including the foreign ones that books in the language use."""

    male: Words = frozenset()
    female: Words = frozenset()
    neutral: Words = frozenset()
    adjectives: Words = frozenset()
    """Stripped from a name like titles, but no part of an alias: "old"."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """For a title, its space-separated variants, which share its sex and rank."""
    ranks: Mapping[Rank, str] = field(default_factory=dict)
    """For a rank, its space-separated titles. Different ranks imply different people."""
    abbreviated: Words = frozenset()
    """A period after one of these does not end a sentence."""
    printed: Mapping[str, str] = field(default_factory=dict)
    """Exceptions to printing a title with a capital, and with a period if it is abbreviated."""
    capitalized_only: Words = frozenset()
    """Not titles when written in lower case: "m" for metres."""
    surnames: Words = frozenset()
    """Also surnames: "King John" is John, but "Mr. King" is King."""
    honorifics: Words = frozenset()
    """Followed by a name, never by a second title."""
    courtesy: Words = frozenset()
    """After these, a particle belongs to the surname and names no estate: "M. de Guise"."""
    plain_male: Words = frozenset()
    """The titles that any man may bear: "mr"."""
    before_first_names: Words = frozenset()
    """Followed by a first name and not a surname: "sir", "aunt"."""
    kinship: Words = frozenset()
    peerage: Words = frozenset()
    """May take a territorial designation: "Earl of Leicester"."""
    generic: Words = frozenset()
    """In lower case, these describe anyone and are no epithets: "the lady"."""
    vocative: Words = frozenset()
    """Without a name or an article, these address anyone and are no epithets: "Sir"."""

    @cached_property
    def canonical_spellings(self) -> dict[str, str]:
        """For each variant in `spellings`, its title."""
        return {word: title for title, words in self.spellings.items() for word in words.split()}

    @cached_property
    def rank_by_title(self) -> dict[str, str]:
        """The inverse of `ranks`."""
        return {title: rank for rank, titles in self.ranks.items() for title in titles.split()}

    @cached_property
    def words(self) -> Words:
        """Every title, in every spelling, and the adjectives."""
        return self.male.union(self.female, self.neutral, self.adjectives, self.canonical_spellings)


@dataclass(frozen=True)
class Names:
    """Which words belong to a name."""

    particles: Words = frozenset()
    """Parts of a name that are written in lower case, and are often omitted."""
    any_case_particles: Words = frozenset()
    """The `particles` that remain particles with a capital: "De", but not "Della"."""
    saint_abbreviations: Words = frozenset()
    """Parts of a name, although a period follows."""
    saint_prefix: Regex = NO_MATCH
    """The spellings of "Saint" that are equivalent when names are compared."""
    saint_normal_form: str = ""
    """Replaces `saint_prefix` and its space when names are compared."""
    stop_words: Words = frozenset()
    """Capitalized, but never a character."""
    sentence_openers: Words = frozenset()
    """A short story may never show these in lower case: "Then Duncan left"."""
    greetings: Words = frozenset()
    """Need no comma before a name: "Hey Oliver"."""
    honorific_suffixes: Words = frozenset()
    """Titles that follow a name and a hyphen: "Tanaka-san"."""
    non_initials: Words = frozenset("I")
    """As written, the capital letters that are words or numerals."""
    clock_abbreviations: Words = frozenset()
    """Two letters around a period, of which the second is no title: "a.m"."""
    elision: Regex = NO_MATCH
    """A word that is elided before a capital, with its apostrophe. Case-sensitive."""
    elided_particles: tuple[str, ...] = ()
    """The elided words that are part of a name: "d'"."""
    clitic: Regex = NO_MATCH
    """What follows the apostrophe in a possessive or a contracted verb."""
    patronymic: Regex = NO_MATCH
    """The end of a patronymic, without accents."""
    female_patronymic_endings: tuple[str, ...] = ()


@dataclass(frozen=True)
class FirstNames:
    """The sources of first names and of their familiar forms."""

    faker_locales: tuple[str, ...] = ()
    """The locales of Faker whose first names give a person's sex."""
    has_english_nicknames: bool = False
    """Whether the package `nicknames` applies."""
    diminutives: str = ""
    """Comma-separated entries, each a first name and then its diminutives."""
    transliterations: Mapping[str, str] = field(default_factory=dict)
    """The letters that translators interchange in `diminutives`, and their normal form."""
    pet_suffixes: tuple[str, ...] = ()
    """Added to a whole name: "Tibby"."""
    clipped_suffix: Regex = NO_MATCH
    """Added to the start of a name: "Charley"."""


@dataclass(frozen=True)
class Speech:
    """Direct speech. The marks are those that remain after typography is normalized."""

    verbs: Words = frozenset()
    first_person: Words = frozenset()
    """As written, the words by which a narrator refers to themself."""
    conversational: Words = frozenset()
    """As written, further words that are typical of dialogue."""
    quotation_marks: str = "\"'"
    paragraph_opening: Regex = r"""["'—「『-]|,,|<<|>>"""
    """In the punctuation that starts a paragraph, a mark that opens speech."""
    sentence_opening: Regex = r""" ["'] ?$|[—「『]$"""
    """The same between two sentences of a paragraph."""
    dash_turn: Regex = r"(?: —|[.!?:] -) ?$"
    """Cleaned text has a space before a dash only where the dash opens a paragraph."""


@dataclass(frozen=True)
class Syntax:
    """Cues to a name's grammatical role, for a language in which the tagger is unreliable."""

    possessives: Words
    governors: Words
    """Articles and prepositions that precede places and things."""
    subject_preceders: Words
    """Conjunctions that open a clause."""
    verb: Regex
    """A word that follows a subject."""


@dataclass(frozen=True)
class EntityCues:
    """Neighbouring words that show whether a candidate is a person, a place or a noun."""

    determiners: Words = frozenset()
    """Never before a person's name."""
    articles: Words = frozenset()
    """The `determiners` that may start an entity in BookNLP's output."""
    definite_articles: Words = frozenset()
    """The `articles` that precede an office or a family: "the Lord Mayor", "the Bennets"."""
    noun_markers: Words = frozenset()
    """A capitalized word that often follows these is not among a book's frequent names."""
    subject_followers: Words = frozenset()
    """Verbs and pronouns that follow a person's name."""
    possessive_endings: tuple[str, ...] = ()
    plural_endings: tuple[str, ...] = ()
    place_prepositions: Words = frozenset()
    gaze_verb_stems: tuple[str, ...] = ()
    """After these, a place preposition leads to a person as often as to a place: "looked at"."""
    estate_prepositions: Words = frozenset()
    estate_particles: Words = frozenset()
    """The particles that may precede an estate's name."""
    syntax: Syntax | None = None


@dataclass(frozen=True)
class CharacterCues:
    """Neighbouring words that show a character's sex, who is addressed, and epithets."""

    male_pronouns: Words = frozenset()
    female_pronouns: Words = frozenset()
    object_pronouns: Words = frozenset()
    """These refer to someone other than the subject."""
    ambiguous_pronouns: Words = frozenset()
    """Objects before punctuation or one of `object_followers`, and else possessives: "her"."""
    object_followers: Words = frozenset()
    impersonal_followers: Words = frozenset()
    """A pronoun before one of these refers to no one: "il faut"."""
    subject_preceders: Words = frozenset()
    speaker_determiners: Words = frozenset()
    """May stand between a speech verb and the speaker."""
    endearments: Words = frozenset()
    noun_determiners: Words = frozenset()
    """After these, a lower-case title is a common noun: "her father Ann was devoted to"."""
    wife_articles: Words = frozenset()
    """In "la Levaque", the article denotes Levaque's wife."""
    family_articles: tuple[str, ...] = ()
    """In "les Levaque", the article denotes the household. All are printed as the first."""
    epithet_articles: Words = frozenset()
    elided_article: str = ""
    narrator_possessives: Words = frozenset()
    """These make an epithet of a kinship term: "my aunt"."""
    non_epithet_determiners: Words = frozenset()
    """After these, a title is no epithet: "a General"."""


@dataclass(frozen=True)
class Tagging:
    """The choice and the tuning of the NER model."""

    suggested_model: str = ""
    supports_english_model: bool = False
    """True if the language capitalizes only names, and does not inflect them."""
    context_width: int = 5
    """The number of words that the survey reads on each side of a name."""
    threshold_scale: float = 1.0
    """The factor for the vote that a candidate needs if the book clearly treats it as a person."""


@dataclass(frozen=True)
class Headings:
    """The vocabulary of headings. Patterns ignore case unless a field says otherwise."""

    unit: Regex = NO_MATCH
    """Any numbered division: "chapter", "book"."""
    volume_unit: Regex = NO_MATCH
    """The start of a unit that contains chapters."""
    chapter_word: Regex = NO_MATCH
    """In lower-case text, the word whose repetition marks a table of contents."""
    chapter_line: Regex = NO_MATCH
    """The start of a line that heads a chapter. Case-sensitive."""
    article: Regex = NO_MATCH
    """With its space, what may precede a number, a prologue or an epilogue."""
    first: Regex = NO_MATCH
    """The words for 1 and 1st."""
    number: Regex = NO_MATCH
    """The later numbers that can be a heading alone."""
    ordinal: Regex = NO_MATCH
    """The later numbers that need a unit."""
    prologue: Regex = NO_MATCH
    epilogue: Regex = NO_MATCH
    # Each of the next six is matched at the start of a heading.
    contents: Regex = NO_MATCH
    cast: Regex = NO_MATCH
    notes: Regex = NO_MATCH
    preface: Regex = NO_MATCH
    appendix: Regex = NO_MATCH
    ending: Regex = NO_MATCH
    ambiguous: Regex = NO_MATCH
    """The prefaces and appendices whose headings a narrator may also use within the story."""
    dedication: Regex = NO_MATCH
    byline: Words = frozenset()
    """On a title page, the line before the author's name."""
    minor_words: Words = frozenset()
    """The words that stay in lower case in a title."""
    header_minor_words: Words = frozenset()
    """Further such words, in page headers only."""


@dataclass(frozen=True)
class Paratext:
    """The vocabulary of notes, prefaces and page headers. Case is as in `Headings`."""

    book_terms: Regex = NO_MATCH
    """The start of a word or phrase that is typical of a preface or a blurb."""
    character_terms: Regex = NO_MATCH
    """A word in the sentence that introduces a list of characters."""
    cast_entry_particle: Regex = NO_MATCH
    """A lower-case word within a name in that list. Case-sensitive."""
    transcriber_note: Regex = NO_MATCH
    illustration_tag: Regex = NO_MATCH
    """After an opening bracket, a word for a picture."""
    note_tag: Regex = NO_MATCH
    """After an opening bracket, the start of what is certainly an editor's note."""
    note_label: Regex = NO_MATCH
    """After an opening bracket, a label that a narrator may also use."""
    narrator_label: Regex = NO_MATCH
    """Before a colon in brackets, a label that is no glossed term. Case-sensitive."""
    first_person: Regex = NO_MATCH
    """The start of a word that marks a bracketed remark as the narrator's. Case-sensitive."""
    editor_signature: Regex = NO_MATCH
    """Case-sensitive."""
    scholarly_terms: Regex = NO_MATCH
    """Words that are typical of an editor's remark. Case-sensitive."""
    endnote_heading: Regex = NO_MATCH
    """The start of one endnote. Case-sensitive."""
    generic_notes_word: Regex = NO_MATCH
    """A heading with this word may also head a character's notes."""
    page_word: Regex = NO_MATCH
    """Before a page number in a page header."""
    page_reference: Regex = NO_MATCH
    """Before a page number at the start of an endnote. Case-sensitive."""
    page_total_word: Regex = NO_MATCH
    """The word in "7 of 90". Case-sensitive."""
    counted_nouns: Regex = NO_MATCH
    """In lower case, the words beside which a number is no page number: units, days, months."""
    non_final_words: tuple[str, ...] = ()
    """As written, what cannot end a sentence despite its capital or its period."""


# Instances compare by identity, so that they are cheap keys for caches of compiled patterns.
@dataclass(frozen=True, eq=False)
class Language:
    """All the data of one language. Get an instance from `get_language`.

    Attributes
    ----------
    code : str
        The ISO 639-1 code, or "" if the language is unknown.
    common_words : frozenset of str
        For fast detection, words that make up about a quarter of a text in this language, and
        little of any other. Without them, detection uses langdetect.
    fold_case : callable
        Converts a word to the form in which it is counted and looked up.
    titles, names, first_names, speech, entity_cues, character_cues, tagging, headings, paratext
        See the class of each.
    """

    code: str
    common_words: Words = frozenset()
    fold_case: Callable[[str], str] = str.lower
    titles: Titles = Titles()
    names: Names = Names()
    first_names: FirstNames = FirstNames()
    speech: Speech = Speech()
    entity_cues: EntityCues = EntityCues()
    character_cues: CharacterCues = CharacterCues()
    tagging: Tagging = Tagging()
    headings: Headings = Headings()
    paratext: Paratext = Paratext()

    @cached_property
    def abbreviations(self) -> Words:
        """The words after which a period does not end a sentence."""
        return self.titles.abbreviated | self.names.saint_abbreviations

    def is_title(self, word: str) -> bool:
        """Return whether `word`, in any case, is a title."""
        return self.fold_case(word) in self.titles.words

    def is_particle(self, word: str) -> bool:
        """Return whether `word`, in the case in which it is written, is a particle."""
        return word in self.names.particles or self.fold_case(word) in self.names.any_case_particles

    def strip_titles(self, words: list[str]) -> list[str]:
        """Return a name's `words` without the leading titles, or [] if all are titles.

        "Mr. King" keeps "King", since a name must follow "Mr.".
        """
        titles = self.titles
        previous = ""
        for index, word in enumerate(words):
            folded = self.fold_case(word.rstrip("."))
            is_last = index == len(words) - 1
            if is_last and folded in titles.surnames and previous in titles.honorifics:
                return [word]
            if folded and folded not in titles.words:
                return words[index:]
            previous = folded or previous
        return []

    def strip_clitic(self, word: str) -> str:
        """Remove a possessive or a contracted verb: "Emma's" gives "Emma"."""
        return self._clitic.sub("", word) if "'" in word else word

    def strip_affixes(self, word: str) -> str:
        """Remove a clitic and an elided word: "qu'Étienne" gives "Étienne"."""
        if "'" not in word:
            return word
        word = self.strip_clitic(word)
        elision = self._elision.match(word)
        return word[elision.end() :] if elision else word

    def fold_stem(self, word: str) -> str:
        """Return `word` case-folded and without its affixes, as names are compared."""
        return self.fold_case(self.strip_affixes(word))

    def find_elided_article(self, word: str) -> str:
        """Return the elided article with which `word` starts, in lower case, or ""."""
        article = self.character_cues.elided_article
        return article if word.startswith((article, article.capitalize())) else ""

    @cached_property
    def _clitic(self) -> re.Pattern[str]:
        return re.compile(rf"'(?:{self.names.clitic})$", re.IGNORECASE)

    @cached_property
    def _elision(self) -> re.Pattern[str]:
        return re.compile(rf"(?:{self.names.elision})(?=[^\Wa-zß-ÿ\d])")
