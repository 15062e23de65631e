"""Download from an HTTP server on the loopback interface, and copy from a local mirror."""

import hashlib
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from novel_topology.corpus import download
from novel_topology.corpus.novel import Download, Novel
from novel_topology.errors import InputError
from support.book_files import write_file

CONTENT = b"Call me a book. " * 100
SHA256 = hashlib.sha256(CONTENT).hexdigest()


class ScriptedHandler(BaseHTTPRequestHandler):
    """Send the server's `responses` in order, always declaring the length of `CONTENT`."""

    def do_GET(self):
        self.server.requested_paths.append(self.path)
        status, body = self.server.responses.pop(0)
        self.send_response(status)
        self.send_header("Content-Length", len(CONTENT))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), ScriptedHandler) as server:
        server.requested_paths = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def sleep_durations(monkeypatch):
    durations = []
    monkeypatch.setattr(time, "sleep", durations.append)
    return durations


@pytest.fixture
def target(tmp_path):
    (tmp_path / "downloads").mkdir()
    return tmp_path / "downloads/book.txt"


def download_book(target, *urls, sha256="", mirror="", gutenberg=""):
    source = Download(target.name, urls, "1342.txt", sha256)
    novel = Novel("", "", "Ebook 1342", download=source, ebook="1342")
    return download.download_novel(novel, target, mirror=str(mirror), gutenberg=gutenberg)


def list_downloads(target):
    return list(target.parent.iterdir())


def test_download_novel_retries_transient_truncated_and_corrupt_responses(server, target):
    server.responses = [(503, b""), (200, CONTENT[:50]), (200, CONTENT.upper()), (200, CONTENT)]
    assert download_book(target, server.url, sha256=SHA256) == SHA256
    assert target.read_bytes() == CONTENT
    assert list_downloads(target) == [target]


def test_download_novel_without_checksum_detects_truncation(server, target):
    server.responses = [(200, CONTENT[:50])] * 4
    with pytest.raises(InputError, match=r"^Ebook 1342: .*failed 4 times .*truncated"):
        download_book(target, server.url)
    assert list_downloads(target) == []


def test_download_novel_with_wrong_checksum_keeps_existing_file(server, target):
    target.write_bytes(b"previous")
    server.responses = [(200, CONTENT.upper())] * 4
    with pytest.raises(InputError, match=rf"failed 4 times .*expected {SHA256}"):
        download_book(target, server.url, sha256=SHA256)
    assert target.read_bytes() == b"previous"
    assert list_downloads(target) == [target]


def test_download_novel_without_checksum_replaces_existing_file(server, target):
    target.write_bytes(b"previous")
    default_mode = target.stat().st_mode
    server.responses = [(200, CONTENT)]
    download_book(target, server.url)
    assert target.read_bytes() == CONTENT
    assert target.stat().st_mode == default_mode


def test_download_novel_over_size_limit_raises_without_retry(server, target, monkeypatch):
    monkeypatch.setattr(download, "MAX_DOWNLOAD_BYTES", 100)
    server.responses = [(200, CONTENT)]
    with pytest.raises(InputError, match="over the limit"):
        download_book(target, server.url)
    assert len(server.requested_paths) == 1
    assert list_downloads(target) == []


def test_download_novel_after_status_403_makes_no_further_request(server, target):
    server.responses = [(403, b"")]
    with pytest.raises(InputError, match="HTTP Error 403"):
        download_book(target, server.url, server.url)
    assert len(server.requested_paths) == 1


def test_download_novel_tries_gutenberg_urls_with_delays(server, target, sleep_durations):
    server.responses = [(404, b"")] * 3 + [(200, CONTENT)]
    download_book(target, gutenberg=server.url + "/")
    assert target.read_bytes() == CONTENT
    assert server.requested_paths == [
        "/1/3/4/1342/1342-0.txt",
        "/1/3/4/1342/1342-8.txt",
        "/1/3/4/1342/1342.txt",
        "/cache/epub/1342/pg1342.txt",
    ]
    assert sleep_durations == [2] * 4


def test_list_gutenberg_urls_of_single_digit_ebook_uses_directory_zero():
    assert download.list_gutenberg_urls("", "7")[0] == "/0/7/7-0.txt"


def test_download_novel_without_plain_text_suggests_other_formats(server, target):
    server.responses = [(404, b"")] * 4
    with pytest.raises(InputError, match=r"has no plain text.*only as HTML, EPUB or PDF"):
        download_book(target, gutenberg=server.url)


def test_download_novel_from_mirror_verifies_checksum(tmp_path, target):
    with pytest.raises(InputError, match="the mirror has no"):
        download_book(target, sha256=SHA256, mirror=tmp_path)

    write_file(tmp_path, "1342.txt", CONTENT[1:])
    with pytest.raises(InputError, match=r"1342\.txt: its checksum is"):
        download_book(target, sha256=SHA256, mirror=tmp_path)
    assert list_downloads(target) == []

    write_file(tmp_path, "1342.txt", CONTENT)
    assert download_book(target, sha256=SHA256, mirror=tmp_path) == SHA256
    assert target.read_bytes() == CONTENT
