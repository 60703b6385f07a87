import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("there is no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture
def show(browser):
    """Open HTML offline. The test fails if the page asks for anything or logs an error."""
    page = browser.new_page(offline=True)
    complaints = []
    page.on("request", lambda request: complaints.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))

    def show(html):
        page.set_content(html)
        return page

    yield show
    page.close()
    assert not complaints
