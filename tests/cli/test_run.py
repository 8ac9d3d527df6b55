"""`swarlife run`: its options, its reports and its answers to bad input."""

import csv
import gzip
import json
import os
import re
import resource
import shutil
import subprocess
import unittest

from program import PROGRAM, ProgramTest, cells

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


class Reports(ProgramTest):
    def test_json(self):
        report = self.report("- -g 4 --engine naive", input=GLIDER)
        self.assertRegex(report.pop("hash"), "^[0-9a-f]{16}$")
        self.assertIsInstance(report.pop("seconds"), float)
        self.assertEqual(report, {
            "generation": "4", "population": "5",
            "bbox": {"x": "1", "y": "1", "width": "3", "height": "3"},
            "rule": "B3/S23", "engine": "naive", "engines": ["naive"]})

    def test_an_empty_pattern_has_no_box(self):
        self.assertIsNone(self.report("- -g 1", input="o!")["bbox"])
        [row] = csv.DictReader(self.output("run - -g 1 --csv", input="o!").splitlines())
        self.assertEqual((row["population"], row["x"], row["height"]), ("0", "", ""))

    def test_csv_says_what_json_says(self):
        line = "--soup 20x20 --rule B36/S23:T20,20 -g 9 --every 3"
        rows = list(csv.DictReader(self.output(f"run {line} --csv --hash").splitlines()))
        for row in rows:
            row["bbox"] = {key: row[key] for key in ("x", "y", "width", "height")}
        self.assertEqual(list(map(cells, rows)), list(map(cells, self.reports(line))))

    def test_for_people(self):
        text = self.output("run r-pentomino -g 1103")
        self.assertRegex(text, r"generation +1,103\npopulation +116\nbounding box +501 x 525 ")
        self.assertEqual(len(self.output("run glider -g 4 --every 2").splitlines()), 4)

    def test_every_counts_from_the_generation_of_the_file(self):
        for options, expected in [("-g 10 --every 4", [7, 11, 15, 17]), ("-g 0 --every 4", [7]),
                                  ("-g 8 --every 4", [7, 11, 15]), ("-g 2 --every 1e30", [7, 9])]:
            reports = self.reports(f"- {options}", input="#CXRLE Gen=7\n" + GLIDER)
            self.assertEqual([int(report["generation"]) for report in reports], expected)

    def test_version_names_the_instruction_set_in_use(self):
        sets = re.search(r"runs (.*)\)", self.output("--version"))[1].split(", ")
        forced = self.output("--version", env={**os.environ, "SWARLIFE_INSTRUCTION_SET": sets[-1]})
        self.assertIn(f"instruction set: {sets[-1]} ", forced)


