"""Find the sections around the story: title pages, contents, prefaces, endnotes and appendices.

`front_matter` covers those before the story, and `back_matter` those after a chapter or a volume.
Both use `sections` to find where a section ends, and `commentary` to distinguish it from story.

A section is removed only if both its ends are found and its size is plausible for its category.
An ambiguous passage is kept.
"""
