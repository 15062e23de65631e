import pytest

from novel_topology.corpus.file_metadata import make_novel_from_file
from support.book_files import TEI_WITH_HEADER, write_file


@pytest.mark.parametrize(
    ("name", "overrides", "expected"),
    [
        ("First_Draft.xml", {}, ("Ann Lee", "The Mill", "en")),
        ("First_Draft.xml", {"author": "", "title": ""}, ("", "First Draft", "en")),
        ("First_Draft.xml", {"title": "Weir", "language": "fr"}, ("Ann Lee", "Weir", "fr")),
        ("First_Draft.txt", {}, ("", "First Draft", "")),
    ],
)
def test_make_novel_from_file_prefers_arguments_to_header_to_file_name(
    tmp_path, name, overrides, expected
):
    path = write_file(tmp_path, name, TEI_WITH_HEADER)
    novel = make_novel_from_file(path, **overrides)
    assert (novel.author, novel.title, novel.language) == expected
    assert (novel.path, novel.source) == (path, str(path))