class Input(ProgramTest):
    def test_spellings_of_a_count(self):
        for text, count in {"0": 0, "007": 7, "010": 10, "1,000": 1000, "1_000": 1000, "1e3": 1000,
                            "2.5E2": 250, "10^3": 1000, "3*2^4+1": 49, "2^10-1": 1023}.items():
            self.assertEqual(self.report(f"xs4_33 -g {text}")["generation"], str(count))

    def test_a_soup_depends_on_size_density_and_seed_alone(self):
        soup = "--soup 70x50 --density 0.375 --seed 2^64-1 -g 0"
        first = self.report(soup)
        self.assertEqual(first["bbox"], {"x": "0", "y": "0", "width": "70", "height": "50"})
        self.assertEqual(cells(first), cells(self.report(soup + " --engine naive --threads 1")))
        self.assertEqual(cells(first), cells(self.report(soup + " --density 37.5%")))
        self.assertNotEqual(first["hash"], self.report(soup + " --seed 1")["hash"])

    def test_gzip_on_standard_input(self):
        (self.folder / "packed").write_bytes(gzip.compress(GLIDER.encode()))
        with open(self.folder / "packed", "rb") as packed:
            self.assertEqual(self.report("- -g 8", stdin=packed)["bbox"]["x"], "2")

    def test_bad_usage(self):
        for line, word in {
            "": "command", "walk": "unknown command",
            "run -g 1": "PATTERN", "run glider acorn -g 1": "acorn",
            "run glider -g 1 --fast": "--fast", "run glider --soup 8x8 -g 1": "--soup",
            "run glider -g 1 --seed 1": "--soup", "run glider -g 1 --json --csv": "--csv",
            "run glider -g 1 --engine best": "naive", "run glider -g 1 --instruction-set x": "one of",
            "run glider -g 1 --checkpoint-every 1s": "--checkpoint",
            "run glider -g 1 --checkpoint a.mc -o ./a.mc": "different files",
        }.items():
            self.assert_fails(line, 2, word)

    def test_bad_values_name_their_option(self):
        for option, values in {
            "--generations": "-1 ten 1.5 1.000 1,5 1e 1e-3 1.25e1 2^ 2^2^2 0x10 10^1e10 1-2 5k",
            "--every": "0", "--threads": "0 1e9", "--memory": "0 lots 4X -1G nan 1e30G",
            "--soup": "0x4 4x x4 4x4x4 3e9x1", "--density": "1.5 -0.1 nan 50", "--seed": "2^64",
            "--checkpoint-every": "0 soon 5y",
        }.items():
            for value in values.split():
                self.assert_fails(f"run --soup 4x4 -g 1 --checkpoint c.mc {option}={value}", 2,
                                  option, f"'{value}'")

    def test_bad_input(self):
        (self.folder / "bad.rle").write_text("x = 3, y = 3, rule = B9/S2\n3o!\n")
        self.assert_fails("run bad.rle -g 1", 1, "bad.rle", "1", "B9")
        self.assert_fails("run missing.rle -g 1", 1, "missing.rle")
        self.assert_fails("run glider -g 1 --rule B3/S29", 1, "B3/S29")
        self.assert_fails("run glider -g 1 --engine abrash", 1, "auto")
        self.assert_fails("run --soup 1e6 --rule B3/S23:T1000000 -g 1 --engine dense --memory 1G", 1,
                          "GiB of memory", "budget is 1.0 GiB")

    def test_without_its_module_mpi_says_what_to_install(self):
        alone = shutil.copy(PROGRAM, self.folder)
        done = subprocess.run([alone, "run", "--mpi", "glider", "-g", "1"], capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("libopenmpi-dev", done.stderr)


class Output(ProgramTest):
    def test_a_saved_run_goes_on_where_it_stopped(self):
        start = "#C keep me\nx = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!\n"
        whole = cells(self.report("- -g 30", input=start))
        for name in ("a.rle", "a.mc", "a.rle.gz", "a.mc.gz"):
            self.report(f"- -g 13 -o {name}", input=start)
            self.assertEqual(cells(self.report(f"{name} -g 17")), whole)
        self.assertIn("keep me", (self.folder / "a.rle").read_text())

    def test_a_dash_moves_the_report_to_standard_error(self):
        done = self.call("run glider -g 4 --json --hash -o -")
        self.assertEqual(cells(self.report("- -g 0", input=done.stdout)),
                         cells(json.loads(done.stderr)))

    def test_a_bad_path_is_reported_before_the_run(self):
        for option in ("-o nowhere/a.rle", "-o a.doc", "-o .", "--checkpoint nowhere/a.mc"):
            done = self.call(f"run glider -g 4 --every 1 {option}")
            self.assertEqual((done.returncode, done.stdout), (1, ""), done.stderr)
            self.assertIn(option.split()[1], done.stderr)

    def test_a_failed_write_leaves_the_old_file_whole(self):
        (self.folder / "a.rle").write_text(GLIDER)
        self.assert_fails("run --soup 200x200 -g 0 -o a.rle", 1, "a.rle", preexec_fn=lambda:
                          resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.assertEqual((self.folder / "a.rle").read_text(), GLIDER)
        self.assertEqual(self.files(), ["a.rle"])

    def test_a_lost_report_is_a_failure(self):
        with open("/dev/full", "w") as full:
            self.assert_fails("run glider -g 4", 1, "standard output", stdout=full)


class UsersText(ProgramTest):
    def write_rule(self, name, folder="."):
        (self.folder / folder).mkdir(exist_ok=True)
        (self.folder / folder / f"{name}.rule").write_text(
            f"@RULE {name}\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n")

    def test_a_rules_name_stays_text_in_json_and_csv(self):
        for name, field in (('a"b', 'a"b'), ("=1+1", "'=1+1")):
            self.write_rule(name)
            self.assertEqual(self.report(f"o! --rule {name} --rule-path .")["rule"], name)
            [row] = csv.DictReader(self.output(f"run o! --rule {name} --rule-path . --csv").splitlines())
            self.assertEqual(row["rule"], field)

    def test_convert_keeps_every_rule_path_with_a_soup(self):
        self.write_rule("First", "a")
        self.write_rule("Second", "b")
        for name in ("First", "Second"):
            self.assertIn(name, self.output(f"convert --soup 4 --rule {name} --rule-path a --rule-path b -"))

    def test_convert_moves_round_a_torus(self):
        self.assertEqual(self.output("convert glider - --rule B3/S23:T8,8 --move 800,-16"),
                         self.output("convert glider - --rule B3/S23:T8,8"))

    def test_a_soup_too_large_names_the_budget_that_was_given(self):
        for command in ("run", "render -o a.png", "identify"):
            self.assert_fails(f"{command} --soup 2000000000 --memory 32M", 1, "32 MiB")


if __name__ == "__main__":
    unittest.main()
