"""Download a book, or copy it from a local mirror.

pooch verifies the checksum, retries, and moves the complete file to its target atomically.
"""

import fcntl
import logging
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Sequence
from functools import partial
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path

from novel_topology.corpus.checksums import compute_book_checksum
from novel_topology.corpus.novel import Novel
from novel_topology.errors import InputError

logger = logging.getLogger(__name__)

MAX_DOWNLOAD_BYTES = 100_000_000
_MAX_ATTEMPTS = 4
_TIMEOUT_SECONDS = 60
_TRANSIENT_STATUS_CODES = {408, 429, 500, 502, 503, 504}
# Project Gutenberg asks robots to wait this long between requests.
_GUTENBERG_DELAY_SECONDS = 2


class _NotFoundError(Exception):
    """The server answered 404, so the next URL is tried."""


class _TransientError(ValueError):
    """A failure that is worth another attempt. pooch retries after a `ValueError`."""


def download_novel(novel: Novel, target: Path, *, mirror: str, gutenberg: str) -> str:
    """Store a novel's file. After a failure, `target` is unchanged.

    Parameters
    ----------
    novel : Novel
        It must have a `download`.
    target : Path
        The output file.
    mirror : str
        A local directory to copy the file from, or "" to use the network.
    gutenberg : str
        The base URL of a Project Gutenberg mirror, for an ebook without a URL of its own.

    Returns
    -------
    str
        The file's SHA-256.

    Raises
    ------
    InputError
        If the file is unavailable, too large, or has an unexpected checksum.
    """
    download = novel.download
    assert download
    try:
        if mirror:
            source = Path(mirror, download.mirror_path).expanduser()
            _copy_from_mirror(source, target, download.sha256)
        elif download.urls:
            _download_first_available(download.urls, target, download.sha256)
        else:
            urls = list_gutenberg_urls(gutenberg, novel.ebook)
            _download_with_rate_limit(urls, target, download.sha256)
    except InputError as error:
        raise InputError(f"{novel.source}: {error}") from error
    return compute_book_checksum(target)


def list_gutenberg_urls(mirror_url: str, ebook: str) -> list[str]:
    """Return the possible URLs of an ebook's text on a Gutenberg mirror, best encoding first."""
    base_url = mirror_url.rstrip("/")
    parent_directories = "/".join(ebook[:-1] or "0")
    prefix = f"{base_url}/{parent_directories}/{ebook}/{ebook}"
    return [
        f"{prefix}-0.txt",
        f"{prefix}-8.txt",
        f"{prefix}.txt",
        f"{base_url}/cache/epub/{ebook}/pg{ebook}.txt",
    ]


def _copy_from_mirror(source: Path, target: Path, sha256: str) -> None:
    if not source.is_file():
        raise InputError(f"the mirror has no {source}. Add it, or unset `mirror` to download it.")
    try:
        _store_verified(source.read_bytes, target, sha256, attempts=1)
    except ValueError as error:
        raise InputError(
            f"{source}: its checksum is {compute_book_checksum(source)}, expected {sha256}. "
            "Replace it, or unset `mirror`."
        ) from error


def _download_with_rate_limit(urls: Sequence[str], target: Path, sha256: str) -> None:
    """Hold a file lock, so that the delay between requests also applies across parallel jobs."""
    with target.with_name(".gutenberg.lock").open("w") as lock_file:
        fcntl.flock(lock_file, fcntl.LOCK_EX)
        _download_first_available(urls, target, sha256, delay_seconds=_GUTENBERG_DELAY_SECONDS)


def _download_first_available(
    urls: Sequence[str], target: Path, sha256: str, *, delay_seconds: float = 0
) -> None:
    """Download the first of `urls` that exists. pooch has no fallback between URLs."""
    for url in urls:
        read_content = partial(_request_content, url, delay_seconds)
        try:
            _store_verified(read_content, target, sha256, attempts=_MAX_ATTEMPTS)
        except _NotFoundError:
            continue
        except ValueError as error:
            raise InputError(
                f"{url} failed {_MAX_ATTEMPTS} times ({error}). Check the network and run again, "
                "or set `mirror` to a directory that contains the file."
            ) from error
        return
    raise InputError(
        f"has no plain text at {', '.join(urls)}. Some ebooks exist only as HTML, EPUB or PDF: "
        "download one of the first two, and list its path. Otherwise check the number or URL."
    )


def _store_verified(
    read_content: Callable[[], bytes], target: Path, sha256: str, *, attempts: int
) -> None:
    """Write `read_content()` to `target`. Raise `ValueError` if all `attempts` fail."""
    # Unlike `pooch.retrieve`, this retries, and replaces an existing file that has no checksum.
    # It is imported here, so that reading local books does not load pooch.
    from pooch.core import stream_download  # type: ignore[import-untyped]

    def write_content(_url: str, temporary_path: str, _pooch: object) -> None:
        # pooch creates the file with mode 0600. Recreate it, so that the umask applies.
        Path(temporary_path).unlink()
        Path(temporary_path).write_bytes(read_content())

    stream_download("", target, sha256 or None, write_content, retry_if_failed=attempts - 1)


def _request_content(url: str, delay_seconds: float) -> bytes:
    """Make one request, then sleep for `delay_seconds`.

    This replaces `pooch.HTTPDownloader`, which has no size limit and retries after any status.
    """
    request = urllib.request.Request(url, headers={"User-Agent": "novel-topology"})
    try:
        with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
            content: bytes = response.read(MAX_DOWNLOAD_BYTES + 1)
            missing_byte_count = response.length
    except (OSError, HTTPException) as error:
        logger.info("Request for %s failed: %s", url, error)
        raise _classify_request_error(url, error) from error
    finally:
        time.sleep(delay_seconds)
    if len(content) > MAX_DOWNLOAD_BYTES:
        raise InputError(
            f"{url} is over the limit of {MAX_DOWNLOAD_BYTES // 10**6} MB. Use a smaller edition."
        )
    if missing_byte_count:
        raise _TransientError(f"the response was truncated by {missing_byte_count} bytes")
    return content


def _classify_request_error(url: str, error: Exception) -> Exception:
    if not isinstance(error, urllib.error.HTTPError) or error.code in _TRANSIENT_STATUS_CODES:
        return _TransientError(error)
    if error.code == HTTPStatus.NOT_FOUND:
        return _NotFoundError(url)
    return InputError(f"{url}: {error}. Use another mirror.")
