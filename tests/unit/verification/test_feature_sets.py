"""A feature set of the library serves the verifier through one declaration and its background."""

import shutil
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from novel_topology.corpus.builtin import RESOURCES
from novel_topology.methods import Method
from novel_topology.signatures.registry import FEATURE_SETS, FeatureSet
from novel_topology.verification import background as background_module
from novel_topology.verification.background_fitting import fit_shipped_backgrounds
from novel_topology.verification.feature_sets import (
    BACKGROUND_FILES,
    VERIFIER_FEATURE_SETS,
    Signature,
    SupportingEvidence,
    VerifierFeatureSet,
    get_background_file,
)
from novel_topology.verification.verdicts import give_verdicts
from support.authors import generate_book, make_book

LETTERS = "abcdefghilmnoprstuwy"
INITIALS = VerifierFeatureSet(
    name="initials",
    source=Signature(Method("Frequencies of initial letters", signature="initials")),
    backgrounds={"initials": ("xx",)},
    min_words=1500,
    evidence_kind="letter",
    max_probability=0.9,
    attribution_caveat="Initials are a toy.",
)


def compute_initial_frequencies(word_counts):
    counts = dict.fromkeys(LETTERS, 0)
    for word, count in word_counts.items():
        if word[0] in counts:
            counts[word[0]] += count
    return np.array(list(counts.values())) / sum(word_counts.values())


def generate_toy_book(author, title, length=2000):
    """Return a book in the language "xx", whose authors differ in their words' initials."""
    probabilities = np.random.default_rng(author).dirichlet(np.full(len(LETTERS), 20))
    rng = np.random.default_rng([author, *title.encode()])
    initials = rng.choice(list(LETTERS), (length // 10, 10), p=probabilities)
    text = "\n".join(" ".join(line) + "." for line in initials)
    return make_book(text, title=title, author=f"Author {author}", language="xx")


@pytest.fixture(scope="module")
def resources(tmp_path_factory):
    """Register the toy feature set, and return a resource directory that has its background."""
    directory = tmp_path_factory.mktemp("resources")
    shutil.copytree(RESOURCES / "background", directory / "background")
    module = SimpleNamespace(signature=compute_initial_frequencies, columns=lambda top: LETTERS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "novel_topology.signatures.initials", module)
        patch.setitem(FEATURE_SETS, "initials", FeatureSet(("words",)))
        patch.setitem(VERIFIER_FEATURE_SETS, "initials", INITIALS)
        patch.setattr(background_module, "RESOURCES", directory)

        books = [generate_toy_book(index % 33, f"Book {index}") for index in range(45)]
        with pytest.MonkeyPatch.context() as only_toy:
            for name in set(VERIFIER_FEATURE_SETS) - {"initials"}:
                only_toy.setitem(
                    VERIFIER_FEATURE_SETS,
                    name,
                    replace(VERIFIER_FEATURE_SETS[name], backgrounds={}),
                )
            backgrounds = fit_shipped_backgrounds(books, reference_signatures=np.empty(0))
        backgrounds["initials"].save(directory / get_background_file("initials"))
        yield directory


def test_background_files_follow_from_declarations():
    assert BACKGROUND_FILES == {
        "words": "background/words.npz",
        "marks": "background/marks.npz",
        "cadence": "background/cadence.npz",
    }


def test_declared_primary_feature_set_decides_verdicts_in_its_language(resources):
    known = [generate_toy_book(author, f"Known by {author}") for author in (100, 101, 102)]
    unknown = [
        generate_toy_book(101, "Match"),
        generate_toy_book(103, "Impostor"),
        generate_toy_book(101, "Short", 1000),
    ]
    tables = give_verdicts(known, [book.author for book in known], unknown)

    match, impostor, short = tables.verdicts.itertuples()
    assert (match.verdict, match.author, match.basis) == ("attributed", "Author 101", "initials")
    assert match.probability == INITIALS.max_probability
    assert match.reason.startswith("By its initials,")
    assert match.reason.endswith(INITIALS.attribution_caveat)
    assert impostor.verdict == "none"
    assert "a verdict by initials needs 1,500" in short.reason

    evidence = tables.evidence[tables.evidence["novel"] == match.novel]
    assert set(evidence["kind"]) == {"letter"}
    expected_rates = [unknown[0].words[letter] / 2 for letter in evidence["feature"]]
    assert list(evidence["in_book"]) == pytest.approx(expected_rates)


def test_declared_supporting_feature_set_adds_to_llr_of_words(resources, monkeypatch):
    known = [generate_book("A", "Known", 3000)]
    unknown = generate_book("A", "Questioned", 2000)
    without_toy = give_verdicts(known, "A", unknown)

    # Equal bounds make the contribution exactly known.
    supporting = SupportingEvidence("initials", weight=1, min_llr=-1, max_llr=-1)
    declaration = replace(INITIALS, backgrounds={"initials_en": ("en",)}, supporting=supporting)
    monkeypatch.setitem(VERIFIER_FEATURE_SETS, "initials", declaration)
    background = background_module.read_background(resources / get_background_file("initials"))
    replace(background, languages=["en"]).save(resources / get_background_file("initials_en"))
    with_toy = give_verdicts(known, "A", unknown)

    assert with_toy.verdicts["basis"].item() == "words and initials"
    assert set(with_toy.evidence["kind"]) == {"word", "letter"}
    before = without_toy.candidates["probability"].item()
    after = with_toy.candidates["probability"].item()
    assert after / (1 - after) == pytest.approx(before / (1 - before) / np.e, rel=0.02)
