"""The names of a report's figures. Planning imports this, so it uses only the standard library."""

from collections.abc import Sequence

# Two books always lie on a line, whatever their distance, so their map would show nothing.
MIN_MAP_NOVELS = 3

_RUN_FIGURES = {
    "comparison": "Methods side by side",
    "diagrams": "The paper's persistence diagrams",
}
_SCORE_FIGURES = {"pairs": "Accuracy by pair", "confusion": "Confusion matrix"}
_DISTANCE_FIGURES = {"map": "Map", "dendrogram": "Dendrogram", "distances": "Distance matrix"}
# The title of each figure type.
FIGURES = _RUN_FIGURES | _SCORE_FIGURES | _DISTANCE_FIGURES


def list_figure_names(methods: Sequence[str], *, casts: bool, scores: bool = True) -> list[str]:
    """List the file stems of a run's figures. Each has a .svg, a .png and a .tsv file.

    Parameters
    ----------
    methods : sequence of str
        The names of the methods.
    casts : bool
        Whether any method uses a cast.
    scores : bool
        Whether the methods are cross-validated.

    Returns
    -------
    list of str
        The figures of the whole run, then "<method>_<figure type>" for each method.
    """
    names = []
    if scores:
        names.append("comparison")
    if casts:
        names.append("diagrams")
    figure_types = _SCORE_FIGURES | _DISTANCE_FIGURES if scores else _DISTANCE_FIGURES
    for method in methods:
        names += [f"{method}_{figure_type}" for figure_type in figure_types]
    return names
