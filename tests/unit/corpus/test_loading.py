import re

from novel_topology.corpus.loading import load_corpus
from support.book_files import format_csv, write_file


def test_load_corpus_assigns_unique_ascii_id_to_any_title(tmp_path):
    titles = ["Идиот", "Бесы", "红楼梦", "a/b {c}", "x" * 300, "..", "=1"]
    titles += ["Poems", "Poems", "POEMS"]
    rows = [["A", title, f"{index}.txt"] for index, title in enumerate(titles)]
    table = write_file(tmp_path, "t.csv", format_csv([["author", "title", "path"], *rows]))
    ids = {novel.id for novel in load_corpus(str(table)).novels}
    assert len(ids) == len(titles)
    assert all(re.fullmatch("[a-z0-9][a-z0-9-]{0,80}", novel_id) for novel_id in ids)


def test_load_corpus_with_unknown_book_of_same_title_keeps_existing_ids(tmp_path):
    novels = load_corpus("novelists", [str(tmp_path / "Emma.txt")]).novels
    assert [novel for novel in novels if novel.author] == load_corpus("novelists").novels
    assert len(novels) == 75
