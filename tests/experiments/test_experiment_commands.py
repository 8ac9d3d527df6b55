"""The commands collide and catalyse."""

import json
import signal
import unittest

from program import PATIENCE, ProgramTest

HERSCHEL = "catalyse herschel --catalyst block --catalyst eater"


class Commands(ProgramTest):
    def test_collisions_as_lines_json_and_a_grid(self):
        lines = self.output("collide block --want nothing").splitlines()
        self.assertEqual({line.split()[1] for line in lines}, {"nothing"})
        self.assertEqual(self.report(f"{lines[0].split()[0]} -g 100")["population"], "0")
        finds = [json.loads(line) for line in self.output("collide --json -o all.json").splitlines()]
        self.assertEqual(len(finds), 71)
        self.assertEqual(json.loads((self.folder / "all.json").read_text()), finds)
        self.output("collide -o all.rle")
        self.assertEqual(self.report("all.rle -g 0")["population"], "710")

    def test_catalysts(self):
        finds = [json.loads(line) for line in self.output(f"{HERSCHEL} --count 2 --limit 5 --json").splitlines()]
        self.assertEqual([len(find["catalysts"]) for find in finds], [2] * 5)

    def test_ctrl_c_saves_the_finds_so_far(self):
        process = self.start(f"{HERSCHEL} --count 3 --json -o finds.json")
        first = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        more = process.stdout.readlines()
        self.assertIn(process.wait(PATIENCE), (130, -signal.SIGINT))
        self.assertIn("stopped after", process.stderr.read())
        self.assertEqual(json.loads((self.folder / "finds.json").read_text()), [*map(json.loads, [first, *more])])

    def test_running_out_of_memory_saves_them_too(self):
        self.assert_fails("collide --gliders 3 --memory 16M -o finds.rle", 1, "memory")
        self.assertGreater(int(self.report("finds.rle -g 0")["population"]), 1500)

    def test_refusals_come_at_once(self):
        self.assert_fails("collide --gliders 7 -o finds.rle", 1, "years")
        self.assert_fails("collide --gliders 3 -o missing/finds.rle", 1, "missing")
        self.assertEqual(self.files(), [])


if __name__ == "__main__":
    unittest.main()
