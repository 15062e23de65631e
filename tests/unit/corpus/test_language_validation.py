from dataclasses import replace

import pytest

from novel_topology.corpus.manifest import CorpusManifest, ManifestEntry
from novel_topology.corpus.validation import validate_texts
from novel_topology.errors import InputError
from support.cross_validation import make_bilingual_entries

LABELED = [
    replace(novel, group=novel.author, unit=novel.work) for novel in make_bilingual_entries()
]
UNLABELED_GERMAN = ManifestEntry("x", "", "", language="de")


def test_validate_texts_excludes_unlabeled_book_in_other_language_from_word_methods():
    english = [novel for novel in LABELED if novel.language == "en"]
    manifest = validate_texts(CorpusManifest([*english, UNLABELED_GERMAN]), [], [("words",)])
    assert manifest.select_scored(["words"]).ids == [novel.id for novel in english]


def test_validate_texts_excludes_multilingual_corpus_from_word_methods():
    manifest = validate_texts(CorpusManifest([*LABELED, UNLABELED_GERMAN]), [], [("words",), ()])
    assert not manifest.select_scored(["words"]).novels


def test_validate_texts_rejects_multilingual_corpus_if_all_methods_need_words():
    with pytest.raises(InputError, match=r"several languages \(en, fr\)"):
        validate_texts(CorpusManifest(LABELED), [], [("words",)])
