"""Arrays and series in Python."""

import unittest

import numpy
import swarlife as sl

SOUPS = numpy.random.default_rng(1).random((700, 20, 31)) < 0.4


def numpy_step(boards):
    column = boards + numpy.roll(boards, 1, -1) + numpy.roll(boards, -1, -1)
    count = column + numpy.roll(column, 1, -2) + numpy.roll(column, -1, -2)
    return ((count == 3) | ((count == 4) & (boards == 1))).astype(numpy.uint8)


class Boards(unittest.TestCase):
    def test_any_array_gives_the_same_boards_on_any_threads(self):
        for boards in (SOUPS, SOUPS[::-3, 1:, ::2], SOUPS.T, SOUPS[5], SOUPS.astype(float), SOUPS[:2].tolist()):
            want = numpy.array(boards, numpy.uint8)
            for _ in range(40):
                want = numpy_step(want)
            for threads in (1, 3):
                got = sl.step(boards, 40, wrap=True, threads=threads)
                self.assertEqual(got.dtype, numpy.uint8)
                numpy.testing.assert_array_equal(got, want)
                series = sl.populations(boards, 40, wrap=True, threads=threads)
                numpy.testing.assert_array_equal(series[..., 40], want.sum((-1, -2)))

    def test_the_outside_is_dead(self):
        self.assertEqual(sl.step([[1, 1, 1], [0, 0, 0]]).tolist(), [[0, 1, 0], [0, 1, 0]])

    def test_a_rule_may_bring_its_grid(self):
        for rule in ("B3/S23:T31,20", "B3/S23:K31*,20", "R2,C0,S5-8,B6-7:T31,20"):
            want = sl.Pattern.from_numpy(SOUPS[0], rule)[7].to_numpy()
            numpy.testing.assert_array_equal(sl.step(SOUPS[0], 7, rule), want)

    def test_no_boards(self):
        self.assertEqual(sl.populations(SOUPS[:0], 3).shape, (0, 4))

    def test_bad_input_is_named(self):
        for words, arguments in (("shape", ([0, 1],)), ("state 2", ([[2]],)), ("state 4", ([[4]], 1, "345/2/4")),
                                 ("0 to 255", ([[-1]],)), ("whole", ([[0.5]],)), ("generations", ([[1]], -1)),
                                 ("grid", (SOUPS, 1, "B3/S23:T8,8")), ("row", (SOUPS[:, :0],))):
            with self.assertRaisesRegex(sl.Error, words):
                sl.step(*arguments)
        with self.assertRaises(sl.OutOfMemory):
            sl.populations(SOUPS, 10**15)

    def test_series_of_a_pattern(self):
        pattern = sl.Pattern("r-pentomino")
        self.assertEqual(pattern.populations(1103)[[0, 821, 1103]].tolist(), [5, 319, 116])
        frames = pattern.frames(9, (-4, -3, 10, 8))
        self.assertEqual(frames.shape, (10, 8, 10))
        numpy.testing.assert_array_equal(frames[9], pattern[9].to_numpy((-4, -3, 10, 8)))
        with self.assertRaises(sl.OutOfMemory):
            pattern.frames(10**6, (0, 0, 10**6, 10**6))


if __name__ == "__main__":
    unittest.main()
