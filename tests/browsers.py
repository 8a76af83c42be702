"""Starts Chromium, for the tests of the studio and of the playable page."""

import os
import shutil
from contextlib import contextmanager

import pytest

PATIENCE_SECONDS = 60
_OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def require(present, what):
    if not present and os.environ.get("PUZZLELANG_REQUIRE_BROWSER"):
        pytest.fail(f"PUZZLELANG_REQUIRE_BROWSER is set, and these tests need {what}")
    if not present:
        pytest.skip(f"needs {what}")


def chromium_path():
    names = (os.environ.get("PUZZLELANG_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=_OFFLINE)
        try:
            yield browser
        finally:
            browser.close()
