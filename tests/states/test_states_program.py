"""The commands on patterns with more than two states."""

import struct
import unittest

from program import ProgramTest, cells

STAR_WARS = "--soup 30 --seed 2 --rule StarWars:T50,40"


class States(ProgramTest):
    def test_the_report_counts_each_state(self):
        (self.folder / "ship").write_text("x = 2, y = 2, rule = /2/4\nBA$BA!\n")
        report = self.report("ship -g 3 --states")
        self.assertEqual((report["population"], report["states"]), ("6", {"1": "2", "2": "2", "3": "2"}))
        heading, row = self.output("run ship --states --csv").splitlines()
        self.assertEqual(heading.split(",")[-3:], ["state_1", "state_2", "state_3"])
        self.assertEqual(row.split(",")[-3:], ["2", "2", "0"])
        self.assertRegex(self.output("run ship --states"), r"state 2 +2\n")
        self.assertNotIn("states", self.report("ship"))

    def test_history_shows_the_envelope_of_a_plain_pattern(self):
        marked = self.report("blinker --rule LifeHistory -g 3 --states -o envelope.rle")
        self.assertEqual(marked["states"], {"1": "3", "2": "2"})
        self.assertEqual(cells(marked), {**cells(self.report("blinker -g 3")), "rule": "LifeHistory"})
        self.assertIn(".A$BAB$.A!", (self.folder / "envelope.rle").read_text())

    def test_marks_that_nobody_sees_run_on_the_two_state_engines(self):
        line = "gosper-gun -g 10^30"
        self.assertEqual(self.report(line + " --rule LifeHistory")["hash"], self.report(line)["hash"])

    def test_a_checkpoint_resumes_with_its_states(self):
        for number, start in enumerate([STAR_WARS, "acorn --rule LifeHistory", "acorn --rule LifeSuper"]):
            for name in (f"{number}.rle", f"{number}.mc"):
                self.output(f"run {start} -g 30 --checkpoint {name}")
                self.assertEqual(self.output(f"run {start} -g 70 --checkpoint {name} -o -"),
                                 self.output(f"run {start} -g 70 -o -"))

    def test_a_checkpoint_without_marks_gets_them_from_the_start(self):
        self.output("run r-pentomino -g 100 --checkpoint c.mc")
        line = "r-pentomino --rule LifeHistory -g 200 --states"
        self.assertEqual(self.report(f"{line} --checkpoint c.mc")["states"]["2"], "1431")
        self.assertEqual(self.report(f"{line} --checkpoint c.mc")["states"], self.report(line)["states"])

    def test_marks_are_saved_when_memory_runs_out_whatever_the_engine(self):
        start = "--soup 20 --rule B2/SHistory"
        self.assert_fails(f"run {start} --engine quick -g 1e9 --memory 1M -o z.mc --checkpoint zc.mc", 1, "saved")
        reached = self.report("z.mc --states")
        expected = self.report(f"{start} -g {reached['generation']} --states")
        for report in (reached, self.report("zc.mc --states")):
            self.assertEqual((cells(report), report["states"]), (cells(expected), expected["states"]))

    def test_a_checkpoint_whose_marks_changed_is_refused(self):
        line = "run blinker --rule LifeHistory -g 3 --checkpoint save.rle"
        self.output(line)
        saved = self.folder / "save.rle"
        saved.write_text(saved.read_text().replace("BAB", "BAD"))
        self.assert_fails(line, 1, "damaged")

    def test_convert_turns_states_and_marks_in_place(self):
        (self.folder / "row").write_text("x = 3, y = 1, rule = LifeHistory\nBAD!\n")
        self.assertEqual(self.output("convert row - --rotate 90 --add block --at 0,1"),
                         "#CXRLE Pos=0,0\nx = 2, y = 3, rule = LifeHistory\nB$2A$2A!\n")

    def test_pictures_have_the_colours_of_the_rule(self):
        self.output(f"render {STAR_WARS} -g 5 -o wars.png")
        self.output(f"render {STAR_WARS} --frames 3 -o wars.gif")
        colours = struct.pack("12B", 48, 48, 48, 255, 0, 0, 255, 127, 0, 255, 255, 0)
        for name in ("wars.png", "wars.gif"):
            self.assertIn(colours, (self.folder / name).read_bytes())

    def test_an_engine_for_two_states_names_one_that_suits(self):
        self.assert_fails(f"run {STAR_WARS} --engine quick", 1, "two-state", "planes")


if __name__ == "__main__":
    unittest.main()
