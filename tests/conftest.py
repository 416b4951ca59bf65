import os
import shutil

import pytest

from gradlings.base.processes import ONE_THREAD
from tests.support import ROOT

# One bank for all tests and for later runs, apart from the user's own.
os.environ.setdefault("GRADLINGS_CACHE", str(ROOT / ".nox" / "test-bank"))
os.environ.pop("GRADLINGS_COURSE", None)
os.environ |= ONE_THREAD


@pytest.fixture(scope="module")
def browser():
    """A real Chromium, driven by Playwright."""
    path = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    if not path:
        pytest.skip("needs chromium or google-chrome on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--disable-quic"]
        )
        yield chromium
        chromium.close()
