"""Rule `character_distances`: Eq. 1 to 3 for one novel."""

from pathlib import Path

from novel_topology.characters.cast import make_cast
from novel_topology.characters.corrections import Correction
from novel_topology.characters.mentions import read_mentions
from novel_topology.corpus.metadata import read_book_metadata
from novel_topology.topology.character_distances import (
    compute_cast_distances,
    write_character_distances,
)
from novel_topology.topology.params import CharacterDistanceParams


def main(
    *,
    mentions: Path,
    metadata: Path,
    corrections: list[Correction],
    params: CharacterDistanceParams,
    distances: Path,
) -> None:
    length = read_book_metadata(metadata).tokens
    cast = make_cast(read_mentions(mentions), length, corrections, **vars(params.cast))
    matrices = compute_cast_distances(
        cast, epsilon=params.epsilon, order=params.order, errors=params.errors
    )
    write_character_distances(distances, cast.names, matrices)
