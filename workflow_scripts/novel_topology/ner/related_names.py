"""Find the rare candidates that may be aliases of the names that the survey accepted."""

from novel_topology.characters.aliases import is_patronymic, split_name
from novel_topology.characters.first_names import is_nickname, load_name_sexes
from novel_topology.ner.capitalization import CapitalizationModel
from novel_topology.ner.evidence import COMMON_WORD_THRESHOLD, compute_person_evidence
from novel_topology.ner.spelling import SpansByName
from novel_topology.text.document import Span, TokenizedDocument

# A related name is rarer than the name of this rank, so the cast of bare names is unaffected.
_PROTECTED_RANK = 10
_MAX_FULL_NAME_WORDS = 4
# A word that follows a title somewhere is a surname despite this many lower-case uses.
_MAX_LOWERCASE_COUNT_IF_TITLED = 50


def find_related_names(
    document: TokenizedDocument,
    capitalization: CapitalizationModel,
    candidates: SpansByName,
    accepted: SpansByName,
) -> SpansByName:
    """Return the full names that contain an `accepted` name, their parts, and nicknames.

    The tagger reads none of them.
    """
    matcher = _NameMatcher(document, capitalization, candidates, accepted)
    rare_names = _select_rare_names(document, candidates, accepted)
    full_names = {
        name
        for name, parts in rare_names.items()
        if len(parts) > 1 and matcher.is_full_name(parts, candidates[name])
    }
    full_name_parts = {part for name in full_names for part in rare_names[name]}
    related = {}
    for name, parts in rare_names.items():
        is_alias = len(parts) == 1 and (parts[0] in full_name_parts or matcher.matches(parts[0]))
        if not is_alias and name not in full_names:
            continue
        evidence = compute_person_evidence(document, capitalization, name, candidates)
        if evidence and (name in full_names or evidence.threshold < COMMON_WORD_THRESHOLD):
            related[name] = candidates[name]
    return related


def _select_rare_names(
    document: TokenizedDocument, candidates: SpansByName, accepted: SpansByName
) -> dict[str, tuple[str, ...]]:
    """Return the parts of each candidate that is rare enough."""
    language = document.language
    accepted_counts = [len(spans) for spans in accepted.values()]
    protected_count = min(accepted_counts[:_PROTECTED_RANK], default=0)
    min_accepted_count = min(accepted_counts, default=0)
    rare_names = {}
    for name, spans in candidates.items():
        if name in accepted or len(spans) >= protected_count:
            continue
        parts = split_name(name, language)
        # The tagger has rejected the candidates that are more frequent than its last choice.
        if len(spans) <= min_accepted_count or parts[0] in load_name_sexes(language):
            rare_names[name] = parts
    return rare_names


class _NameMatcher:
    """Compares a candidate's parts with those of the accepted names."""

    def __init__(
        self,
        document: TokenizedDocument,
        capitalization: CapitalizationModel,
        candidates: SpansByName,
        accepted: SpansByName,
    ) -> None:
        self._document = document
        self._capitalization = capitalization
        self._language = language = document.language
        self._accepted_parts = {part for name in accepted for part in split_name(name, language)}
        self._titled_parts = {
            split_name(name, language)[0]
            for name, spans in candidates.items()
            if " " not in name and self._has_title(spans)
        }
        self._match_cache = dict.fromkeys(self._accepted_parts, True)

    def matches(self, part: str) -> bool:
        """Return whether `part` is an accepted part, or either is the other's nickname."""
        if part not in self._match_cache:
            self._match_cache[part] = any(
                is_nickname(part, other, self._language) or is_nickname(other, part, self._language)
                for other in self._accepted_parts
            )
        return self._match_cache[part]

    def is_full_name(self, parts: tuple[str, ...], spans: list[Span]) -> bool:
        """Return whether these `parts` are one person's name that extends an accepted name."""
        first, last = parts[0], parts[-1]
        if len(parts) > _MAX_FULL_NAME_WORDS:
            return False
        if last not in self._accepted_parts and not self.matches(first):
            return False
        if any(map(self._is_common_word, parts[1:])):
            return False
        # Two names also meet by chance: "In June Kitty left", "he gave Margaret Oniton".
        unforced_count = sum(self._capitalization.is_unforced(span.start) for span in spans)
        if unforced_count > 1 or self._has_title(spans):
            return True
        first_names = load_name_sexes(self._language)
        if first not in self._accepted_parts and first not in first_names:
            return False
        is_accepted_surname = last in self._accepted_parts and last not in first_names
        is_surname = is_accepted_surname or last in self._titled_parts
        return len(spans) > 1 or is_surname or is_patronymic(last, self._language)

    def _is_common_word(self, part: str) -> bool:
        max_count = _MAX_LOWERCASE_COUNT_IF_TITLED if part in self._titled_parts else 0
        is_frequent = self._capitalization.get_lowercase_count(part) > max_count
        return is_frequent and part not in self._accepted_parts

    def _has_title(self, spans: list[Span]) -> bool:
        titles = self._language.titles.words
        return any(self._document.get_previous_word(span.start) in titles for span in spans)
