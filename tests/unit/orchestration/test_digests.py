from orchestration.planning.digests import LIBRARY, SCRIPTS, list_code_files


def test_list_code_files_follows_every_kind_of_import(tmp_path):
    sources = {
        "main.py": "import orchestration.runtime.files\n"
        "from novel_topology import Cast\n"
        "from .package import sibling",
        "package/sibling.py": "def load():\n try:\n  from .. import parent\n finally: pass",
        "parent.py": "import novel_topology.text.word_counts as word_counts\n",
        "unused.py": "",
    }
    (tmp_path / "package").mkdir()
    for name, source in sources.items():
        (tmp_path / name).write_text(source)

    paths = set(list_code_files(tmp_path / "main.py"))

    assert paths >= {tmp_path / "package/sibling.py", tmp_path / "parent.py"}
    assert SCRIPTS / "orchestration/runtime/files.py" in paths
    for name in ("characters/cast", "text/word_counts", "text/tokenization", "__init__"):
        assert LIBRARY / f"{name}.py" in paths
    assert not paths & {tmp_path / "unused.py", LIBRARY / "corpus/book.py"}


def test_list_code_files_includes_templates_and_modules_loaded_by_name():
    assert LIBRARY / "report/templates/page.html" in list_code_files(
        SCRIPTS / "jobs/write_report.py"
    )
    signature_files = list_code_files(SCRIPTS / "jobs/compute_signatures.py")
    assert LIBRARY / "signatures/counts.py" in signature_files
    assert LIBRARY / "lang/fr.py" in list_code_files(SCRIPTS / "jobs/clean_text.py")
