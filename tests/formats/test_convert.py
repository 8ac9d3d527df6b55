"""`swarlife convert`, and how the program finds its PATTERN."""

import resource
import unittest

from program import ProgramTest, cells

GLIDER = "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


class Convert(ProgramTest):
    def test_a_chain_of_formats_keeps_everything(self):
        text = "#CXRLE Pos=-7,9 Gen=5\n#N Name\n#C note\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n"
        self.output("convert - a.mc.gz", input=text)
        self.output("convert a.mc.gz a.mc.gz")
        self.output("convert a.mc.gz b.rle.gz")
        self.assertEqual(self.output("convert b.rle.gz -"), text)
        self.assertEqual(self.files(), ["a.mc.gz", "b.rle.gz"])

    def test_losses_are_reported(self):
        done = self.call("convert glider a.cells --rule HighLife:T8,8")
        self.assertEqual((done.returncode, done.stdout), (0, ""))
        self.assertIn("rule B36/S23:T8,8", done.stderr)
        self.assertIn("position", done.stderr)

    def test_a_file_wins_over_a_name(self):
        self.assertEqual(self.output("convert glider -"), GLIDER)
        (self.folder / "glider").write_text("xs4_33")
        self.assertEqual(cells(self.report("glider -g 0")), cells(self.report("block -g 0")))

    def test_edits_apply_in_a_fixed_order(self):
        def edited(options):
            return self.output(f"convert glider - {options}").replace(", rule = B3/S23", "").split("\n")[:3]
        self.assertEqual(edited("--rotate 90"), ["#CXRLE Pos=0,0", "x = 3, y = 3", "o$obo$2o!"])
        self.assertEqual(edited("--rotate -90"), edited("--rotate 270"))
        self.assertEqual(edited("--flip x"), ["#CXRLE Pos=0,0", "x = 3, y = 3", "bo$o$3o!"])
        self.assertEqual(edited("--flip y --rotate 180"), edited("--flip x"))
        self.assertEqual(edited("--move -5,10 --crop 1,1,9,9"), ["#CXRLE Pos=-4,11", "x = 2, y = 2", "bo$2o!"])
        self.assertEqual(edited("--add block --at -3,1"), ["#CXRLE Pos=-3,0", "x = 6, y = 3", "4bo$2o3bo$2ob3o!"])
        self.output("convert glider far.mc --add glider --at 2^90,-7")
        self.assertEqual(self.report("far.mc")["bbox"]["width"], str(2**90 + 3))

    def test_edits_name_what_they_lose(self):
        self.assertIn("3 live cells", self.call("convert glider - --rule B3/S23:T8,8 --move 0,3").stderr)
        self.assertIn("B36/S23", self.call("convert glider - --add -", input="x=1,y=1,rule=B36/S23\no!").stderr)
        self.assert_fails("convert glider - --at 1,1", 2, "--add")
        self.assert_fails("convert glider - --rotate 45", 2, "--rotate", "90")
        self.assert_fails("convert glider - --move 1", 2, "--move")

    def test_a_soup_takes_the_place_of_the_pattern(self):
        self.output("convert --soup 40x30 --seed 3 soup.rle")
        self.assertEqual(cells(self.report("soup.rle")), cells(self.report("--soup 40x30 --seed 3")))
        self.assert_fails("convert --soup 9 glider a.rle", 2, "--soup")

    def test_a_soup_keeps_every_rule_path(self):
        for name in ("first", "second"):
            (self.folder / name).mkdir()
        (self.folder / "first/Idle.rule").write_text(
            "@RULE Idle\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n2,0,0,0,0,1\n")
        self.assertIn("rule = Idle", self.output("convert --soup 8 - --rule Idle --rule-path first --rule-path second"))

    def test_mistakes_write_nothing(self):
        self.assert_fails("convert glider", 2, "OUT")
        self.assert_fails("convert glider a.txt", 1, "a.txt", ".rle")
        self.assert_fails("convert glider no/a.rle", 1, "no/a.rle")
        self.assert_fails("convert - a.rle", 1, "standard input: line 2", input="3o$\n?")
        self.assertEqual(self.files(), [])

    def test_a_write_that_runs_out_of_room_keeps_the_old_file(self):
        self.output("run --soup 200x200 -g 0 -o soup.mc")
        self.output("convert glider a.rle")
        self.assert_fails("convert soup.mc a.rle", 1, "cannot write a.rle",
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)))
        self.assertEqual((self.folder / "a.rle").read_text(), GLIDER)
        self.assertEqual(self.files(), ["a.rle", "soup.mc"])


if __name__ == "__main__":
    unittest.main()
