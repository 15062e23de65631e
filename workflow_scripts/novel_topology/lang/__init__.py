"""Each language's data, and language detection.

`language` defines the fields of a `Language`, each `<code>` module fills them in for one
language, and `registry` resolves a code. `xx` serves unknown and unregistered languages.
`detection` identifies the language of a text. At module level, only the standard library is
imported, since planning uses this package.
`etext_markers` has the formulas that e-text producers insert into books of every language.
"""
