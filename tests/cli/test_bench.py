"""`swarlife bench`. Any change in what an engine computes moves the signature."""

import unittest

from program import ProgramTest


class Bench(ProgramTest):
    def test_the_signature(self):
        output = self.output("bench")
        self.assertRegex(output, r"(?s)^cpu +\S.*\ninstruction set +\w+\n.*\ndense .*\nquick .*\nhash ")
        self.assertEqual(output.split()[-2:], ["signature", "1207989061e69be5"])

    def test_the_small_runs(self):
        output = self.output("bench --small")
        self.assertEqual(output.count(" µs\n"), 4)
        self.assertEqual(output.split()[-2:], ["signature", "93f13f63b9a73e82"])

    def test_the_classic_race(self):
        output = self.output("bench --classic")
        self.assertIn("the same 831 cells", output)
        rows = [line.split() for line in output.split("\n\n")[-1].splitlines()[1:]]
        self.assertEqual([row[0] for row in rows], ["naive", "pdp7", "abrash", "stafford", "proto-quicklife-1",
                                                    "proto-quicklife-2", "dense", "quick", "auto"])
        self.assertEqual(rows[0][-2:], ["1.0x", "1.0x"])


if __name__ == "__main__":
    unittest.main()
