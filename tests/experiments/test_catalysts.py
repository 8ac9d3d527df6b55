"""catalyse against its definition, which runs every set of placements."""

import itertools
import unittest

import numpy
import swarlife as sl

HERSCHEL, BLOCK, EATER = map(sl.Pattern, ("herschel", "block", "eater"))


def by_definition(active, catalysts, area, count, generations, absence, rest):
    """Each set has a board, and beside it one without each of its catalysts."""
    view = sl.Box(area[0] - generations // 2 - 8, area[1] - generations // 2 - 8,
                  area[2] + generations + 16, area[3] + generations + 16)
    shapes = {each.transform(way).at() for each in catalysts for way in sl.ORIENTATIONS}
    places = [shape.shift(area[0] + x, area[1] + y) for shape in shapes for x in range(area[2]) for y in range(area[3])]
    places = [place for place in places if not place.grow(1) & active.grow(1)]
    cells = numpy.array([place.to_numpy(view) for place in places])
    rooms = numpy.array([place.grow(1).to_numpy(view) for place in places]) > 0
    masks = [int.from_bytes(numpy.packbits(room).tobytes(), "big") for room in rooms]
    sets = numpy.array([chosen for chosen in itertools.combinations(range(len(places)), count)
                        if not any(masks[a] & masks[b] for a, b in itertools.combinations(chosen, 2))])
    own, room = cells[sets], rooms[sets]
    whole = active.to_numpy(view) + own.sum(1, numpy.uint8)
    without = whole[:, None] - own
    touched, done = numpy.zeros((2, *sets.shape), bool)
    streak = numpy.zeros(sets.shape, int)
    for _ in range(generations):
        whole = sl.step(whole, 1, active.rule)
        without = sl.step(without.reshape(-1, *whole.shape[1:]), 1, active.rule).reshape(own.shape)
        touched |= (whole[:, None] != without * (1 - own) + own).any((2, 3))
        present = (whole[:, None] * room == own).all((2, 3))
        streak = touched * numpy.where(present, streak.clip(0) + 1, streak.clip(None, 0) - 1)
        done |= streak == rest
        if not (kept := (done | (streak >= -absence)).all(1)).all():
            sets, own, room, whole, without, touched, done, streak = (
                each[kept] for each in (sets, own, room, whole, without, touched, done, streak))
    return {sl.Pattern.from_cells([(x, y, 1) for place in chosen for x, y in places[place]], active.rule) | active
            for chosen in sets[done.all(1)]}


class Catalysts(unittest.TestCase):
    def check(self, *arguments):
        found = [find.pattern for find in sl.catalyse(*arguments)]
        self.assertEqual(len(found), len(set(found)))
        self.assertEqual(set(found), by_definition(*arguments))
        self.assertTrue(found)

    def test_life(self):
        self.check(HERSCHEL, [BLOCK, EATER], (-9, -8, 18, 16), 1, 36, 10, 10)
        self.check(HERSCHEL, [BLOCK], (-7, -5, 14, 11), 2, 24, 6, 2)

    def test_three_at_once(self):
        self.check(sl.Pattern("pi-heptomino"), [BLOCK], (-4, -4, 10, 6), 3, 14, 6, 1)

    def test_another_two_state_rule(self):
        active, block = (sl.Pattern(name, "B36/S23") for name in ("pi-heptomino", "block"))
        self.check(active, [block], (-7, -5, 14, 11), 2, 20, 6, 2)

    def test_generations(self):
        active, cross = sl.Pattern("2A$2B$2C!", "345/2/4"), sl.Pattern("bo$3o$bo!", "345/2/4")
        self.check(active, [cross], (-6, -12, 12, 9), 1, 20, 8, 3)
        self.check(active, [cross], (-6, -12, 12, 9), 2, 20, 8, 3)

    def test_other_families_take_the_plain_way_to_the_same_finds(self):
        def finds(rule, count):
            search = sl.catalyse(HERSCHEL.with_rule(rule), [BLOCK], (-7, -5, 14, 11), count, 16, 6, 2)
            return [[(each.pattern.cells(), *each[1:]) for each in find.catalysts] for find in search]

        for count in (1, 2):
            self.assertTrue(finds("B3/S23", count))
            self.assertEqual(finds("LifeHistory", count), finds("B3/S23", count))

    def test_an_eater_far_down_a_lane(self):
        glider = sl.Pattern("glider").shift(10**15, 0)
        area = (10**15 + 100, 95, 1, 12)
        [(eater, touched, recovered)] = next(
            find for find in sl.catalyse(glider, EATER, area, generations=500) if find.pattern[500].population == 7
        ).catalysts
        self.assertEqual((glider | eater)[touched - 1], glider[touched - 1] | eater)
        self.assertNotEqual((glider | eater)[touched], glider[touched] | eater)
        self.assertNotEqual((glider | eater)[recovered - 1] & eater.grow(1), eater)
        self.assertEqual((glider | eater)[recovered] & eater.grow(1), eater)

    def test_it_can_be_cut_short(self):
        search = sl.catalyse(HERSCHEL, [BLOCK, EATER], count=3, progress=lambda now: now.found < 1)
        self.assertTrue(search.collect())
        self.assertLess(search.progress.fraction, 1)
        self.assertEqual(len(list(sl.catalyse(HERSCHEL, [BLOCK, EATER], limit=3))), 3)

    def test_ctrl_c_keeps_the_finds(self):
        def interrupt(now):
            if now.found:
                raise KeyboardInterrupt

        with self.assertWarnsRegex(sl.PatternWarning, "stopped"):
            self.assertTrue(sl.catalyse(HERSCHEL, [BLOCK, EATER], count=3, progress=interrupt).collect())

    def test_bad_requests_are_named(self):
        for words, arguments in (("years", (HERSCHEL, [BLOCK, EATER], None, 8)),
                                 ("catalyst 2 is no still life", (HERSCHEL, [BLOCK, sl.Pattern("blinker")])),
                                 ("no catalyst", (HERSCHEL, [])), ("area", (HERSCHEL, BLOCK, (0, 0, 0, 5))),
                                 ("unbounded", (HERSCHEL.with_rule("B3/S23:T40,40"), BLOCK))):
            with self.assertRaisesRegex(sl.Error, words):
                sl.catalyse(*arguments)
        self.assertEqual(list(sl.catalyse(HERSCHEL, BLOCK, (10**6, 0, 5, 5))), [])


if __name__ == "__main__":
    unittest.main()
