"""After any failure, the next run gives an uninterrupted run's results or prints the remedy."""

import hashlib
import os
import random
import shutil
import signal
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice

import pytest

from novel_topology.errors import InputError
from novel_topology.io.tables import write_table
from orchestration.planning.drift import check_drift
from orchestration.planning.plan import WorkflowPlan
from support.deployment import (
    build_once,
    get_expected_results,
    inject_job_kill,
    list_differing_files,
    make_mixed_runner,
    make_story_runner,
    run_command,
)
from support.requirements import require
from support.workflow import QUICK_SETTINGS, ROOT, STORIES, WorkflowRunner, parse_jobs

# Delta needs no NER for this target, so these runs are short.
TARGET = "results/comparison.tsv"
OTHER_CV = QUICK_SETTINGS["cv"] | {"iterations": 7}
KILL_COUNT = 20
FREED_BYTES_PER_RUN = 80_000
DISK_FULL_MESSAGES = ("The disk is full", "No space left on device", "--unlock")


def make_delta_runner(directory, corpus=str(STORIES), **overrides):
    return WorkflowRunner(directory, corpus=corpus, methods=["delta"], **QUICK_SETTINGS | overrides)


def read_delta_tables(runner):
    paths = [runner.directory / TARGET, *runner.results.glob("delta/*.tsv*")]
    return {path.name: path.read_bytes() for path in paths}


@pytest.fixture
def expected_tables(tmp_path_factory):
    directory = build_once(tmp_path_factory, "delta", lambda d: make_delta_runner(d).run(TARGET))
    return read_delta_tables(WorkflowRunner(directory))


def snapshot_user_files(runner):
    """Return the modification time and content of each path that a run must not change."""
    snapshot = {}
    for path in runner.directory.rglob("*"):
        top_level_name = path.relative_to(runner.directory).parts[0]
        if top_level_name not in ("results", ".snakemake", "study.json"):
            snapshot[path] = path.stat().st_mtime_ns, path.is_file() and path.read_bytes()
    return snapshot


def kill_run_at_random(runner, rng, *arguments):
    """Kill a run soon after a random job starts or ends. Return False if it had already ended."""
    with subprocess.Popen(
        # This option makes the console print every job.
        runner.build_command("--printshellcmds", *arguments),
        cwd=runner.directory,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        prefixes = ("localrule", "Finished jobid")
        job_events = (line for line in process.stderr if line.startswith(prefixes))
        list(islice(job_events, rng.randint(1, 12)))
        # From a millisecond to a second, to interrupt Snakemake's bookkeeping as well as the jobs.
        time.sleep(10 ** rng.uniform(-3, 0))
        os.killpg(process.pid, signal.SIGKILL)
        remaining_output = process.stderr.read()
    assert process.returncode in (0, -signal.SIGKILL), remaining_output
    return process.returncode != 0


@pytest.mark.slow
def test_run_after_twenty_kills_matches_uninterrupted_results(tmp_path, tmp_path_factory):
    runner = make_story_runner(tmp_path)
    rng = random.Random(2018)
    user_files = snapshot_user_files(runner)
    assert kill_run_at_random(runner, rng)
    assert "--unlock" in runner.run(expect_failure=True)
    runner.run("--unlock")

    kill_count = 1
    while kill_count < KILL_COUNT:
        # Other settings write different contents to the same paths.
        runner.settings["cv"] = rng.choice([QUICK_SETTINGS["cv"], OTHER_CV])
        runner.settings["characters"] = {"epsilon": rng.choice([0.1, 0.1, 0.2])}
        kill_count += kill_run_at_random(runner, rng, "--nolock")

    runner.settings |= {"cv": QUICK_SETTINGS["cv"], "characters": {}}
    runner.run()
    expected = get_expected_results(tmp_path_factory)
    assert list_differing_files(runner.read_published_files(), expected) == []
    assert snapshot_user_files(runner) == user_files


@pytest.mark.slow
def test_run_after_failure_or_lost_records_recomputes_results_of_earlier_settings(
    tmp_path, monkeypatch, expected_tables
):
    runner = make_delta_runner(tmp_path, cv=OTHER_CV)
    runner.run(TARGET)
    other_tables = read_delta_tables(runner)
    assert other_tables != expected_tables

    runner.settings["cv"] = QUICK_SETTINGS["cv"]
    inject_job_kill(runner, monkeypatch, "cross_validate")
    runner.run(TARGET, expect_failure=True)
    runner.run(TARGET)
    assert read_delta_tables(runner) == expected_tables

    shutil.rmtree(tmp_path / ".snakemake")
    runner.settings["cv"] = OTHER_CV
    runner.run(TARGET)
    assert read_delta_tables(runner) == other_tables


def make_plan(**settings):
    return WorkflowPlan(ROOT / "config.yaml", settings)


def test_check_drift_rejects_settings_changed_after_submission(monkeypatch):
    monkeypatch.setenv("NOVEL_TOPOLOGY_PLANS", "")
    check_drift(make_plan(cv={"seed": 1}), is_submitting=True)
    check_drift(make_plan(cv={"seed": "1"}), is_submitting=False)
    with pytest.raises(InputError, match="changed during the run"):
        check_drift(make_plan(cv={"seed": 2}), is_submitting=False)


def test_check_drift_rejects_book_changed_after_submission(monkeypatch, tmp_path):
    monkeypatch.setenv("NOVEL_TOPOLOGY_PLANS", "")
    corpus = str(shutil.copytree(STORIES, tmp_path / "books"))
    check_drift(make_plan(corpus=corpus), is_submitting=True)
    (tmp_path / "books/Harbour/Salt and Tar.txt").write_text("Another story.")
    with pytest.raises(InputError, match="changed during the run"):
        check_drift(make_plan(corpus=corpus), is_submitting=False)


def test_book_edited_during_run_fails_and_leaves_no_stale_table(tmp_path, monkeypatch):
    runner = make_delta_runner(tmp_path, str(shutil.copytree(STORIES, tmp_path / "books")))
    book_path = tmp_path / "books/Harbour/Salt and Tar.txt"
    target = "results/words/salt-and-tar.tsv"
    original_text = book_path.read_text()
    # Python runs this when the job starts, which is after planning.
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        f"if 'clean_text' in sys.orig_argv: open({str(book_path)!r}, 'a').write('Zebra')"
    )
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(tmp_path))
        assert "Salt and Tar.txt changed during the run" in runner.run(target, expect_failure=True)
    book_path.write_text(original_text)
    runner.run(target)
    assert "zebra" not in (tmp_path / target).read_text()


