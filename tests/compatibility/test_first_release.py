"""The commands, flags, exit statuses, JSON fields and files of release 0.1 still work.

The folder 0.1/ holds what that release wrote and answered. Never change it to make this test pass.
"""

import json
import re
import shutil
import unittest
from pathlib import Path

from program import ProgramTest

RELEASE = Path(__file__).parent / "0.1"


def as_recorded(report, record):
    """Only the recorded fields count. Of one that differs from run to run, such as "<float>", only the type."""
    def field(key):
        varies = isinstance(record[key], str) and record[key].startswith("<")
        return f"<{type(report[key]).__name__}>" if varies else report[key]
    return {key: field(key) for key in record if key in report}


class FirstRelease(ProgramTest):
    def test_its_calls_get_its_answers(self):
        for call in map(json.loads, (RELEASE / "calls.jsonl").read_text().splitlines()):
            with self.subTest(call["line"]):
                shutil.copytree(RELEASE, self.folder, dirs_exist_ok=True)
                done = self.call(call["line"])
                self.assertEqual(done.returncode, call["status"], done.stderr)
                if "output" in call:
                    self.assertEqual(done.stdout, call["output"])
                if "reports" in call:
                    reports = [json.loads(line) for line in done.stdout.splitlines()]
                    self.assertEqual(len(reports), len(call["reports"]))
                    self.assertEqual(list(map(as_recorded, reports, call["reports"])), call["reports"])

    def test_its_options_are_all_there(self):
        for command, *options in map(str.split, (RELEASE / "options.txt").read_text().splitlines()):
            listed = re.findall(r"--?[a-z][a-z-]*", self.output(f"{command} --help"))
            self.assertEqual(set(options) - set(listed), set(), command)

    def test_its_csv_columns_stay_in_place(self):
        heading, row = self.output("run glider -g 4 --csv --hash --engine quick").splitlines()
        self.assertEqual(heading, "generation,population,x,y,width,height,rule,engine,seconds,hash")
        self.assertEqual(row.split(",")[:8], ["4", "5", "1", "1", "3", "3", "B3/S23", "quick"])


if __name__ == "__main__":
    unittest.main()
