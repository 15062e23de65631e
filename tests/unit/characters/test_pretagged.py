from collections import Counter

import pytest

from novel_topology.characters.cast import make_cast
from novel_topology.characters.mentions import Mention, write_mentions
from novel_topology.characters.pretagged import read_pretagged
from novel_topology.errors import InputError
from novel_topology.text.tokenization import tokenize
from support.book_files import write_file
from support.corrections import SAMPLE_MENTIONS


@pytest.mark.parametrize(
    "table",
    [
        "position\tname\n9\tZoë O'Shea\n0\tTOM\n",
        "\ufeffMy tags\r\n\r\n Name ;Position;note\r\nTOM;0;\r\n;;\r\nZoë O’Shea;9.0;x\r\n",
        "0\tTOM\r\n9\tZoe\u0308 O'Shea\r\n\r\n",
    ],
)
def test_read_pretagged_normalizes_and_sorts_mention_table(tmp_path, table):
    mentions, length = read_pretagged(write_file(tmp_path, "a.txt", table))
    assert mentions == [Mention(0, "TOM"), Mention(9, "Zoë O'Shea")]
    assert length == 10


def test_read_pretagged_reads_all_columns_of_write_mentions(tmp_path):
    write_mentions(tmp_path / "a.tsv", SAMPLE_MENTIONS)
    mentions, _ = read_pretagged(tmp_path / "a.tsv")
    assert mentions == SAMPLE_MENTIONS


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("position\tname\n", "no mention"),
        ("position\tname\n1.200\tTom\n", "'1.200' on line 2"),
        ("position\tname\n-1\tTom\n", "'-1' on line 2"),
        ("4\tTom\n7\n", "no name on line 2"),
        ("4\t7\tTom\n", "over two columns on line 1"),
        ("where\twho\n4\tTom\n", "no header"),
    ],
)
def test_read_pretagged_with_invalid_table_reports_cause(tmp_path, table, message):
    with pytest.raises(InputError, match=message):
        read_pretagged(write_file(tmp_path, "a.tsv", table))


def test_read_pretagged_with_missing_file_raises(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_pretagged(tmp_path / "a.txt")


@pytest.fixture
def entities_path(tmp_path):
    """BookNLP's output for one sentence."""
    # A vertical bar separates tokens that have no space between them.
    sentence = '"|I do|n\'t know|,|" said the late Mr. Jean|-|Paul de Vere to Zoë|’s King of York'
    rows = []
    offset = 0
    for word in sentence.split():
        for token in word.split("|"):
            rows.append(f"{len(rows)}\t{token}\t{offset}\t{offset + len(token)}\n")
            offset += len(token)
        offset += 1
    header = "token_ID_within_document\tword\tbyte_onset\tbyte_offset\n"
    write_file(tmp_path, "a.tokens", header + "".join(rows))
    return write_file(
        tmp_path,
        "a.entities",
        "COREF\tstart_token\tend_token\tprop\tcat\ttext\n"
        "0\t1\t1\tPRON\tPER\tI\n"
        "1\t8\t15\tPROP\tPER\tthe late Mr. Jean - Paul de Vere\n"
        "2\t17\t18\tPROP\tPER\tZoë ’s\n"
        "3\t19\t21\tPROP\tPER\tKing of York\n"
        "4\t21\t21\tPROP\tGPE\tYork\n",
    )


def test_read_pretagged_converts_booknlp_proper_names_to_word_positions(entities_path):
    mentions, length = read_pretagged(entities_path)
    assert mentions == [
        Mention(7, "Jean-Paul de Vere", "Mr. Jean-Paul de Vere", "Mr. Jean-Paul de Vere"),
        Mention(12, "Zoë", "Zoë", "Zoë"),
    ]
    assert length == 16


@pytest.mark.parametrize("entity", ["GPE", "LOC"])
def test_read_pretagged_selects_booknlp_entity_type(entities_path, entity):
    expected_mentions = [Mention(15, "York", "York", "York")]
    assert read_pretagged(entities_path, entity=entity) == (expected_mentions, 16)


def test_read_pretagged_with_mismatched_or_missing_tokens_file_raises(entities_path):
    tokens_path = entities_path.with_suffix(".tokens")
    tokens_path.write_bytes(tokens_path.read_bytes().replace(b"Vere", b"Vane"))
    with pytest.raises(InputError, match=r"does not match a\.tokens on line 3"):
        read_pretagged(entities_path)
    tokens_path.unlink()
    with pytest.raises(InputError, match=r"needs a\.tokens beside it"):
        read_pretagged(entities_path)


def test_read_pretagged_positions_match_text_of_real_booknlp_output(data):
    mentions, length = read_pretagged(data / "formats/booknlp/prince_prigio.entities")
    text = (data / "formats/booknlp/prince_prigio.txt").read_text(encoding="utf-8")
    words = tokenize(text.replace("_", "").replace("’", "'"))
    assert length == len(words)
    for mention in mentions:
        assert words[mention.position].startswith(tokenize(mention.name)[0])
    assert Counter(mention.name for mention in mentions).most_common(1)[0][0] == "Prigio"


def test_read_pretagged_keeps_booknlp_coreference_clusters(data):
    path = data / "formats/booknlp/prince_prigio.entities"
    rows = [line.split("\t") for line in path.read_text().splitlines()]
    protagonist_id = next(row[0] for row in rows if row[-1] == "Prince Prigio")
    expected_count = sum(row[0] == protagonist_id and row[3] == "PROP" for row in rows)
    protagonist = make_cast(*read_pretagged(path), top=1)[0]
    assert {"Prigio", "Prince Prigio"} <= protagonist.forms.keys()
    assert len(protagonist.positions) == pytest.approx(expected_count, abs=3)
