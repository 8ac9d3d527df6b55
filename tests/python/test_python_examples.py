"""The examples give their known answers, with whichever swarlife this Python imports."""

import subprocess
import sys
import unittest
from pathlib import Path

from program import PATIENCE, ProgramTest

EXAMPLES = Path(__file__).resolve().parents[2] / "python/examples"


class Examples(ProgramTest):
    def printed_by(self, name):
        return subprocess.check_output([sys.executable, EXAMPLES / name], cwd=self.folder, text=True, timeout=PATIENCE)

    def test_eater_on_a_gun(self):
        self.assertIn("oscillator of period 30, proven: True", self.printed_by("eater_on_a_gun.py"))

    def test_two_glider_collisions(self):
        outcomes = {line.split(maxsplit=1)[1] for line in self.printed_by("two_glider_collisions.py").splitlines()}
        self.assertLessEqual({"nothing", "1 xs4_33", "1 xs7_178c", "1 xs8_6996", "4 xp2_7", "4 xs6_696"}, outcomes)

    def test_rule_sweep(self):
        self.assertIn("xq4_153", self.printed_by("rule_sweep.py"))

    def test_density_decay(self):
        generation, density = self.printed_by("density_decay.py").split()[-2:]
        self.assertEqual(generation, "4096")
        self.assertAlmostEqual(float(density), 0.03, delta=0.005)
        self.assertIn("<svg", (self.folder / "density.svg").read_text())


if __name__ == "__main__":
    unittest.main()
