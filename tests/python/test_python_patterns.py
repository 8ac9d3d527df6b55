"""Patterns and universes in Python."""

import doctest
import multiprocessing
import pickle
import random
import subprocess
import sys
import unittest
import urllib.request

import numpy
import swarlife as sl
from program import PATIENCE, ProgramTest

GLIDER = sl.Pattern("bo$2bo$3o!")
FAR = 10**30 + 7

FADE = """@RULE Fade
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:permute
1,0,0,0,0,2
2,0,0,0,0,0
"""


def four_on(pattern):
    return pattern[4]


class Values(ProgramTest):
    def test_the_docstring_holds(self):
        self.assertEqual(doctest.testmod(sl), (0, 4))

    def test_the_algebra_is_that_of_sets(self):
        chance = random.Random(1)
        for offset in (0, -FAR):
            a, b = ({(offset + chance.randrange(-30, 30), chance.randrange(9)) for _ in range(99)} for _ in "ab")
            p, q = sl.Pattern.from_cells(a), sl.Pattern.from_cells(b)
            self.assertEqual([set(p | q), set(p & q), set(p - q), set(p ^ q)], [a | b, a & b, a - b, a ^ b])
            self.assertEqual(set(p.transform("rot90")), {(y, -x) for x, y in a})
            self.assertEqual(set(p[offset:, 2:5]), {(x, y) for x, y in a if x >= offset and 2 <= y < 5})
            self.assertEqual(p[sl.Box(offset, 2, 99, 3)], p[offset:, 2:5])
            self.assertTrue(all(cell in p and p[cell] == 1 for cell in a))
        self.assertFalse(GLIDER - GLIDER)
        self.assertIsNone(sl.Pattern().bounding_box)

    def test_equal_patterns_are_one_key(self):
        same = [GLIDER, sl.Pattern("glider"), GLIDER[4].shift(-1, -1), sl.Pattern(GLIDER.rle(), "23/3")]
        self.assertEqual(len({*same, GLIDER[1], GLIDER.with_rule("HighLife")}), 3)
        with self.assertRaises(AttributeError):
            GLIDER.population = 3

    def test_any_int_advances(self):
        self.assertEqual(GLIDER[4 * FAR], GLIDER.shift(FAR, FAR))
        self.assertEqual(GLIDER[4 * FAR].bounding_box, (FAR, FAR, 3, 3))
        self.assertEqual(GLIDER[numpy.int8(4)].generation, 4)
        flashing = GLIDER.with_rule("B03/S23")
        self.assertEqual(flashing[1][1][1], flashing[3])
        with self.assertRaisesRegex(sl.Error, "even and an odd"):
            flashing | flashing[1]

    def test_find_and_replace(self):
        block, beehive = sl.Pattern("block"), sl.Pattern("xs6_696")
        field = block | block.shift(FAR, 0) | block.shift(9, 9) | sl.Pattern.from_cells([(11, 11)])
        self.assertEqual(field.find(block).cells(), [(0, 0), (FAR, 0)])
        self.assertEqual(field.find(block, margin=0).population, 3)
        self.assertEqual(field.replace(block, beehive).population, 17)

    def test_every_format_comes_back(self):
        start = sl.Pattern("#C note\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!")[8]
        for suffix in ("rle", "mc", "rle.gz", "mc.gz"):
            start.save(self.folder / f"a.{suffix}")
            again = sl.read(self.folder / f"a.{suffix}")
            self.assertEqual((again, again.generation, again.comments), (start, 8, ("note",)))
        for format in ("cells", "lif"):
            with self.assertWarnsRegex(sl.PatternWarning, "B36/S23") as caught:
                self.assertEqual(sl.Pattern(start.to_text(format)).at(), GLIDER)
            self.assertEqual(caught.filename, __file__)
        self.assertEqual((GLIDER.apgcode, GLIDER.phase_code()), ("xq4_153", "153"))

    def test_soups_are_those_of_the_command_line(self):
        for rule in ("B3/S23", "B3/S23:T51,40", "B3/S23:T0,40"):
            self.assertEqual(sl.Pattern.soup(41, 31, density=0.3, seed=5, rule=rule),
                             sl.Pattern(self.output(f"convert --soup 41x31 --density 0.3 --seed 5 --rule {rule} -")))
        self.assertEqual(sl.Pattern.hashsoup("test0", "D4_+1").at(),
                         sl.Pattern(self.output("convert --hashsoup test0 --symmetry D4_+1 -")).at())

    def test_cells_off_the_grid_are_named(self):
        with self.assertWarnsRegex(sl.PatternWarning, "outside the grid"):
            self.assertEqual(GLIDER.with_rule("B3/S23:T4,6")[0].population, 3)

    def test_numpy(self):
        array = numpy.random.default_rng(1).random((70, 130)) < 0.5
        for view in (array, array.T, array[::-2, 1::3], array.astype(">i4"), array.astype(float), array.tolist()):
            height, width = numpy.shape(view)
            self.assertTrue(numpy.array_equal(sl.Pattern.from_numpy(view).to_numpy((0, 0, width, height)), view))
        self.assertEqual(numpy.array(GLIDER.shift(FAR, 0)).tolist(), [[0, 1, 0], [0, 0, 1], [1, 1, 1]])
        self.assertEqual(sl.Pattern().to_numpy().shape, (0, 0))

    def test_an_array_of_the_grids_size_is_the_board(self):
        array = (numpy.random.default_rng(2).random((21, 32)) < 0.4).astype(numpy.uint8)
        array[:, :3] = 0
        near = sum(numpy.roll(array, (dy, dx), (0, 1)) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        board = sl.Pattern.from_numpy(array, "B3/S23:T32,21")
        self.assertEqual(board[1].to_numpy().tolist(), ((near == 3) | (near == 4) & (array == 1)).tolist())
        self.assertEqual(board.shift(32 * FAR + 5, -3).to_numpy().tolist(), numpy.roll(array, (-3, 5), (0, 1)).tolist())
        self.assertEqual(board.transform("flip_x").population, board.population)
        self.assertEqual(board.transform("rot180").transform("rot180"), board)
        with self.assertRaisesRegex(sl.Error, "overlap"):
            board.transform("rot90")
        self.assertEqual(sl.Pattern.from_numpy(array, "B3/S23:P32,21").to_numpy().tolist(), array.tolist())

    def test_a_union_of_two_generations_is_a_new_start(self):
        late = GLIDER[237]
        self.assertEqual([p.generation for p in (late | GLIDER, GLIDER | late, late ^ GLIDER)], [0, 0, 0])
        self.assertEqual([p.generation for p in (late | late.shift(9, 0), late - GLIDER)], [237, 237])
        flashing = GLIDER.with_rule("B03/S23")
        self.assertEqual((flashing[3] | flashing[1]).generation, 1)

    def test_a_rule_travels_as_a_value(self):
        (self.folder / "Fade.rule").write_text(FADE)
        cell = sl.Pattern("o!", "Fade", rule_path=self.folder)
        (self.folder / "Fade.rule").unlink()
        rule = pickle.loads(pickle.dumps(cell.rule))
        self.assertEqual(rule, "Fade")
        for same in (cell.with_rule(cell.rule), sl.Pattern("o!", rule), sl.Pattern.soup(1, density=1, rule=rule),
                     sl.Pattern.from_cells([(0, 0)], rule), sl.Pattern.from_numpy([[1]], rule),
                     pickle.loads(pickle.dumps(cell))):
            self.assertEqual(same[1], cell[1])
        self.assertEqual(cell.with_rule("Fade:T5,5")[1].state_counts(), {2: 1})
        self.assertEqual(sl.identify_all(sl.Pattern("o!"), [rule])[0].kind, "dies")
        self.assertTrue(cell.png().startswith(b"\x89PNG"))

    def test_more_states(self):
        brain = sl.Pattern.from_numpy([[1, 2], [1, 2]], rule="/2/3")
        self.assertEqual((brain.states, brain.state_counts(), brain[1, 0]), (3, {1: 2, 2: 2}, 2))
        self.assertEqual(brain[5], brain.shift(-5, 0))
        self.assertEqual(brain[5].to_numpy().tolist(), [[1, 2], [1, 2]])
        self.assertEqual(brain.paint(brain, 2).cells(2), brain.cells())
        self.assertEqual(sl.Pattern("3o!", "LifeHistory")[1].to_numpy().tolist(), [[0, 1, 0], [2, 1, 2], [0, 1, 0]])

    def test_pickles(self):
        (self.folder / "Fade.rule").write_text(FADE)
        patterns = [sl.Pattern(), GLIDER[4 * FAR], GLIDER.shift(2**5000, 0), GLIDER.with_rule("B03/S23")[1],
                    GLIDER.with_rule("B3/S23:T4,4").shift(9, 9), sl.Pattern("3o!", "LifeHistory")[1],
                    sl.Pattern("o!", "Fade:P9,9", rule_path=self.folder)[1],
                    sl.Pattern("x = 1, y = 1, rule = Inline\nA!\n" + FADE.replace("Fade", "Inline"))]
        for pattern in patterns:
            again = pickle.loads(pickle.dumps(pattern))
            self.assertEqual((again, again.generation, again.state_counts()),
                             (pattern, pattern.generation, pattern.state_counts()))
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            self.assertEqual(pool.map(four_on, [GLIDER]), [GLIDER.shift(1, 1)])

    def test_a_pickle_of_version_1_opens(self):
        saved = (b"cbuiltins\ngetattr\n(cswarlife\nPattern\nV_restore\ntR(V[M2]\\u000a#R B3/S23\\u000a***$\\u000a"
                 b"4 0 0 0 1\\u000a\nI5\nI-1\nVB3/S23\n(lI7\n(ttR.")
        self.assertEqual(pickle.loads(saved).cells(), [(5, 0), (6, 0), (7, 0)])

    def test_importing_leaves_numpy_alone(self):
        script = "import sys, swarlife; swarlife.Pattern('acorn')[9]; print('numpy' in sys.modules)"
        self.assertEqual(subprocess.check_output([sys.executable, "-c", script], text=True), "False\n")


class Universes(unittest.TestCase):
    def test_it_runs_and_reloads(self):
        universe = sl.Universe(sl.Pattern("acorn"), engine="quick", threads=1, memory=2**26)
        self.assertTrue(universe.advance(5206))
        self.assertEqual((universe.generation, universe.population, universe.engine), (5206, 633, "quick"))
        self.assertEqual(universe.bounding_box, universe.pattern.bounding_box)
        universe.load(GLIDER)
        universe.advance(4)
        self.assertEqual(universe.pattern, GLIDER[4])

    def test_progress_can_stop_it(self):
        universe = sl.Universe(GLIDER, engine="quick")
        seen = []
        self.assertFalse(universe.advance(10**15, lambda now: seen.append(now) or len(seen) < 2))
        self.assertEqual([now.engine for now in seen], ["quick"] * 2)
        self.assertEqual(universe.pattern, GLIDER[universe.generation])


class Pictures(ProgramTest):
    def test_they_are_those_of_render(self):
        self.output("render glider -o a.png --size 64x48 --zoom 4 --region -2,-2,9,9 --theme dark")
        self.assertEqual(GLIDER.png(size=(64, 48), zoom=4, region=sl.Box(-2, -2, 9, 9), theme="dark"),
                         (self.folder / "a.png").read_bytes())
        self.output("render glider -o a.gif --no-follow --frames 3")
        self.assertEqual(GLIDER.gif(follow=False, frames=3), (self.folder / "a.gif").read_bytes())
        with self.assertRaisesRegex(sl.Error, "colour"):
            GLIDER.png(colour="red")

    def test_notebooks_get_one(self):
        for pattern in (sl.Pattern(), GLIDER, GLIDER | GLIDER.shift(FAR, 0), sl.Pattern.from_numpy([[1, 2]], "/2/3")):
            self.assertTrue(pattern._repr_png_().startswith(b"\x89PNG"))
        self.assertIn("data:image/gif;base64,R0lG", GLIDER.gif()._repr_html_())

    def test_the_viewer_shows_the_pattern(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with GLIDER[8].view(open_browser=False) as viewer:
            with direct.open(viewer.url + "api/state?after=0", timeout=PATIENCE) as response:
                self.assertIn(b'"generation":"8"', response.read())
        with self.assertRaises(OSError):
            direct.open(viewer.url, timeout=PATIENCE)


if __name__ == "__main__":
    unittest.main()
