"""`search --mpi` on several ranks of this one machine, against one process."""

import unittest

import test_mpi
import test_search_command


class Ranks(test_search_command.SearchTest):
    def test_any_rank_count(self):
        for count, soups in ((2, 700), (3, 2)):
            line = f"search --seed ranks --first 9 --soups {soups}"
            self.assertEqual(self.census(f"{line} --mpi", launcher=test_mpi.ranks(count)), self.census(line))

    def test_ranks_resume_one_process_with_its_seed(self):
        self.output("search --soups 30 --checkpoint c.json")
        census = self.census("search --mpi --soups 90 --checkpoint c.json", launcher=test_mpi.ranks(2))
        self.assertEqual(census["soups"], "90")
        self.assert_is_prefix(census)

    def test_a_failure_is_told_once(self):
        done = self.assert_fails("search --mpi --rule B2/S", 1, "explode", launcher=test_mpi.ranks(2))
        self.assertEqual(done.stderr.count("swarlife: error:"), 1, done.stderr)


if __name__ == "__main__":
    unittest.main()
