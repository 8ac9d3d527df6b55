"""`swarlife convert`, and how the program finds its PATTERN."""

import resource
import unittest
import zipfile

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
        self.assertIn("3 live cells", self.call("convert glider - --rule B3/S23:P8,8 --move 0,3").stderr)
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

    def test_edits_keep_parity_or_refuse(self):
        gas = "x = 4, y = 3, rule = Rotations\n2obo$b3o$o!\n"
        self.assert_fails("convert - - --move 1,2", 1, "both must be even", input=gas)
        self.assert_fails("convert glider - --rule B45/S34L --rotate 90", 1, "quarter")
        for rule, flip in (("BBM", "x"), ("BBM", "y"), ("B45/S346L", "y")):
            self.output(f"run --soup 9x8 --rule {rule} -g 3 -o a.rle")
            self.output(f"convert a.rle b.rle --flip {flip} --move 2,4")
            self.assertEqual(*(self.report(f"{name} -g 6")["population"] for name in ("a.rle", "b.rle")))
            self.output("run a.rle -g 6 -o a.rle")
            self.output("run b.rle -g 6 -o b.rle")
            self.output(f"convert b.rle b.rle --flip {flip}")
            self.assertEqual(*(self.output(f"convert {name} - --rule Life").splitlines()[1:]
                               for name in ("a.rle", "b.rle")))


class Bundles(ProgramTest):
    RULE = "@RULE Coral\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"

    def bundle(self, members):
        with zipfile.ZipFile(self.folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in members.items():
                archive.writestr(name, text)

    def test_the_pattern_opens_with_its_rule_and_nothing_is_unpacked(self):
        self.bundle({"__MACOSX/._a.rle": "\0", "init.lua": "os.exit()", "more/b.rle": GLIDER,
                     "../Coral.rule": self.RULE, "a.rle": "x = 2, y = 1, rule = Coral\nAB!"})
        done = self.call("convert a.zip -")
        self.assertIn("AB!\n" + self.RULE, done.stdout)
        self.assertIn("first of 2 patterns", done.stderr)
        self.assertEqual(self.output("convert a.zip/more/b.rle -"), GLIDER)
        self.assert_fails("convert a.zip/c.rle -", 1, "no file 'c.rle'")
        self.assertEqual(self.files(), ["a.zip"])

    def test_faults_are_named(self):
        self.bundle({"make.lua": "x = 1"})
        self.assert_fails("convert a.zip -", 1, "scripts are never run")
        self.bundle({"a.rle": GLIDER, "padding": bytes(130 << 20)})
        self.assert_fails("convert a.zip -", 1, "past the limit")
        self.bundle({"a.rle": GLIDER})
        whole = (self.folder / "a.zip").read_bytes()
        for damaged in (whole[:-30], whole[:50] + b"x" + whole[51:]):
            (self.folder / "a.zip").write_bytes(damaged)
            self.assert_fails("convert a.zip -", 1, "damaged")


if __name__ == "__main__":
    unittest.main()
