"""The figures of the report, drawn on Matplotlib Axes.

Every `plot_*` function takes `ax`, or creates a figure with pyplot, and returns the Axes. Tables
have the columns of the result files. An invalid argument raises ValueError, or TypeError if a table
is not a DataFrame.

`axes` and `validation` serve the plotting modules. `barcodes`, `cast_curves`, `edge_selection`,
`layout`, `styles` and `text_wrapping` compute what the report's inline SVG draws too.
"""

import lazy_loader

# Lazy, so that the report can use the layouts and styles without importing Matplotlib.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
