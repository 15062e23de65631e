"""The co-occurrence network of a novel's characters.

`edges` computes the weighted edges, and `persistence` their connected components and cycles.
`graphs` has the public functions, and `export` writes GEXF.
"""
