"""What the tests of the built program have in common. SWARLIFE is the program's path."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

PROGRAM = str(Path(os.environ.get("SWARLIFE", "build/swarlife")).resolve())
PATIENCE = 240  # Seconds. Only a hang takes this long, even under a sanitizer.


def cells(report):
    """The part of a report that every engine must agree on."""
    return {key: report.get(key) for key in ("generation", "population", "bbox", "rule", "hash")}


class ProgramTest(unittest.TestCase):
    """Runs each test in an empty folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def call(self, line, *, launcher=(), **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.run([*launcher, PROGRAM, *line.split()], cwd=self.folder, text=True,
                              timeout=PATIENCE, **options)

    def output(self, line, **options):
        done = self.call(line, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def reports(self, line, **options):
        lines = self.output(f"run {line} --json --hash", **options).splitlines()
        return [json.loads(text) for text in lines]

    def report(self, line, **options):
        [only] = self.reports(line, **options)
        return only

    def assert_fails(self, line, status, *words, **options):
        done = self.call(line, **options)
        self.assertEqual(done.returncode, status, f"{line}: {done.stderr}")
        for word in words:
            self.assertIn(word, done.stderr)
        return done

    def start(self, line, *, launcher=(), **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen([*launcher, PROGRAM, *line.split()], cwd=self.folder, text=True,
                                   **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.terminate)
        return process

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline, "waited in vain")
            time.sleep(0.005)

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())
