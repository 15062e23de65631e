"""The HTML report of a run, its figure files, and the summary for the terminal.

- `loading` reads a run's tables into the classes of `results`.
- `answer`, `findings`, `caveats` and `verdict_lines` write the sentences.
- `contents` names the figures, `drawings` draws each on a `canvas`, and `figures` and
  `experiment_figures` write their files.
- `casts` builds each novel's entry from `cast_entry`, `cast_tables` and `captions`.
- `verdicts` and `profiles` render their sections, and `page` assembles the whole with `neighbors`
  and `provenance`.
- `rendering` configures Jinja. `embedding` inlines a figure, and `attachments` a data file.
"""
