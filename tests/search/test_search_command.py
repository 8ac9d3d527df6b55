"""`search`, `merge` and --hashsoup, as users meet them."""

import csv
import json
import shutil
import signal
import unittest
from pathlib import Path

from program import PATIENCE, ProgramTest


class SearchTest(ProgramTest):
    def census(self, line, **options):
        census = json.loads(self.output(f"{line} --json", **options))
        census.pop("seconds", None)
        return census

    def saved(self, name):
        return json.loads((self.folder / name).read_text())

    def assert_is_prefix(self, census):
        [soups] = census["ranges"]
        self.assertGreater(int(census["soups"]), 0)
        self.assertEqual(census, self.census(f"search --seed {soups['seed']} --soups {census['soups']}"))


class Results(SearchTest):
    def test_table_and_files(self):
        table = self.output("search --seed test --first 838 --soups 1 -o a.json -o a.csv -o a.txt -o a.html")
        self.assertRegex(table, r"xs4_33 +block +test838")
        self.assertIn("swarlife view --hashsoup test838", table)
        objects = self.saved("a.json")["objects"]
        self.assertEqual(objects["xs13_4a960ui"], "1")
        rows = csv.DictReader((self.folder / "a.csv").read_text().splitlines())
        self.assertEqual({row["apgcode"]: row["count"] for row in rows}, objects)
        self.assertIn("\nxs13_4a960ui 838\n", (self.folder / "a.txt").read_text())
        self.assertNotIn("http", (self.folder / "a.html").read_text())
        self.assert_fails("run a.html -g 0", 1, "a census")
        self.assertEqual(json.loads(self.output("identify --hashsoup test838 --json"))["objects"], objects)

    def test_merge(self):
        self.output("search --seed m --soups 30 -o a.json")
        self.output("search --seed m --soups 20 --first 30 -o b.json")
        self.assertEqual(self.census("merge b.json a.json"), self.census("search --seed m --soups 50"))
        self.assert_fails("merge a.json b.json a.json -o all.json", 1, "a.json", "m0", "twice")
        self.assertEqual(self.files(), ["a.json", "b.json"])

    def test_own_soups(self):
        stream = "x = 2, y = 2, rule = /2/3\nAB$AB!\n"
        self.assertEqual(self.census("search --stdin", input=stream * 3)["objects"], {"xq1_03_3": "3"})
        self.assert_fails("search --stdin -o a.json", 1, "line 3", "B3/S23", input=stream + "glider\n")
        self.assertEqual(self.saved("a.json")["soups"], "1")

    def test_a_time_limit(self):
        self.assert_is_prefix(self.census("search --seed t --time-limit 300ms"))

    def test_mistakes_show_before_the_search(self):
        self.assert_fails("search -o a.rle", 1, ".json")
        self.assert_fails("search -o missing/a.json", 1, "missing/a.json")
        self.assert_fails("search --rule B2/S --checkpoint c.json", 1, "explode")
        self.assert_fails("search --symmetry C3", 1, "D8_1")
        self.assert_fails("run glider --symmetry C1", 2, "--hashsoup")
        self.assertEqual(self.files(), [])


class Stopping(SearchTest):
    def started(self, line):
        process = self.start(f"search {line} --checkpoint c.json",
                             preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.wait_for((self.folder / "c.json").exists)
        return process

    def test_ctrl_c_saves_a_prefix(self):
        process = self.started("-o out.json")
        process.send_signal(signal.SIGINT)
        _, messages = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, 130)
        census = self.saved("out.json")
        self.assertIn("the seed is " + census["ranges"][0]["seed"], messages)
        self.assert_is_prefix(census)

    def test_resuming_after_kill(self):
        process = self.started("--checkpoint-every 10ms")
        self.assert_fails("search --checkpoint c.json", 1, "c.json")
        process.kill()
        process.wait()
        soups = int(self.saved("c.json")["soups"]) + 50
        census = self.census(f"search --soups {soups} --checkpoint c.json")
        self.assertEqual(int(census["soups"]), soups)
        self.assert_is_prefix(census)

    def test_a_checkpoint_of_version_1(self):
        shutil.copy(Path(__file__).with_name("version-1.checkpoint"), self.folder / "c")
        for other in ("--seed other", "--first 1", "--rule B36/S23", "--symmetry D8_1", "--soups 3"):
            self.assert_fails(f"search {other} --checkpoint c", 1, "another search")
        self.assertEqual(self.census("search --soups 40 --checkpoint c"),
                         self.census("search --soups 40 --seed kept"))


if __name__ == "__main__":
    unittest.main()
