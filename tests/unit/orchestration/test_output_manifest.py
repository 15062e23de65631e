"""The record of the files that the workflow wrote."""

import pytest

from novel_topology.errors import InputError
from orchestration.output_manifest import OutputManifest, check_overwrites


def write_output(manifest, relative_path):
    path = manifest.results_directory / relative_path
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("result")
    manifest.record_checksum(path)
    return path


@pytest.fixture
def manifest(tmp_path):
    return OutputManifest(tmp_path / "results")


def test_remove_stale_outputs_deletes_empty_directories_unless_kept(manifest):
    for method in ("rhythm", "delta"):
        write_output(manifest, f"{method}/accuracy.tsv")
        write_output(manifest, f"{method}/pairs/a--b.npy")
    manifest.remove_stale_outputs(["*/accuracy.tsv", "*/pairs/*.npy"], kept_directories=["rhythm"])
    assert list((manifest.results_directory / "rhythm").iterdir()) == []
    assert not (manifest.results_directory / "delta").exists()


def test_is_unmodified_output_with_truncated_entry_is_true(manifest):
    path = write_output(manifest, "novels.tsv")
    entry = manifest.directory / "novels.tsv"
    entry.write_text(entry.read_text()[:10])
    assert manifest.is_unmodified_output(path)


def test_check_overwrites_lists_first_ten_edited_outputs(manifest):
    paths = [write_output(manifest, f"{index:02}.tsv") for index in range(12)]
    check_overwrites(map(str, paths))
    for path in paths:
        path.write_text("edited")
    with pytest.raises(InputError, match=r"09\.tsv\n- and 2 more\n"):
        check_overwrites(map(str, paths))
