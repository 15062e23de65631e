from novel_topology.characters.mentions import read_mentions, write_mentions
from support.corrections import SAMPLE_MENTIONS


def test_write_mentions_round_trip_preserves_all_fields(tmp_path):
    write_mentions(tmp_path / "a.tsv", SAMPLE_MENTIONS)
    assert read_mentions(tmp_path / "a.tsv") == SAMPLE_MENTIONS


def test_read_mentions_with_two_columns_uses_name_as_character(tmp_path):
    (tmp_path / "a.tsv").write_text("position\tname\n3\tAda\n")
    assert [mention.character_name for mention in read_mentions(tmp_path / "a.tsv")] == ["Ada"]
