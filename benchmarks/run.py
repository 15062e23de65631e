"""Run the named benchmarks, or else the quick ones. docs/performance.md has the results.

Usage: python benchmarks/run.py [PART ...]
"""

import os
import sys
from pkgutil import resolve_name

from timing import ROOT, SINGLE_THREAD_VARIABLES

QUICK_PARTS = {
    "ner": "ner_speed:benchmark_book_lengths",
    "ner_job": "ner_speed:benchmark_typical_book",
    "warm": "warm_casts:main",
    "mathematics": "mathematics:main",
    "delta": "delta:main",
    "verdict_speed": "verdict_speed:compare_with_faststylometry",
}
PARTS = QUICK_PARTS | {
    "release": "overhead:compare_with_release",
    "overhead": "overhead:compare_with_trivial_workflow",
    "cores": "overhead:compare_core_counts",
    "scale": "scale:benchmark_texts",
    "scale_names": "scale:benchmark_mention_tables",
    "scale_verdicts": "scale:benchmark_verdicts",
    "verdict_scale": "verdict_speed:benchmark_candidate_counts",
    "characters": "characters:main",
    "networks": "networks:main",
    "profiles": "shuffled_profiles:main",
    "cadence": "cadence:main",
    "verdicts": "verdicts:main",
}


def main(parts: list[str]) -> None:
    for part in parts:
        if part not in PARTS:
            sys.exit(f"Unknown part {part!r}. Choose from: {' '.join(PARTS)}")
    if "NOVEL_TOPOLOGY_DATA" not in os.environ:
        sys.exit(
            "NOVEL_TOPOLOGY_DATA is not set. Set it to the data directory (docs/performance.md)."
        )
    # NumPy reads these when it is imported.
    os.environ.update(SINGLE_THREAD_VARIABLES)
    sys.path += [str(ROOT / "workflow_scripts"), str(ROOT / "tests")]
    for part in parts or QUICK_PARTS:
        resolve_name(PARTS[part])()


if __name__ == "__main__":
    main(sys.argv[1:])
