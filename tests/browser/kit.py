"""Driving a published page in Chromium, as a player would."""

import os
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import sync_playwright

PATIENCE = 60_000  # milliseconds
LAST_TURN = "#story > .turn:last-child"


def chromium():
    names = (os.environ.get("SOLO_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launched():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=chromium(), args=quiet)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


class Tab:
    def __init__(self, context, address, *, framed=False, begin="#begin"):
        self.page, self.faults, self.requests = context.new_page(), [], []
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(address)
        self.frame = self.page.frames[-1] if framed else self.page.main_frame
        self.frame.wait_for_selector("#begin:enabled, #begin[hidden]", state="attached")
        assert self.frame.is_visible("#begin"), self.text("#warning")
        self.frame.press(begin, "Enter")
        self.frame.wait_for_selector(LAST_TURN, state="attached")

    def text(self, selector=LAST_TURN):
        return self.frame.text_content(selector)

    def words(self):
        """The last turn's, with no regard to spacing."""
        said = self.frame.locator(LAST_TURN).locator("p, h2, pre, img")
        return " ".join(said.evaluate_all("all => all.map(e => e.alt ?? e.textContent)")).split()

    def dice(self):
        return [*map(int, self.frame.locator(f"{LAST_TURN} .die").all_text_contents())]

    def labels(self):
        return self.frame.locator(".option .label").all_text_contents()

    def facts(self):
        """What each option says under its label."""
        lines = "all => all.map(facts => [...facts.children].map(line => line.textContent))"
        said = self.frame.locator(".facts").evaluate_all(lines)
        return [{line.replace("\xa0", " ") for line in own} for own in said]

    @contextmanager
    def moving(self):
        self.frame.eval_on_selector(LAST_TURN, "turn => turn.dataset.seen = ''")
        yield
        self.frame.wait_for_selector(f"{LAST_TURN}:not([data-seen])", state="attached")

    def take(self, key):
        with self.moving():
            self.frame.press(f'[data-key="{key}"]', "Enter")

    def type(self, text, within="#prompt"):
        self.frame.fill(f"{within} .entry input", text)
        self.frame.press(f"{within} .entry input", "Enter")

    def press(self, name):
        self.frame.get_by_role("button", name=name, exact=True).press("Enter")

    def open(self, name):
        self.page.keyboard.press("Escape")
        self.press(name)
        self.frame.wait_for_selector("dialog[open]")

    def upload(self, save):
        self.open("Saves")
        file = {"name": "save.json", "mimeType": "application/json", "buffer": save.encode()}
        self.frame.set_input_files("input[type=file]", file)

    def load(self, save):
        with self.moving():
            self.upload(save)
