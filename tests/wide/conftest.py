"""Real browsers and tools, which `make test-wide` installs. Nothing here skips: what is missing fails."""

from tests.browser.conftest import browser, export, new_tab, served, tab  # noqa: F401
