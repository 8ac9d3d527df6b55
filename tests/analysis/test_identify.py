"""identify, as a user calls it."""

import gzip
import json
import subprocess
import unittest

from program import ProgramTest

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n"


class Identify(ProgramTest):
    def identity(self, line):
        return json.loads(self.output(f"identify {line} --json"))

    def test_json_has_the_fields_that_apply(self):
        self.assertEqual(self.identity("glider"), {
            "kind": "spaceship", "period": "4", "dx": "1", "dy": "1", "speed": "c/4 diagonal",
            "apgcode": "xq4_153", "population": "5", "proven": True, "objects": {"xq4_153": "1"},
            "mod": "2", "heat": 4, "volatility": 1, "strict_volatility": 1, "min_population": "5",
            "max_population": "5", "symmetry": "C1", "min_rule": "B3aijn/S2ae3jnr",
            "max_rule": "B2ikn34-r5-n678/S0234-k5678", "lifespan": "0"})
        self.assertEqual(self.identity("3o$3o!"), {
            "kind": "settles", "period": "1", "settles_at": "0", "population": "6", "proven": True,
            "lifespan": "1", "ash_period": "1", "escaping": "0", "objects": {"xs6_696": "1"}})
        self.assertEqual(self.identity("diehard"), {
            "kind": "dies", "settles_at": "130", "population": "0", "proven": True, "lifespan": "130",
            "objects": {}})
        self.assertEqual(self.identity("acorn --limit 30"),
                         {"kind": "unresolved", "generation": "30", "population": "57", "proven": False})
        gun = self.identity("gosper-gun")
        self.assertEqual([gun[key] for key in ("kind", "period", "dx", "proven", "emits")],
                         ["gun", "30", "0", True, {"xq4_153": "1"}])

    def test_the_text_names_objects_and_gives_the_ash_its_own_period(self):
        text = self.output("identify r-pentomino")
        self.assertIn("Settles at generation 1,103, with 116 cells.", text)
        self.assertIn("6 ships fly away, and what stays repeats every 2 generations.", text)
        self.assertRegex(text, r"8 +block +xs4_33\n +6 +glider +xq4_153")
        self.assertIn("Proven", self.output("identify gosper-gun"))

    def test_objects_have_positions_and_velocities(self):
        self.assertEqual(self.identity("bo$2bo4b2o$3o4b2o! --objects")["placed_objects"], [
            {"apgcode": "xq4_153", "name": "glider", "x": "0", "y": "0", "width": "3", "height": "3",
             "period": "4", "dx": "1", "dy": "1", "speed": "c/4 diagonal"},
            {"apgcode": "xs4_33", "name": "block", "x": "7", "y": "1", "width": "2", "height": "2",
             "period": "1", "dx": "0", "dy": "0"}])

    def test_the_ash_is_saved_with_or_without_its_ships(self):
        self.output("identify r-pentomino -o all.rle")
        self.assertEqual(self.report("all.rle")["hash"], self.report("r-pentomino -g 1103")["hash"])
        ash = self.output("identify r-pentomino --without-ships -o -")
        self.assertEqual(self.report("-", input=ash)["population"], "86")
        self.assert_fails("identify gosper-gun -o gun.rle", 1, "no ash")
        self.assertEqual(self.files(), ["all.rle"])

    def test_a_claimed_period_is_checked(self):
        self.assertEqual(self.identity("glider --period 4e20"), {
            "period": str(4 * 10**20), "holds": True, "dx": str(10**20), "dy": str(10**20),
            "speed": "c/4 diagonal", "least_period": "4"})
        done = self.assert_fails("identify pentadecathlon --period 20 --json", 1)
        self.assertEqual(json.loads(done.stdout), {"period": "20", "holds": False})

    def test_a_time_limit_ends_an_endless_search(self):
        done = self.call("identify --soup 16 --rule B2/S --time-limit 50ms")
        self.assertEqual(done.returncode, 0)
        self.assertIn("unresolved", done.stdout)
        self.assertIn("--limit", done.stderr)

    def test_a_gun_is_filmed_wherever_it_lies(self):
        self.output("convert gosper-gun far.rle --move 10^20,0")
        self.assertIn("seamless", self.output("render far.rle -o far.gif"))

    def test_bad_usage(self):
        self.assert_fails("identify", 2, "PATTERN")
        self.assert_fails("identify glider --limit 0", 2, "--limit")
        self.assert_fails("identify glider block", 2, "--batch")
        self.assert_fails("identify glider --without-ships", 2, "--output")
        self.assert_fails("identify --batch glider -o ash.rle", 2, "--batch")


class Batch(ProgramTest):
    def results(self, line, status=0, **options):
        done = self.call(f"identify --batch --json {line}", **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return [json.loads(text) for text in done.stdout.splitlines()]

    def test_a_stream_may_mix_formats_and_rules(self):
        stream = (f"#N glider\n{GLIDER}\n3o!\nxs4_33\n!Name: boat\nOO.\nO.O\n.O.\npulsar\n"
                  "x = 4, y = 2, rule = B2/S\no2bo$b2o!\n#Life 1.06\n0 0\n")
        results = self.results("", input=stream.replace("\n", "\r\n"))
        self.assertEqual([(result["line"], result.get("apgcode", "")[:7]) for result in results], [
            ("1", "xq4_153"), ("6", "xp2_7"), ("7", "xs4_33"), ("8", "xs5_253"), ("12", "xp3_co9"),
            ("13", "xq1_69"), ("15", "")])

    def test_a_bad_pattern_gets_its_own_report(self):
        stream = f'3o!\n"no\\thing"\nx = 1, y = 1, rule = B9\no!\n{GLIDER}'
        results = self.results("- missing.rle block", 1, input=stream)
        self.assertEqual([result.get("apgcode", "error" in result) for result in results],
                         ["xp2_7", True, True, "xq4_153", True, "xs4_33"])
        self.assertIn("no such file", results[4]["error"])

    def test_a_file_holds_one_pattern_with_prose_or_many(self):
        (self.folder / "one.rle").write_text(GLIDER + "Found in 1969.\nEnjoy!\n")
        (self.folder / "many.gz").write_bytes(gzip.compress((GLIDER * 2).encode()))
        self.assertEqual([(result["source"], result.get("line")) for result in self.results("one.rle many.gz")],
                         [("one.rle", None), ("many.gz", "1"), ("many.gz", "4")])
        self.assertIn("many.gz:4:\n  A spaceship", self.output("identify --batch many.gz"))

    def test_the_order_does_not_depend_on_threads(self):
        stream = "acorn\n" + "".join(f"{length}o!\n" for length in range(1, 40))
        self.assertEqual(self.results("--threads 4", input=stream), self.results("--threads 1", input=stream))

    def test_each_answer_comes_before_the_next_question(self):
        process = self.start("identify --batch --json", stdin=subprocess.PIPE)
        for text, code in (("3o!\n", "xp2_7"), (GLIDER, "xq4_153")):
            process.stdin.write(text)
            process.stdin.flush()
            self.assertEqual(json.loads(process.stdout.readline())["apgcode"], code)
        process.stdin.close()
        self.assertEqual(process.wait(), 0)


if __name__ == "__main__":
    unittest.main()
