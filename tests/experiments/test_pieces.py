"""The pieces of a pattern as it stands."""

import itertools
import unittest

import swarlife as sl

GLIDER, BLOCK, LWSS = map(sl.Pattern, ("glider", "block", "lwss"))


class Pieces(unittest.TestCase):
    def test_components_are_those_of_a_flood(self):
        soup = sl.Pattern.soup(40, density=0.08, seed=1)
        for distance in (0, 1, 2, 3):
            left, flooded = soup, []
            while left:
                part = sl.Pattern.from_cells(left.cells()[:1])
                while (more := part.grow(distance) & left) != part:
                    part = more
                flooded.append(part)
                left -= part
            self.assertEqual(soup.components(distance), flooded)
        self.assertEqual(sl.Pattern("AB2.B!", "/2/3").shift(10**30, 0).components()[1].state_counts(), {2: 1})

    def test_growing(self):
        want = {(x + i, y + j) for x, y in GLIDER for i in range(-5, 6) for j in range(-5, 6)}
        self.assertEqual(set(GLIDER.grow(5)), want)
        self.assertEqual(BLOCK.grow(10**9).population, (2 * 10**9 + 2)**2)

    def test_ships_keep_their_lane_and_count_their_phase(self):
        scene = GLIDER | LWSS.transform("rot90").shift(-20, 0) | sl.Pattern("pentadecathlon").shift(40, -30)
        first = {ship.apgcode: ship for ship in scene.split_ships().ships}
        self.assertEqual({code: ship.direction for code, ship in first.items()}, {"xq4_153": "SE", "xq4_6frc": "N"})
        for generation in range(1, 16):
            ships, rest = scene[generation].split_ships()
            self.assertEqual((len(ships), rest.apgcode), (2, "xp15_4r4z4r4"))
            for ship in ships:
                start = first[ship.apgcode]
                self.assertEqual((ship.pattern, ship.lane, ship.phase),
                                 (start.pattern[generation], start.lane, (start.phase + generation) % 4))
        self.assertEqual(GLIDER.shift(1, 0).split_ships().ships[0].lane, first["xq4_153"].lane + 1)
        self.assertEqual(len(sl.Pattern("gosper-gun")[300].split_ships().ships), 10)

    def test_rewinding(self):
        scene = GLIDER | LWSS.shift(0, -40) | sl.Pattern("pentadecathlon").shift(40, 0) | \
            sl.Pattern("trans-queen bee shuttle").shift(60, 40) | sl.Pattern("pulsar").shift(0, 90)
        for generation in range(30):
            self.assertEqual(scene[generation][-generation - 7][7], scene)
        self.assertEqual(GLIDER[-4 * 10**20], GLIDER.shift(-10**20, -10**20))
        self.assertEqual((GLIDER[10][-3].generation, GLIDER[-3].generation), (7, 0))
        with self.assertRaisesRegex(sl.Error, "repeat"):
            sl.Pattern("r-pentomino")[-1]
        with self.assertRaisesRegex(sl.Error, "would have met"):
            (GLIDER | BLOCK.shift(-10, -10))[-100]

    def test_finding_in_any_orientation_and_phase(self):
        copies = [GLIDER[phase].transform(way).shift(20 * i, 0)
                  for i, (phase, way) in enumerate(itertools.product(range(4), sl.ORIENTATIONS))]
        scene = sl.lay_out(copies + [BLOCK], gap=5)
        matches = scene.find_all(GLIDER)
        self.assertEqual(len(matches), 32)
        for match in matches:
            self.assertEqual(GLIDER[match.phase].transform(match.orientation).shift(match.x, match.y), match.pattern)
            self.assertEqual(match.pattern & scene, match.pattern)
        self.assertEqual(len(scene.find_all(GLIDER, phases=False)), 16)
        self.assertEqual(len(scene.find_all(GLIDER, orientations=False)), 8)
        self.assertEqual(len(scene.find_all(BLOCK)), 1)
        self.assertEqual((BLOCK in scene, GLIDER in GLIDER[1].transform("rot90"), LWSS in scene), (True, True, False))

    def test_a_mask_of_dead_cells(self):
        row = BLOCK | BLOCK.shift(5, 0)
        dead = sl.Pattern("6o!")
        self.assertEqual(row.find(BLOCK, dead=dead).cells(), [(5, 0)])
        self.assertEqual(len(row.find_all(BLOCK, dead=dead)), 2)

    def test_large_replacements(self):
        wide = GLIDER | BLOCK.shift(5000, -3000)
        row = BLOCK | BLOCK.shift(7, 1) | BLOCK.shift(10**12, 0)
        self.assertEqual(row.replace(BLOCK, wide), wide | wide.shift(7, 1) | wide.shift(10**12, 0))

    def test_metapixels(self):
        on, off = sl.Pattern.soup(70, seed=1), sl.Pattern.soup(70, seed=2)
        want = sl.Pattern()
        for x, y in itertools.product(range(3), repeat=2):
            want |= (on if GLIDER[x, y] else off).shift(2048 * x, 2048 * y)
        self.assertEqual(GLIDER.metafy(on, off), want)
        self.assertEqual(GLIDER.metafy(BLOCK, pitch=2).population, 20)


if __name__ == "__main__":
    unittest.main()
