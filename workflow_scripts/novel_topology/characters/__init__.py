"""Resolve a book's names to characters, and store and rank their mentions.

`resolution` is the entry point. It groups mentions into `aliases`, adds `epithets`, annotates both
(`name_parts`, `sex`), and passes them to `clustering`. That assigns each alias to one of the
`clusters` (`coreference`), each ambiguous mention to its referent (`disambiguation`), and then
combines clusters (`merging`). The evidence comes from `context`, `positions`, `addressees`,
`titles` and `first_names`, and all vocabulary from the book's `Language`.

`mentions` defines the mention table, `pretagged` and `booknlp` import a user's tags, `corrections`
applies a user's edits, and `cast` ranks the characters.
"""
