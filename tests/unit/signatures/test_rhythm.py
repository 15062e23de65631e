import numpy as np
import pytest
from gudhi import RipsComplex

from novel_topology.characters.cast import make_cast
from novel_topology.characters.mentions import Mention
from novel_topology.signatures import rhythm
from novel_topology.signatures.extraction import compute_cast_signature, get_signature_columns
from support.mentions import generate_mentions


def compute_rips_bars(positions):
    tree = RipsComplex(points=positions[:, None]).create_simplex_tree(1)
    return sorted(death for _, (_, death) in tree.persistence() if np.isfinite(death))


def compute_rhythm(mentions):
    return compute_cast_signature(make_cast(mentions, 10**6, top=10, bare_names=True), "rhythm")


def test_compute_barcodes_matches_worked_example():
    cast = [np.array([0, 3, 20]), np.array([8, 9]), np.array([], dtype=int)]
    assert {name: bars.tolist() for name, bars in rhythm.compute_barcodes(cast).items()} == {
        "cast": [3, 5, 1, 11],
        "repeat": [3, 1],
        "handover": [5, 11],
        "return": [3, 17, 1],
    }


@pytest.mark.parametrize("seed", range(5))
def test_compute_barcodes_matches_gudhi_persistence(seed):
    positions = np.random.default_rng(seed).permutation(3000)[:90]
    cast = [np.sort(subset) for subset in np.split(positions, [40, 70])]
    barcodes = rhythm.compute_barcodes(cast)
    assert sorted([*barcodes["repeat"], *barcodes["handover"]]) == compute_rips_bars(positions)
    character_bars = np.concatenate([compute_rips_bars(subset) for subset in cast])
    assert sorted(barcodes["return"]) == sorted(character_bars)


def test_compute_density_clips_bars_and_keeps_their_mass_near_their_scale():
    density = rhythm.compute_density(np.array([0, 1, 64, 64, 64, 10**7]))
    assert density.sum() == pytest.approx(6)
    bins = np.digitize(rhythm.SCALES, [3, 9])
    assert np.bincount(bins, density) == pytest.approx([2, 3, 1])
    assert rhythm.SCALES[density.argmax()] == 6


def test_signature_of_single_bar_is_log1p_of_gaussian_kernel():
    repeat, handover, returns = rhythm.signature([np.array([5]), np.array([69])], 100).reshape(
        3, -1
    )
    kernel = np.exp(-((rhythm.SCALES - 6) ** 2) / (2 * 0.35**2))
    assert handover == pytest.approx(np.log(1 + kernel / kernel.sum()))
    assert not repeat.any()
    assert not returns.any()


def test_signature_is_invariant_to_spelling_reversal_and_offset():
    mentions = generate_mentions(1, 1, name_count=9)
    reflected = [Mention(10**5 - mention.position, mention.name[::-1]) for mention in mentions]
    assert compute_rhythm(reflected) == pytest.approx(compute_rhythm(mentions))


def test_signature_of_single_mention_is_finite():
    assert np.isfinite(compute_rhythm(generate_mentions(1, 1)[:1])).all()


@pytest.mark.parametrize(
    ("barcode", "expected"), [("repeat", "repeat_64"), ("handover", "handover_4")]
)
def test_column_of_largest_feature_names_bar_length(barcode, expected):
    signature = rhythm.signature([np.array([0, 64]), np.array([68])], 100, use=[barcode])
    assert get_signature_columns("rhythm", 2, use=[barcode])[signature.argmax()] == expected
