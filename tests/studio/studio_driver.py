"""Starts a studio, and works the page as a designer does. The benchmark uses it too."""

import http.client
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from browsers import PATIENCE_SECONDS


class Studio:
    """A running `puzzlelang studio`. Its `shelf` is a temporary folder, unless one is given.

    `wrapper` is a command that prepares something, and then becomes the command that follows it.
    """

    def __init__(self, *arguments, port=0, folder=None, shelf=None, wrapper=()):
        self._scratch = TemporaryDirectory()
        self.shelf = Path(shelf or self._scratch.name)
        command = [sys.executable, "-m", "puzzlelang", "studio", *arguments, "--no-browser", "--port", str(port)]
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # or every new worker compiles the package again
        environment["PUZZLELANG_SHELF"] = str(self.shelf)
        self.process = subprocess.Popen(
            [*wrapper, *command], stdout=subprocess.PIPE, text=True, cwd=folder, env=environment
        )
        self.address = self.process.stdout.readline().strip()
        parts = urlsplit(self.address)
        self.port, self.token = parts.port, parts.fragment
        if self.port is None:  # a request would go to port 80, which is not ours
            self.__exit__()
            raise RuntimeError("the studio did not start")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
            self.process.stdout.close()
            self._scratch.cleanup()

    def processes(self):
        """The ids of the server and its workers, on Linux."""
        listings = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [self.process.pid, *(int(pid) for listing in listings for pid in listing.read_text().split())]

    def send(self, action, body, **headers):
        """The connection of a request whose reply has not been read. A header that is None is left out."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        named = {"X-Studio-Token": self.token} | {name.replace("_", "-"): value for name, value in headers.items()}
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        connection.request("POST", f"/api/{action}", data, {k: v for k, v in named.items() if v is not None})
        return connection

    def post(self, action, body, **headers):
        connection = self.send(action, body, **headers)
        try:
            response = connection.getresponse()
            return response.status, json.loads(response.read())
        finally:
            connection.close()

    def ask(self, action, **body):
        status, reply = self.post(action, body)
        assert status == 200, reply
        return reply


class Designer:
    """One tab. Rows and columns count from 1; halves are edges and vertices, and 0 is outside."""

    def __init__(self, context, address):
        from playwright.sync_api import expect

        self.expect, self.page, self.errors = expect, context.new_page(), []
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self._boards = []
        self.page.on("response", self._note_geometry)
        self.page.goto(address)

    def _note_geometry(self, response):
        if response.url.endswith("/api/board"):
            self._boards.append(response)

    def __getitem__(self, selector):
        """The elements of a selector, or of a pair of one and a text that they hold."""
        selector, text = selector if isinstance(selector, tuple) else (selector, None)
        return self.page.locator(selector, has_text=text)

    def settle(self):
        self.expect(self["#stage"]).not_to_have_attribute("aria-busy", "true")
        self.expect(self["#verdict"]).to_have_attribute("data-busy", "false")

    def saved(self):
        """Waits until the work is on the shelf, and returns its file's name."""
        self.expect(self["#saved"]).to_have_text("Saved")
        return self["#file-name"].inner_text()

    def resize(self, side, cells):
        self.page.get_by_label(side, exact=True).fill(str(cells))
        self.keys("Enter")
        self.settle()

    def sees(self, verdict):
        self.expect(self["#verdict-title"]).to_have_text(verdict)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def pick(self, genre):
        self["#choose"].click()
        self["#genres"].get_by_role("button", name=genre, exact=True).click()
        self.expect(self["#genre-title"]).to_have_text(genre)
        self.settle()

    def paste(self, text, settle=True):
        self.press("Paste a link…")
        self["#pasted"].fill(text)
        self.press("Open")
        self.expect(self["#paste-dialog"]).to_be_hidden()
        if settle:
            self.settle()

    def open(self, **files):
        """Opens files that are named by their endings, as in `open(rules="...")`."""
        payloads = [{"name": f"mine.{k}", "mimeType": "text/plain", "buffer": v.encode()} for k, v in files.items()]
        self["#files"].set_input_files(payloads)
        self.expect(self["#source"]).to_have_value(files["rules"])
        self.settle()

    def _geometry(self):
        """The board's geometry, and a function from its points to those on the screen."""
        self.settle()  # the board may be about to change its size
        while "geometry" not in self._boards[-1].json():  # it is sent only when it changes
            self._boards.pop()
        geometry, frame = self._boards[-1].json()["geometry"], self["#overlay"].bounding_box()
        scale = frame["width"] / geometry["width"]
        return geometry, lambda x, y: (frame["x"] + scale * x, frame["y"] + scale * y)

    def point(self, row, column):
        geometry, on_screen = self._geometry()
        cell = geometry["cell"]
        return on_screen(geometry["left"] + (column - 0.5) * cell, geometry["top"] + (row - 0.5) * cell)

    def points(self, *places):
        """Where these places of any tiling are on the screen."""
        geometry, on_screen = self._geometry()
        return [on_screen(*geometry["places"][str(place)]["at"][0]) for place in places]

    def click(self, row, column, **options):
        self.page.mouse.click(*self.point(row, column), **options)

    def write(self, row, column, text):
        self.click(row, column)
        self.page.keyboard.type(text)

    def drag(self, *spots):
        self.stroke(*(self.point(*spot) for spot in spots))

    def stroke(self, first, *others):
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for other in others:
            self.page.mouse.move(*other)
        self.page.mouse.up()

    def download(self, label):
        """The name and the bytes of what that button of the export dialog saves."""
        self.press("Save and share…")
        with self.page.expect_download() as download:
            self.press(label)
        self["#export-dialog [data-close]"].click()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def puzzle_text(self):
        """The saved puzzle, without the padding of its columns."""
        return re.sub(" +", " ", self.download("Save .puzzle")[1].decode())
