"""The package's lazy imports, and its effects on the process."""

import inspect
import subprocess
import sys

import pytest

import novel_topology as nt
from support.workflow import STORIES

NOTEBOOK_SESSION = f"""
import gc, sys
import novel_topology as nt
assert not {{"numpy", "pandas", "sklearn"}} & set(sys.modules)
import matplotlib.figure
style = dict(matplotlib.rcParams)
corpus = nt.read_corpus("novelists")
nt.make_method("hybrid").fit(corpus["book"], corpus["author"])
nt.plots.plot_gaps(nt.find_cast(corpus.loc["emma", "book"]), ax=matplotlib.figure.Figure().gca())
book = nt.read_book({str(STORIES / "Harbour/Salt and Tar.txt")!r})
assert "torch" not in sys.modules
print(book, nt.find_cast(book), nt.persistence(nt.cast_distances(nt.find_cast(book))))
import flair.training_utils, sklearn.metrics
assert flair.training_utils.mean_absolute_error is sklearn.metrics.mean_absolute_error
assert gc.isenabled() and not gc.get_freeze_count() and dict(matplotlib.rcParams) == style
"""


def run_python(code, directory):
    command = [sys.executable, "-c", code]
    process = subprocess.run(command, cwd=directory, capture_output=True, text=True)
    assert process.returncode == 0, process.stderr
    return process.stdout


def test_library_imports_torch_only_to_tag_and_changes_no_global_state(tmp_path):
    output = run_python(NOTEBOOK_SESSION, tmp_path)
    for expected in ("<Book: Salt and Tar, ", "Barnaby", "merges: "):
        assert expected in output


@pytest.mark.parametrize("expression", ["nt.__all__", "dir(nt)"])
def test_public_names_are_listed_before_any_is_imported(tmp_path, expression):
    names = run_python(f"import novel_topology as nt; print(*{expression})", tmp_path).split()
    assert {"read_book", "make_method", "plots"} <= set(names)


def test_unknown_name_raises_attribute_error():
    with pytest.raises(AttributeError, match="nonsense"):
        _ = nt.nonsense


@pytest.mark.parametrize("package", [nt, nt.plots], ids=lambda package: package.__name__)
def test_every_public_function_documents_its_parameters_and_result(package):
    functions = [getattr(package, name) for name in package.__all__]
    functions = [function for function in functions if inspect.isfunction(function)]
    assert len(functions) > 10
    for function in functions:
        docstring = inspect.getdoc(function)
        assert "Parameters\n---" in docstring, function.__name__
        assert "Returns\n---" in docstring, function.__name__
        for parameter in inspect.signature(function).parameters:
            assert parameter in docstring, (function.__name__, parameter)
