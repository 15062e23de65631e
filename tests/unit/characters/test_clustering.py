"""Which aliases form one cluster, and which cluster each ambiguous mention refers to."""

import pytest

from support.characters import (
    cluster_forms,
    count_forms,
    join_scenes,
    make_sentences,
    resolve_text,
)


@pytest.mark.parametrize(
    "expected_clusters",
    [
        [["Miss Orme"], ["Mr. Orme", "Orme"], ["Mrs. Orme"]],
        [["Lady Orme"], ["Sir Giles", "Sir Giles Orme"]],
        [["Captain Orme"], ["Mr. Orme"]],
        [["Giles", "Giles Orme", "Mr. Orme", "Orme"], ["Mrs. Giles Orme", "Mrs. Orme"]],
        [["Agnes", "Agnes Orme", "Miss Orme"], ["Mr. Orme"]],
        [["Eliza", "Elizabeth", "Lizzy"]],
        [["Eliza", "Eliza Roux"], ["Elizabeth", "Elizabeth Orme"]],
        [["Paul"], ["Pauline"]],
        [["Tib", "Tibby"]],
        [["Earl of Orme", "Lord Orme", "Orme"], ["Countess of Orme"]],
        [
            ["M. Roux", "Monsieur Roux", "Roux"],
            ["Madame Roux", "Mme Roux", "la Roux"],
            ["les Roux"],
        ],
        [["Dmitri", "Dmitri Petrovitch", "Dmitri Petrovitch Orlov", "Mitya", "Orlov"]],
        [["Avdotya Petrovna", "Dounia"], ["Dmitri Petrovitch"]],
        [["Anna Ivanovna"], ["Anna Petrovna"]],
        [["Ito", "Ito-san"]],
    ],
)
def test_cluster_aliases_groups_variants_and_separates_conflicting_titles(expected_clusters):
    forms = [form for cluster in expected_clusters for form in cluster]
    clusters = cluster_forms(make_sentences(*forms) * 3, " ".join(forms))
    assert clusters == sorted(map(sorted, expected_clusters))


@pytest.mark.parametrize(
    ("sentence", "expected_clusters"),
    [
        (" So Mr. Orme left. ", [["Giles", "Giles Orme", "Mr. Orme"]]),
        (" So Mr. Orme left with Giles. ", [["Giles", "Giles Orme"], ["Mr. Orme"]]),
    ],
)
def test_cluster_aliases_separates_names_only_if_they_share_clauses(sentence, expected_clusters):
    text = make_sentences("Giles Orme", "Giles", "Giles") + sentence * 3
    assert cluster_forms(text, "Giles Orme") == expected_clusters


def test_cluster_aliases_separates_habitual_full_name_from_titled_surname():
    text = join_scenes(make_sentences("Mr. Orme") * 60, make_sentences("Mr. Giles Orme") * 16)
    assert cluster_forms(text, "Giles Orme") == [["Mr. Giles Orme"], ["Mr. Orme"]]


def test_cluster_aliases_assigns_epithet_to_holder_of_its_title():
    text = 'So Countess Roux came in. "Tea," said the countess. "None," said the General. ' * 3
    assert count_forms(text, "Roux") == {
        "Countess Roux": {"Countess Roux": 3, "the countess": 3},
        "the General": {"the General": 3},
    }


def test_choose_referents_assigns_vocative_to_relative_in_same_scene():
    text = join_scenes(
        make_sentences("Agnes Orme", *["Agnes", "Agnes", "Miss Orme"] * 4),
        make_sentences("Clara Orme", "Clara") + ' "Do sit down, Miss Orme." And Clara sat.',
        'And Agnes stood. "Do sit down, Miss Orme."',
    )
    mentions = resolve_text(text, "Agnes Clara Orme")
    characters = [mention.character for mention in mentions if mention.form == "Miss Orme"]
    assert characters == ["Agnes Orme"] * 4 + ["Clara Orme", "Agnes Orme"]


def test_choose_referents_assigns_shared_first_name_to_nearest_full_name():
    text = join_scenes(
        make_sentences("Giles Orme", "Giles", "Giles"), make_sentences("Giles Roux", "Giles")
    )
    characters = [mention.character for mention in resolve_text(text, "Giles Orme Roux")]
    assert characters == ["Giles Orme"] * 3 + ["Giles Roux"] * 2
