import atexit
import os
import shutil
import tempfile
from importlib.util import find_spec

import pytest
from browsers import chromium, chromium_path, require

SLOW_FILES = {"test_similar", "test_generate", "test_generate_to_order"}

# The tests share one cache of their own, so that they neither read nor fill the user's.
if "PUZZLELANG_CACHE" not in os.environ:
    os.environ["PUZZLELANG_CACHE"] = tempfile.mkdtemp(prefix="puzzlelang-tests-")
    atexit.register(shutil.rmtree, os.environ["PUZZLELANG_CACHE"], ignore_errors=True)
# A studio that a test starts without a folder stays away from the user's shelf.
os.environ["PUZZLELANG_SHELF"] = tempfile.mkdtemp(prefix="puzzlelang-shelf-")
atexit.register(shutil.rmtree, os.environ["PUZZLELANG_SHELF"], ignore_errors=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames or item.path.stem in SLOW_FILES:
            item.add_marker("slow")


@pytest.fixture(scope="session")
def browser():
    require(find_spec("playwright"), "Playwright")
    require(chromium_path(), "Chromium on PATH or in PUZZLELANG_CHROMIUM")
    with chromium() as launched:
        yield launched
