"""Rule `write_networks`: one GEXF file for each novel."""

from pathlib import Path

from novel_topology.io.tables import read_json


def main(*, networks: Path, directory: Path) -> None:
    for novel_id, gexf in read_json(networks).items():
        (directory / f"{novel_id}.gexf").write_bytes(gexf.encode())
