"""The board in headless Chromium, through `textual serve`. Needs the tools in docs/development.md.

The server listens on loopback, and the browser can reach nothing else.
"""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

pytestmark = pytest.mark.shipping
HOST = "127.0.0.1"
POLLS, POLL_SECONDS = 1200, 0.05


def wait_until(condition, sleep=time.sleep):
    for _ in range(POLLS):
        if condition():
            return True
        sleep(POLL_SECONDS)
    return False


class Tab:
    """A page with the board. It is drawn on a canvas, so its text is read from the WebSocket."""

    def __init__(self, page, address):
        self.page, self._frames = page, []
        page.on("websocket", lambda link: link.on("framereceived", self._receive))
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page.goto(address)
        page.locator(".intro-dialog").wait_for(state="hidden")

    def _receive(self, frame):
        if isinstance(frame, bytes):
            self._frames.append(frame)

    def _text(self):
        return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", b"".join(self._frames).decode())

    def see(self, text):
        def sleep(seconds):
            self.page.wait_for_timeout(1000 * seconds)  # Events arrive only during such calls.

        assert wait_until(lambda: text in self._text(), sleep), self._text()[-3000:]

    def type(self, keys):
        self.page.locator(".xterm-helper-textarea").focus()
        self.page.keyboard.type(keys)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    assert chromium, "install Debian's chromium"
    offline = ["--no-proxy-server", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=offline)


@pytest.fixture
def serving(browser, tmp_path):
    """Serve a `mastermind` command, and give a function that opens it in a new tab."""

    @contextmanager
    def serve(*arguments):
        with socket.create_server((HOST, 0)) as unused:
            port = unused.getsockname()[1]

        def is_listening():
            assert server.poll() is None
            with socket.socket() as probe:
                return probe.connect_ex((HOST, port)) == 0

        game = shlex.join([sys.executable, "-m", "mastermind", *arguments, "--language=en"])
        command = [sys.executable, "-m", "textual_dev", "serve", "-h", HOST, "-p", str(port)]
        folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
        # The server's own terminal, if it has one, must make no difference.
        environment = os.environ | folders | {"TERM": "dumb", "PYTHONIOENCODING": "ascii:replace"}
        with subprocess.Popen([*command, "-c", game], env=environment) as server:
            try:
                assert wait_until(is_listening)
                with browser.new_context() as context:
                    yield lambda: Tab(context.new_page(), f"http://{HOST}:{port}/")
            finally:
                server.terminate()

    return serve


def test_a_game_from_the_menu_is_played_and_recorded(serving, tmp_path):
    with serving() as open_tab:
        tab = open_tab()
        tab.see("Get help with another game")
        tab.type("5cfcb\n")
        tab.see("10 rows left")
        tab.type("aabb\n")
        tab.see("256 possibilities remain")
        tab.page.keyboard.press("Control+p")
        tab.see("Slot 1 holds c.")
        tab.type("cfcb\n")
        tab.see("You broke the code in 2 guesses!")
        tab.page.keyboard.press("Control+q")
        tab.page.get_by_text("Session ended.").wait_for()
    game = json.loads((tmp_path / "mastermind" / "history.jsonl").read_text().split()[0])
    assert (game["won"], game["guesses"]) == (True, 2)


@pytest.mark.parametrize(
    ("arguments", "start", "keys", "end"),
    [
        (["solve"], "Suggestion: aabb", "\n40\n", "You broke the code in 1 guess!"),
        (["puzzle", "--seed=1", "--level=easy"], "Enter Submit", "ccfe\n", "You solved it"),
    ],
)
def test_commands_that_answer_a_pipe_play_instead(serving, arguments, start, keys, end):
    with serving(*arguments) as open_tab:
        tab = open_tab()
        tab.see(start)
        tab.type(keys)
        tab.see(end)
