"""Evidence from the text around mentions: narration or speech, shared clauses, and pronouns."""

import numpy as np
from numpy.typing import NDArray

from novel_topology.characters.positions import SCENE_WINDOW, Positions, find_neighbors
from novel_topology.characters.titles import FEMALE, MALE, UNKNOWN_SEX
from novel_topology.text.document import TokenizedDocument
from novel_topology.text.speech import find_spoken_words

# Two mentions in one sentence are in one clause if they are at most this many words apart.
_CLAUSE_WINDOW = 15
# Within a common scene, the names of two characters are in one clause about 1 time in 10, and two
# names of one character about 1 time in 80. These log odds per mention follow from those rates.
_SAME_SCENE_LOG_ODDS = 0.09
_SAME_CLAUSE_LOG_ODDS = -2.1
# Speech counts less, as it often has two names of one character: "Call me Harry, not Lord Henry".
_SPEECH_WEIGHT = 0.4
# The number of words after a subject that are searched for its pronoun.
_PRONOUN_WINDOW = 12


class MentionContext:
    """A document with its sentence boundaries and its direct speech.

    Attributes
    ----------
    document : TokenizedDocument
    spoken : ndarray of bool, shape (word_count,)
        Whether each word is in direct speech.
    """

    def __init__(self, document: TokenizedDocument) -> None:
        self.document = document
        self.spoken = find_spoken_words(document)
        self._sentence_starts = np.array(document.sentence_starts)
        self._is_speaker = _find_speakers(document)
        # A speech tag such as "dit Maheu" is narration, even inside a turn that a dash opens.
        self._is_narrated = ~self.spoken | self._is_speaker

    def select_narrated(self, positions: Positions) -> Positions:
        """Return the `positions` that are in narration."""
        return np.compress(self._is_narrated[positions], positions)

    def compute_narration_rate(self, positions: Positions) -> float:
        """Return the proportion of `positions` that are in narration, or 0 if there are none."""
        return len(self.select_narrated(positions)) / max(1, len(positions))

    def compute_coreference_log_odds(self, first: Positions, second: Positions) -> float:
        """Return the log odds that two sets of mentions denote one character and not two.

        Each common scene raises the odds, and each common clause lowers them.
        """
        narrated_log_odds = self._sum_log_odds(
            self.select_narrated(first), self.select_narrated(second)
        )
        total_log_odds = self._sum_log_odds(first, second)
        return narrated_log_odds + _SPEECH_WEIGHT * (total_log_odds - narrated_log_odds)

    def is_vocative(self, start: int, stop: int) -> bool:
        """Return whether the words from `start` to `stop` address someone: "No, Miss Bennet"."""
        document = self.document
        if not self.spoken[start] or document.gaps[stop] == " ":
            return False
        endearments = document.language.character_cues.endearments
        return document.gaps[start] != " " or document.get_previous_word(start) in endearments

    def find_pronoun_sex(self, start: int, stop: int) -> int:
        """Return the sex of the first pronoun after the name from `start` to `stop`.

        This is `UNKNOWN_SEX` unless the name is a subject in narration, and nothing suggests that
        the pronoun refers to another character.
        """
        if not self._is_narrated[start] or not self._is_subject(start, stop):
            return UNKNOWN_SEX
        document = self.document
        cues = document.language.character_cues
        for position, word in enumerate(document.words[stop : stop + _PRONOUN_WINDOW], stop):
            next_word = document.get_next_word(position)
            ends_phrase = not next_word or next_word in cues.object_followers
            if word in cues.object_pronouns or (word in cues.ambiguous_pronouns and ends_phrase):
                break
            if self.spoken[position] != self.spoken[start] or word[0].isupper():
                break
            if next_word in cues.impersonal_followers:
                continue
            if word in cues.male_pronouns:
                return MALE
            if word in cues.female_pronouns:
                return FEMALE
        return UNKNOWN_SEX

    def _is_subject(self, start: int, stop: int) -> bool:
        if self._is_speaker[start]:
            return True
        document = self.document
        # A neighbouring word is empty if punctuation intervenes.
        previous_word = document.get_previous_word(start)
        subject_preceders = document.language.character_cues.subject_preceders
        opens_clause = not previous_word or previous_word in subject_preceders
        return opens_clause and bool(document.get_next_word(stop - 1))

    def _sum_log_odds(self, first: Positions, second: Positions) -> float:
        """Sum the evidence of each mention in the shorter array."""
        shorter, longer = sorted((first, second), key=len)
        neighbors = find_neighbors(shorter, longer)
        distances = abs(shorter - neighbors)
        sentences = np.searchsorted(self._sentence_starts, shorter, "right")
        neighbor_sentences = np.searchsorted(self._sentence_starts, neighbors, "right")
        in_same_scene = distances <= SCENE_WINDOW
        in_same_clause = (distances <= _CLAUSE_WINDOW) & (sentences == neighbor_sentences)
        # Narration may name the addressee of the adjacent speech, so a pair of one narrated and one
        # spoken mention counts only if it includes the speaker, who is never the addressee.
        in_same_voice = self._is_narrated[shorter] == self._is_narrated[neighbors]
        in_same_clause &= in_same_voice | self._is_speaker[shorter] | self._is_speaker[neighbors]
        scene_count = in_same_scene.any(axis=0).sum()
        clause_count = in_same_clause.any(axis=0).sum()
        return float(_SAME_SCENE_LOG_ODDS * scene_count + _SAME_CLAUSE_LOG_ODDS * clause_count)


def _find_speakers(document: TokenizedDocument) -> NDArray[np.bool_]:
    """Return for each word whether it is the X of "said X", "said Mr. X" or "X said"."""
    language = document.language
    word_count = len(document.words)
    # The extra element is for a text that ends with a speech verb and a title.
    is_speaker = np.zeros(word_count + 1, dtype=bool)
    modifiers = language.titles.words | language.character_cues.speaker_determiners
    verb_positions = document.encoded_words.find_indices(language.speech.verbs.__contains__)
    for position in verb_positions.tolist():
        if next_word := language.fold_case(document.get_next_word(position)):
            is_speaker[position + (2 if next_word in modifiers else 1)] = True
        if document.get_previous_word(position):
            is_speaker[position - 1] = True
    return is_speaker[:word_count]