@pytest.fixture
def small_disk(tmp_path):
    command = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", tmp_path]
    is_mounted = shutil.which("mount") and subprocess.call(command) == 0
    require(is_mounted, "only root can mount a small disk")
    yield tmp_path
    run_command("umount", "--lazy", tmp_path)


@pytest.mark.slow
def test_run_on_full_disk_names_cause_and_recovers(small_disk, expected_tables):
    runner = make_delta_runner(small_disk)
    command = runner.build_command(TARGET)
    filler_path = small_disk / "filler"
    filler_path.write_bytes(bytes(shutil.disk_usage(small_disk).free))

    # Each run has slightly more space, and so fails at a different point.
    failure_count = 0
    while True:
        process = subprocess.run(command, cwd=small_disk, capture_output=True, text=True)
        if process.returncode == 0:
            break
        assert any(text in process.stderr for text in DISK_FULL_MESSAGES), process.stderr[-3000:]
        failure_count += 1
        os.truncate(filler_path, filler_path.stat().st_size - FREED_BYTES_PER_RUN)
        if "--unlock" in process.stderr:
            runner.run("--unlock")
    assert failure_count > 3
    assert read_delta_tables(runner) == expected_tables


class BookRequestHandler(BaseHTTPRequestHandler):
    """Serves the server's `books`, but only the first half of those in its `truncated_paths`."""

    def do_GET(self):
        content = self.server.books[self.path]
        self.send_response(200)
        self.send_header("Content-Length", len(content))
        self.end_headers()
        if self.path in self.server.truncated_paths:
            content = content[: len(content) // 2]
        self.wfile.write(content)


@pytest.fixture
def book_server(tmp_path):
    """Serve the stories and write their corpus table. Only odd ebook numbers have a checksum."""
    with ThreadingHTTPServer(("127.0.0.1", 0), BookRequestHandler) as server:
        server.books = {}
        server.truncated_paths = set()
        rows = []
        for ebook, path in enumerate(sorted(STORIES.glob("*/*.txt")), start=900001):
            content = path.read_bytes()
            server.books[f"/{ebook}"] = content
            url = f"http://127.0.0.1:{server.server_port}/{ebook}"
            sha256 = hashlib.sha256(content).hexdigest() if ebook % 2 else ""
            rows.append([path.parent.name, path.stem, ebook, url, sha256])
        write_table(tmp_path / "corpus.tsv", ["author", "title", "ebook", "url", "sha256"], rows)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.slow
def test_truncated_or_corrupted_download_is_rejected_and_fetched_again(
    tmp_path, book_server, expected_tables
):
    runner = make_delta_runner(tmp_path, "corpus.tsv")
    book_server.truncated_paths = {"/900001", "/900002"}
    output = runner.run(TARGET, "--keep-going", expect_failure=True)
    assert output.count("Check the network and run again") >= 2
    assert not list(runner.results.glob("downloads/90000[12]*"))

    book_server.truncated_paths = set()
    assert [rule for rule, _ in parse_jobs(runner.run(TARGET))].count("download") == 2
    assert read_delta_tables(runner) == expected_tables

    book_path = runner.results / "downloads/900002.txt"
    book_path.write_bytes(book_path.read_bytes().replace(b" the ", b" a "))
    output = runner.run(TARGET, expect_failure=True)
    assert "Delete results/downloads/900002.txt and run again" in output
    book_path.unlink()
    runner.run(TARGET)
    assert read_delta_tables(runner) == expected_tables


@pytest.mark.slow
def test_keep_going_with_one_invalid_book_keeps_the_other_books_outputs(tmp_path):
    runner = make_mixed_runner(tmp_path)
    book_path = tmp_path / "books/Author 1/The Night Ferry.txt"
    book_path.touch()
    user_files = snapshot_user_files(runner)
    output = runner.run(TARGET, "--keep-going", expect_failure=True)
    assert "Author 1/The Night Ferry.txt: " in output
    assert snapshot_user_files(runner) == user_files
    assert not (tmp_path / TARGET).exists()

    shutil.copy(STORIES / "Harbour/The Night Ferry.txt", book_path)
    jobs = parse_jobs(runner.run(TARGET))
    assert {wildcards for _, wildcards in jobs if "novel=" in wildcards} == {
        "novel=the-night-ferry"
    }
    assert len(runner.read_table("counts/novel_accuracy.tsv")) == 8
