"""The server of `view`: whom it serves and what it refuses. tests/e2e drives the page."""

import http.client
import json
import os
import signal
import unittest
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

from program import PATIENCE, ProgramTest


class Server(ProgramTest):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch.dict(os.environ, XDG_STATE_HOME=str(self.folder / "state")))
        self.process = self.start("view acorn --no-open")
        self.address = urlsplit(self.process.stdout.readline().strip())

    def ask(self, route, body=None, root=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.address.port, timeout=PATIENCE)
        self.addCleanup(connection.close)
        headers = {name.replace("_", "-"): value for name, value in
                   {"Content_Type": "application/octet-stream", **headers}.items()}
        connection.request("GET" if body is None else "POST", (root or self.address.path) + route, body, headers)
        response = connection.getresponse()
        self.headers = response.headers
        return response.status, response.read()

    def state(self):
        return json.loads(self.ask("api/state?after=0")[1])

    def test_serves_the_page_on_loopback_only(self):
        status, page = self.ask("")
        self.assertEqual((status, page[:15]), (200, b"<!doctype html>"))
        self.assertIn("default-src 'self'", self.headers["Content-Security-Policy"])
        sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        listening = [row[1] for row in sockets if row[3] == "0A" and row[1].endswith(f":{self.address.port:04X}")]
        self.assertEqual(listening, [f"0100007F:{self.address.port:04X}"])
        self.process.send_signal(signal.SIGINT)
        self.assertEqual(self.process.wait(PATIENCE), 130)

    def test_needs_this_runs_token(self):
        other = urlsplit(self.start("view --no-open").stdout.readline().strip()).path
        for root in ("/", other, self.address.path[:-2] + "/"):
            for route in ("", "main.js", "api/state?after=0"):
                self.assertEqual(self.ask(route, root=root)[0], 403)
            self.assertEqual(self.ask("api/step", "", root=root)[0], 403)
        self.assertEqual(self.state()["generation"], "0")

    def test_checks_host_and_origin(self):
        for host in ("pages.invalid", "localhost.invalid", "127.0.0.1.invalid:80", ""):
            self.assertEqual(self.ask("", Host=host)[0], 403)
        for origin in ("http://pages.invalid", "null", "http://127.0.0.1:1"):
            self.assertEqual(self.ask("api/step", "", Origin=origin)[0], 403)
        self.assertEqual(self.ask("api/pause", "", Host="localhost:8023", Origin="http://localhost:8023")[0], 200)

    def test_limits_a_body_before_reading_it(self):
        load = "api/load?name=x"
        self.assertEqual(self.ask(load, "", Content_Length=str(2**26 + 1))[0], 413)
        self.assertEqual(self.ask(load, "", Content_Length=str(2**64 + 5))[0], 413)
        self.assertEqual(self.ask(load, "", Transfer_Encoding="chunked")[0], 411)
        self.assertEqual(self.ask(load, "", Content_Encoding="gzip")[0], 415)
        self.assertEqual(self.ask(load, "", Content_Type="text/plain")[0], 415)

    def test_never_opens_a_path(self):
        (self.folder / "own.rle").write_text("2o$2o!")
        for path in ("own.rle", str(self.folder / "own.rle"), "-"):
            self.assertEqual(self.ask(path)[0], 404)
            self.assertEqual(self.ask(f"api/load?name={path}", path)[0], 400)
        self.assertEqual(self.ask("api/export?format=other.rle")[0], 200)
        self.assertEqual((self.files(), self.state()["population"]), (["own.rle"], "7"))

    def test_bad_requests_change_nothing(self):
        before = self.state()
        frame = "api/frame?snapshot=1&x=0&y=0&shift=0&width=9&height=9"
        self.assertEqual(self.ask(frame, Range="bytes=5000-6000")[0], 200)
        for route, body in [
                ("api/frame", None), (frame.replace("width=9", "width=0"), None),
                (frame.replace("width=9", "width=99999"), None), (frame.replace("x=0", "x=a"), None),
                (frame.replace("shift=0", "shift=-1"), None), ("api/export?format=png", None),
                ("api/draw?x=0&y=0&state=1", "1 2 3"), (f"api/draw?x={2**5000}&y=0&state=1", "0 0"),
                ("api/draw?x=0&y=0&state=2", "0 0"), ("api/select?x=0&y=0&width=0&height=1", ""), ("api/clear", ""),
                ("api/turn?orientation=up", ""), ("api/put-down?x=0&y=0", ""), ("api/paste?name=x", "?"),
                ("api/place?x=here&y=0", None), ("api/nearest?x=0", None), ("api/replace-with-floating", ""),
                ("api/restore?id=../own.rle&name=x", ""), ("api/discard?id=../own.rle", ""),
                ("api/speed?level=999", ""), ("api/go", "-1"), ("api/rule", b"\xff"), ("api/load?name=x", "")]:
            self.assertEqual(self.ask(route, body)[0], 400, route)
        self.assertEqual(self.state(), before)

    def test_a_port_in_use_is_an_error(self):
        self.assert_fails(f"view --no-open --port {self.address.port}", 1, "in use")

    def test_opens_the_browser_at_its_address(self):
        browser = self.folder / "browser"
        browser.write_text('#!/bin/sh\necho "$1" > part && mv part opened\n')
        browser.chmod(0o755)
        address = self.start("view", env={**os.environ, "BROWSER": str(browser)}).stdout.readline()
        self.wait_for((self.folder / "opened").exists)
        doorway = Path(urlsplit((self.folder / "opened").read_text().strip()).path)
        self.assertIn(f'url={address.strip()}"', doorway.read_text())

    def test_says_where_unsaved_work_is(self):
        self.ask(f"api/draw?x={2**100}&y=0&state=1", "0 0")
        self.process.send_signal(signal.SIGINT)
        draft = self.process.stderr.read().split()[-1]
        self.assertEqual(self.report(f"{draft} -g 0")["population"], "8")


if __name__ == "__main__":
    unittest.main()
