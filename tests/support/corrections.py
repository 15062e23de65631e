"""A small mention table with aliases, a shared surname, an epithet and a rare name."""

from novel_topology.characters.mentions import Mention
from novel_topology.corpus.corrections import read_corrections
from novel_topology.corpus.novel import Novel

# The count of each name, character and form.
_COUNTS = {
    ("Ada", "Ada Finch", "Ada"): 9,
    ("Finch", "Ada Finch", "Miss Finch"): 4,
    ("Finch", "Mr. Finch", "Mr. Finch"): 8,
    ("Addie", "Addie", "Addie"): 5,
    ("Leeds", "Leeds", "Leeds"): 6,
    ("Vicar", "the Vicar", "the Vicar"): 7,
    ("Eureka", "Eureka", "Eureka"): 2,
}
_ROWS = [row for row, count in _COUNTS.items() for _ in range(count)]
SAMPLE_MENTIONS = [
    Mention(position, name, character, form, epithet=name == "Vicar")
    for position, (name, character, form) in enumerate(_ROWS)
]


def parse_corrections(directory, *rows):
    """Parse CSV rows with the columns of a corrections table, except `novel`."""
    header = "novel,name,merge_into,split_into,from_position,to_position"
    table = directory / "corrections.csv"
    table.write_text("\n".join([header, *(f"sample,{row}" for row in rows)]))
    return read_corrections(table, [Novel("", "", "", id="sample")])["sample"]
