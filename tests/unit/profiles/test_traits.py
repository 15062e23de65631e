from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from novel_topology.profiles.measures import MEASURES
from novel_topology.profiles.traits import find_profiles
from support.profiles import measure_novelists


def make_random_measures(authors, **columns):
    """Return measures that are independent of the authors."""
    values = np.random.default_rng(0).uniform(10, 20, (len(authors), len(MEASURES)))
    book_columns = {"author": authors, "title": "", "work": "", "language": "en"} | columns
    return pd.DataFrame(values, columns=list(MEASURES)).assign(**book_columns)


def get_distinct_traits(profiles):
    """Return the pairs of a profile's name and a distinct measure."""
    return {
        (name, measure)
        for name, profile in profiles.items()
        for measure in profile.traits.index[profile.traits["distinct"]]
    }


def test_find_profiles_of_novelists_contrasts_name_repetition_of_austen_and_dickens():
    profiles = find_profiles(measure_novelists())
    template = "The next name repeats the last {} of the time. That figure is usually {}"
    assert template.format("17 to 24%", "lower") in str(profiles["Jane Austen"])
    assert template.format("33 to 95%", "higher") in str(profiles["Charles Dickens"])
    assert profiles["Jane Austen"].traits.loc["repeats", "alike"] == ["Émile Zola"]


def test_find_profiles_with_permuted_authors_rarely_finds_a_trait():
    measures = measure_novelists()
    rng = np.random.default_rng(0)
    false_positive_count = 0
    for _ in range(30):
        permuted = measures.assign(author=rng.permutation(measures["author"]))
        if get_distinct_traits(find_profiles(permuted)):
            false_positive_count += 1
    assert false_positive_count <= 3


def test_p_value_matches_exhaustive_permutation_test():
    measures = make_random_measures(["A"] * 4 + ["B"] * 8)
    measures["lead"] = [12, 11, 10, 7, 9, 8, 6, 5, 4, 3, 2, 1]
    trait = find_profiles(measures)["A"].traits.loc["lead"]
    # The rank sum of A is 40, and its expected value is 26.
    rank_sums = np.array([sum(ranks) for ranks in combinations(range(1, 13), 4)])
    assert trait["p"] == pytest.approx(np.mean(abs(rank_sums - 26) >= 14))
    assert trait["higher"] == 100 * 30 / 32
    assert not trait["distinct"]


def test_find_profiles_finds_only_the_shifted_measure():
    measures = make_random_measures(["A"] * 9 + ["B"] * 9)
    assert "Nothing clearly sets A apart" in str(find_profiles(measures)["A"])
    measures.loc[measures["author"] == "A", "lead"] += 50
    profiles = find_profiles(measures)
    assert get_distinct_traits(profiles) == {("A", "lead"), ("B", "lead")}
    assert "higher than in any work by another author" in str(profiles["A"])


def test_find_profiles_counts_volumes_of_a_work_once():
    measures = make_random_measures(["A"] * 9 + ["B"] * 9, work=np.arange(18) // 3)
    measures.loc[measures["author"] == "A", "lead"] += 50
    profile = find_profiles(measures)["A"]
    assert str(profile).startswith("With 3 works against 3 others, there are too few to tell")


def test_find_profiles_by_genre_counts_each_author_once():
    authors = np.repeat(list("ABCDEFGHIJKLMN"), 6)
    measures = make_random_measures(authors, genre=["sea"] * 42 + ["home"] * 42)
    measures.loc[measures["genre"] == "sea", "lead"] += 50
    profiles = find_profiles(measures, by="genre")
    assert get_distinct_traits(profiles) == {("sea", "lead"), ("home", "lead")}
    assert "7 authors against 7 others" in str(profiles["sea"])

    four_authors = measures[measures["author"].isin(list("ABMN"))]
    assert not get_distinct_traits(find_profiles(four_authors, by="genre"))
    assert find_profiles(measures.assign(author=""), by="genre") == {}


def test_find_profiles_compares_only_within_each_language():
    measures = make_random_measures(np.repeat(list("ABC"), 9), language=["en"] * 18 + ["fr"] * 9)
    measures.loc[measures["language"] == "fr", "sentence"] += 50
    profiles = find_profiles(measures)
    assert list(profiles) == ["A (en)", "B (en)", "C (fr)"]
    assert not get_distinct_traits(profiles)
    assert "No other author has books in this language" in str(profiles["C (fr)"])


def test_find_profiles_of_single_author_makes_no_comparison():
    assert "No other author" in str(find_profiles(make_random_measures(["A", "A", ""]))["A"])


def test_find_profiles_of_100_authors_finds_only_the_shifted_one():
    measures = make_random_measures(np.repeat([f"A{index}" for index in range(100)], 4))
    measures.loc[measures["author"] == "A7", "dashes"] += 50
    assert get_distinct_traits(find_profiles(measures)) == {("A7", "dashes")}


def test_find_profiles_without_authors_is_empty():
    assert find_profiles(make_random_measures(["", ""])) == {}


@pytest.mark.parametrize(
    ("options", "message"), [({"by": "genre"}, "genre"), ({"confidence": 1}, "confidence is 1")]
)
def test_find_profiles_with_invalid_argument_raises_value_error(options, message):
    with pytest.raises(ValueError, match=message):
        find_profiles(make_random_measures(["A", "B"]), **options)
