"""The exact file format of a mention table."""

from novel_topology.characters.mentions import Mention, read_mentions, write_mentions


def test_write_mentions_writes_five_columns_and_escapes_formulas(tmp_path):
    mentions = [
        Mention(1, "Orme", "=Ada Orme", "Miss Orme"),
        Mention(4, "Cook", "the Cook", "the Cook", True),
    ]
    path = tmp_path / "table.tsv"
    write_mentions(path, mentions)
    assert path.read_text().splitlines() == [
        "position\tname\tcharacter\tform\tepithet",
        "1\tOrme\t'=Ada Orme\tMiss Orme\t",
        "4\tCook\tthe Cook\tthe Cook\tyes",
    ]
    assert read_mentions(path) == mentions


def test_read_mentions_with_two_columns_uses_default_fields(tmp_path):
    path = tmp_path / "table.tsv"
    path.write_text("position\tname\n3\tOrme\n")
    assert read_mentions(path) == [Mention(3, "Orme", "", "", False)]
