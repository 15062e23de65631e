"""Test whether the numbers of candidates advance like page numbers."""

from itertools import pairwise

from novel_topology.preprocessing.cleaning.page_headers.candidates import Candidate

# In characters.
MIN_PAGE_LENGTH = 150
MAX_PAGE_LENGTH = 6_000

# The largest difference between two successive page numbers that the text retains.
_MAX_PAGE_STEP = 6
_MIN_STEP_PROPORTION = 0.6
# Page numbers restart only in a new volume.
_MAX_RESTART_PROPORTION = 0.1


def is_page_step(first: Candidate, second: Candidate) -> bool:
    """Return whether the distance between two candidates fits the difference of their numbers."""
    page_step = second.page - first.page
    if not 0 < abs(page_step) <= _MAX_PAGE_STEP:
        return False
    return MIN_PAGE_LENGTH <= (second.start - first.start) / page_step <= MAX_PAGE_LENGTH


def is_page_sequence(candidates: list[Candidate]) -> bool:
    """Return whether most successive `candidates` are page steps, and few restart the count."""
    pairs = list(pairwise(candidates))
    step_count = sum(is_page_step(first, second) for first, second in pairs)
    restart_count = sum(second.page <= first.page for first, second in pairs)
    has_enough_steps = step_count > _MIN_STEP_PROPORTION * (len(candidates) - 1)
    return has_enough_steps and restart_count <= _MAX_RESTART_PROPORTION * len(candidates)
