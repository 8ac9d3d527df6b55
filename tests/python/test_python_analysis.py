"""identify and search in Python."""

import json
import pickle
import unittest

import pandas
import swarlife as sl
from program import ProgramTest


class Identify(ProgramTest):
    def test_it_has_every_field_of_the_command_line(self):
        def as_json(value):
            if isinstance(value, dict):
                return {code: as_json(count) for code, count in value.items()}
            return str(value) if type(value) is int else value

        for name in ("glider", "pulsar", "r-pentomino", "diehard", "gosper-gun", "acorn"):
            identity = sl.Pattern(name).identify(2000)
            for key, value in json.loads(self.output(f"identify {name} --json -g 2000")).items():
                self.assertEqual(as_json(getattr(identity, key)), value, f"{name}: {key}")

    def test_objects_make_up_the_ash(self):
        start = sl.Pattern("r-pentomino")
        identity = start.identify()
        self.assertEqual((identity.lifespan, identity.objects["xs4_33"]), (1103, 8))
        self.assertEqual(identity.ash, start[1103])
        self.assertEqual(identity.escaping_ships.population, 30)
        blocks = [each.box for each in identity.placed_objects if each.name == "block"]
        self.assertEqual([identity.ash[box].apgcode for box in blocks], ["xs4_33"] * 8)
        self.assertIn("1,103", str(identity))
        self.assertEqual(pickle.loads(pickle.dumps(identity)), identity)

    def test_a_claimed_period(self):
        self.assertEqual(sl.Pattern("glider").check_period(4 * 10**20), (10**20, 10**20))
        self.assertIsNone(sl.Pattern("glider").check_period(6))

    def test_batches_go_into_a_data_frame(self):
        patterns = [sl.Pattern("glider"), sl.Pattern("block")]
        table = pandas.DataFrame(sl.identify_all(patterns, ["Life", "B3/S"], with_cells=True))
        self.assertEqual(list(table.kind), ["spaceship", "dies", "still-life", "dies"])
        self.assertEqual(list(table.rule), ["B3/S23", "B3/S"] * 2)
        self.assertIn("spaceship", table.to_string())

    def test_one_failure_leaves_the_rest(self):
        vast = sl.Pattern.soup(10**6, rule="B3/S23:T1000000,1000000")
        results = sl.identify_all([vast, sl.Pattern("block")], memory=2**26)
        self.assertEqual([result.kind for result in results], ["error", "still-life"])
        self.assertIn("memory", results[0].error)


class Search(ProgramTest):
    def test_it_counts_as_apgsearch_does(self):
        census = sl.search(1000, seed="test")
        self.assertEqual((census.soups, census.objects["xs4_33"], census.ranges), (1000, 6544, [("test", 0, 1000)]))
        table = pandas.DataFrame(census.rows())
        self.assertEqual((table.name[0], table.occurrences.sum()), ("block", 20833))
        rare = next(row for row in census.rows() if row.apgcode == "xs13_4a960ui")
        self.assertIn(rare.apgcode, census.soup(rare.samples[0]).identify().objects)
        self.assertIn("<img", census._repr_html_())

    def test_parts_merge_and_are_saved(self):
        first, second = sl.search(30, "s"), sl.search(20, "s", first=30, threads=1)
        self.assertEqual(first + second, sl.search(50, "s"))
        with self.assertRaises(sl.Error):
            first + first
        first.save(self.folder / "a.json")
        self.assertEqual(sl.Census.read(self.folder / "a.json"), pickle.loads(pickle.dumps(first)))

    def test_progress_can_stop_it(self):
        self.assertIn(sl.search(10**12, progress=lambda done: done == 0).soups, range(1, 10**9))


if __name__ == "__main__":
    unittest.main()
