"""The checkpoints with more states and the pickles of the second release still open, whole.

The folder second/ holds what that release wrote. Never change it to make this test pass.
"""

import importlib.util
import pickle
import shutil
import unittest
from pathlib import Path

from program import ProgramTest

RELEASE = Path(__file__).parent / "second"


class SecondRelease(ProgramTest):
    def test_its_checkpoints_resume(self):
        shutil.copytree(RELEASE, self.folder, dirs_exist_ok=True)
        for name, start in {"generations.mc": "--soup 12 --rule StarWars:T20,16",
                            "history.rle": "r-pentomino --rule LifeHistory", "super.mc.gz": "acorn --rule LifeSuper",
                            "table.mc": "BA8C! --rule WireWorld", "range.rle": "--soup 20 --rule Bugs"}.items():
            resumed = self.call(f"run {start} -g 45 --checkpoint {name} -o -")
            self.assertIn("resuming", resumed.stderr, name)
            self.assertEqual(resumed.stdout, self.output(f"run {start} -g 45 -o -"), name)

    @unittest.skipUnless(importlib.util.find_spec("swarlife"), "the Python package is not built")
    def test_its_pickles_open(self):
        import swarlife as sl
        old = pickle.loads((RELEASE / "values.pickle").read_bytes())
        glider = sl.Pattern("glider")
        self.assertEqual((old["far"], old["far"].generation), (glider.shift(10**30, 10**30), 4 * 10**30))
        self.assertEqual(old["marks"].state_counts(), {1: 3, 2: 2})
        self.assertEqual((old["table"].state_counts(), old["table"][1].population), ({2: 2}, 0))
        self.assertEqual(old["torus"][27], glider.with_rule("B3/S23:T8,8"))
        identity = old["identity"]
        self.assertEqual((identity.lifespan, identity.ash.population, len(identity.placed_objects)), (1103, 116, 25))
        self.assertIn("lifespan=1103", repr(identity))
        self.assertEqual(old["census"].objects, sl.search(5, seed="test").objects)
        self.assertEqual(old["row"], old["census"].rows()[0])
        self.assertIsInstance(old["picture"], sl.Picture)
        self.assertEqual(old["box"], glider.bounding_box)


if __name__ == "__main__":
    unittest.main()
