"""Estimate the family-wise false positive rate of profiles, by shuffling the author labels."""

import numpy as np

import novel_topology as nt
from novel_topology.profiles.measures import measure_books
from novel_topology.profiles.traits import find_profiles

SHUFFLE_COUNT = 400
SEED = 2018


def main():
    measures = measure_books(nt.read_corpus("novelists")["book"])
    rng = np.random.default_rng(SEED)
    false_positive_count = 0
    for _ in range(SHUFFLE_COUNT):
        profiles = find_profiles(measures.assign(author=rng.permutation(measures["author"])))
        if any(profile.traits["distinct"].any() for profile in profiles.values()):
            false_positive_count += 1
    print(
        f"With the authors shuffled, {false_positive_count} of {SHUFFLE_COUNT} studies claim any "
        "trait."
    )
