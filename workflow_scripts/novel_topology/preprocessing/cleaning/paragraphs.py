"""Undo line wrapping, whatever the layout of the file."""

import re
from itertools import pairwise

_BLANK_LINE = re.compile(r"\n\s*\n")
_SENTENCE_ENDS = (".", "!", "?", '"', "'", ":", "]", ")", "*", "。")
# In characters.
_MAX_PARAGRAPH_LENGTH = 4_000
_MAX_WRAP_WIDTH = 200
# The wrap width is estimated as this percentile of the line lengths.
_WRAP_WIDTH_PERCENTILE = 90
# If a larger proportion of the lines end a sentence, then each line is a paragraph.
_MAX_SENTENCE_END_PROPORTION = 0.7


def unwrap_paragraphs(text: str) -> str:
    """Return `text` with one paragraph per line and single spaces between words."""
    blocks = [block for block in _BLANK_LINE.split(text) if block.strip()]
    if _is_double_spaced(blocks):
        blocks = _split_blocks(["\n".join(blocks)])
    elif _lacks_blank_lines(blocks):
        blocks = _split_blocks(blocks)
    paragraphs = [" ".join(block.split()) for block in blocks]
    return "\n".join(filter(None, paragraphs))


def _is_double_spaced(blocks: list[str]) -> bool:
    """Return whether most blocks are single lines that continue the previous sentence."""
    continuation_count = sum("\n" not in block and block.lstrip()[0].islower() for block in blocks)
    return continuation_count > len(blocks) / 2


def _lacks_blank_lines(blocks: list[str]) -> bool:
    """Return whether most of the text is in blocks that are too long or few to be paragraphs."""
    total_length = sum(map(len, blocks))
    max_length = min(_MAX_PARAGRAPH_LENGTH, total_length // 2)
    oversized_length = sum(len(block) for block in blocks if len(block) > max_length)
    return oversized_length > total_length / 2


def _split_blocks(blocks: list[str]) -> list[str]:
    """Split `blocks` into paragraphs by the lengths and the endings of their lines."""
    lines_by_block = [_split_lines(block) for block in blocks]
    all_lines = [line for lines in lines_by_block for line in lines]
    line_lengths = sorted(map(len, all_lines))
    wrap_width = line_lengths[len(all_lines) * _WRAP_WIDTH_PERCENTILE // 100]
    if wrap_width > _MAX_WRAP_WIDTH:
        return all_lines
    sentence_end_count = sum(line.endswith(_SENTENCE_ENDS) for line in all_lines)
    if sentence_end_count > _MAX_SENTENCE_END_PROPORTION * len(all_lines):
        return all_lines

    segments = []
    for lines in lines_by_block:
        for line, next_line in pairwise(lines):
            separator = "\n" if _ends_paragraph(line, next_line, wrap_width) else " "
            segments += [line, separator]
        segments += [lines[-1], "\n"]
    return "".join(segments).split("\n")


def _split_lines(block: str) -> list[str]:
    return [line.rstrip() for line in block.split("\n") if line.strip()]


def _ends_paragraph(line: str, next_line: str, wrap_width: int) -> bool:
    """Prefer a false break, since a missed one could join story to a note that is then removed."""
    next_word = next_line.split(maxsplit=1)[0]
    unused_width = wrap_width - len(line) - len(next_word)
    is_heading = line.isupper() and not next_line.isupper()
    return line.endswith(_SENTENCE_ENDS) or is_heading or unused_width > wrap_width // 4
