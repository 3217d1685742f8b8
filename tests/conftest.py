import os
import shutil
import threading
from ctypes.util import find_library
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from processes import PATIENCE
from sites import NODE_MODULES, PELICAN_PLUGINS, Folder, program


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*programs): skips where a program is missing, and fails in CI")


def is_installed(name):
    """`name` is that of a program, a package of npm's, a plugin of Pelican's, or a library such as `libcairo`."""
    if name.startswith("lib"):
        return find_library(name.removeprefix("lib"))
    return program(name) or (NODE_MODULES / name).is_dir() or (PELICAN_PLUGINS / name).is_dir()


def pytest_runtest_setup(item):
    names = [name for marker in item.iter_markers("needs") for name in marker.args]
    for name in [*names, *["chromium"] * ("browser" in item.fixturenames)]:
        if not is_installed(name):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


@pytest.fixture(autouse=True)
def _own_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user-cache"))
    monkeypatch.setenv("NO_MKDOCS_2_WARNING", "1")
    monkeypatch.setenv("DISABLE_MKDOCS_2_WARNING", "true")
    monkeypatch.setenv("COLUMNS", "250")
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)


@pytest.fixture
def site(tmp_path):
    return Folder(tmp_path / "site")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@pytest.fixture
def tab(browser):
    """A browser tab that reaches only this machine, and fails its test on an uncaught script error."""
    context = browser.new_context()
    context.set_default_timeout(15_000)
    context.route(lambda url: not url.startswith(("http://127.0.0.1:", "file:")), lambda route: route.abort())
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert not errors


@pytest.fixture
def serve():
    """Serves a folder on the loopback address, and gives its URL."""
    servers = []

    def start(folder, policy=""):
        class Handler(SimpleHTTPRequestHandler):
            timeout = PATIENCE

            def end_headers(self):
                if policy:
                    self.send_header("Content-Security-Policy", policy)
                super().end_headers()

            def log_message(self, *_):
                pass

        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)))
        threading.Thread(target=servers[-1].serve_forever, args=(0.02,), daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}/"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
