import shutil
from importlib.util import find_spec

import pytest
from browsers import require
from studio_driver import Designer, Studio


@pytest.fixture(scope="session")
def start_studio():
    require(find_spec("starlette") and find_spec("uvicorn"), "the `studio` extra")
    return Studio


@pytest.fixture(scope="session")
def studio(start_studio):
    with start_studio() as running:
        yield running


@pytest.fixture
def open_tab(browser):
    """Opens tabs that share their storage. No script in them may fail."""
    context = browser.new_context(viewport={"width": 1366, "height": 700})
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    tabs = []

    def open_at(address):
        tabs.append(Designer(context, address))
        tabs[-1].settle()
        return tabs[-1]

    yield open_at
    context.close()
    assert not [error for tab in tabs for error in tab.errors]


@pytest.fixture
def designer(open_tab, studio):
    """A tab on a studio whose shelf is empty."""
    for entry in studio.shelf.iterdir():
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    return open_tab(studio.address)
