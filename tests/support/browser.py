"""Open a report in Chromium, and interact with it."""

from contextlib import contextmanager

PHONE_WIDTH = 390
DESKTOP_WIDTH = 1200


def create_page(browser, width=DESKTOP_WIDTH):
    return browser.new_page(viewport={"width": width, "height": 800}, offline=True)


@contextmanager
def open_report(browser, path, width=DESKTOP_WIDTH):
    """Yield the page, and assert that it has no duplicate id, broken link, request or log entry."""
    page = create_page(browser, width)
    unexpected_events = []

    def record_event(event):
        unexpected_events.append(event)

    def record_external_request(request):
        if not request.url.startswith(("data:", "blob:", path.as_uri())):
            record_event(request)

    for event_type in ("console", "pageerror", "dialog"):
        page.on(event_type, record_event)
    page.on("request", record_external_request)
    page.goto(path.as_uri())
    fragments = page.eval_on_selector_all("[id]", "elements => elements.map(e => '#' + e.id)")
    hrefs = page.eval_on_selector_all(
        "a, use", "elements => elements.map(e => e.getAttribute('href') ?? e.href.baseVal)"
    )
    assert len(fragments) == len(set(fragments))
    assert hrefs
    assert {href.partition("?")[0] for href in hrefs} <= set(fragments)
    yield page
    page.close()
    assert unexpected_events == []


def expand_all_details(page):
    page.eval_on_selector_all("details", "elements => elements.forEach(e => e.open = true)")


def get_texts(page, selector):
    return page.locator(selector).all_text_contents()


def get_scroll_width(page):
    return page.evaluate("document.documentElement.scrollWidth")


def download_file(page, file_name):
    """Click the button for `file_name`, and return the path of the download."""
    with page.expect_download() as download:
        page.locator(f"button[value='{file_name}']:visible").first.click()
    assert download.value.suggested_filename == file_name
    return download.value.path()
