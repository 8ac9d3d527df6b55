"""collide against published counts, and against arrangements made by brute force."""

import functools
import itertools
import random
import unittest

import swarlife as sl

GLIDER = sl.Pattern("glider")


def forms_of(ship):
    """Every phase in every direction."""
    forms = {ship[phase].transform(way).at() for phase in range(ship.identify().period) for way in sl.ORIENTATIONS}
    return sorted(forms, key=sl.Pattern.rle)


def name_of(pattern):
    """The same for a pattern at any place and in any orientation."""
    return min(pattern.transform(way).at().to_numpy().tolist() for way in sl.ORIENTATIONS).__repr__()


def union(parts):
    return parts[0] | union(parts[1:]) if len(parts) > 1 else parts[0]


def first_touch(parts, most):
    """The parts in the generation before they first touch, if they do."""
    whole = union(parts)
    for _ in range(most):
        whole, later = whole[1], [part[1] for part in parts]
        if whole != union(later):
            return parts
        parts = later
    return None


def name_of_find(find, most=60):
    parts = find.pattern.split_ships()
    return name_of(union(first_touch([ship.pattern for ship in parts.ships] + [parts.rest], most)))


def by_brute_force(target, ship, reach, lead):
    """Each form starts `lead` generations away from each place around the target."""
    names = set()
    period = target.identify().period
    targets = {target[phase].at() for phase in range(period)}
    for first, form in itertools.product(targets, forms_of(ship)):
        early, back = first[-lead], form[-lead]
        near = first.grow(2)
        for x, y in itertools.product(range(-reach, reach + 1), repeat=2):
            if near & form.shift(x, y) and not early.grow(2) & back.shift(x, y):
                if parts := first_touch([early, back.shift(x, y)], lead + 1):
                    names.add(name_of(union(parts)))
    return names


class Collisions(unittest.TestCase):
    def test_published_counts(self):
        finds = list(sl.collide(gliders=2))
        head_on = [find for find in finds if not sum(s.dx + 1j * s.dy for s in find.pattern.split_ships().ships)]
        self.assertEqual((len(finds), len(head_on)), (71, 33))
        self.assertEqual(len(list(sl.collide(sl.Pattern("block")))), 6)
        self.assertEqual(len(list(sl.collide(GLIDER))), 71)

    def check(self, finds, names):
        found = [name_of_find(find) for find in finds]
        self.assertEqual(len(found), len(set(found)))
        self.assertEqual(set(found), names)

    def test_an_oscillator_in_another_two_state_rule(self):
        toad, glider = (sl.Pattern(name, "B36/S23") for name in ("toad", "glider"))
        self.check(sl.collide(toad), by_brute_force(toad, glider, 6, 40))

    def test_generations(self):
        ship = sl.Pattern("2A$2B$2C!", "345/2/4")
        self.check(sl.collide(ships=ship), by_brute_force(ship, ship, 5, 10))

    def test_three_gliders(self):
        """Any three that have all touched within a generation of the first touch have a small delay."""
        finds = [find.pattern for find in sl.collide(gliders=3, delay=0)]
        self.assertEqual(len(finds), len({name_of(pattern) for pattern in finds}))
        known = {name_of(pattern[4]) for pattern in finds}
        chance, forms, tried = random.Random(1), forms_of(GLIDER), 0
        courses = [[form[-back] for back in range(24)] for form in forms]

        @functools.cache
        def offsets_in_reach(first, second, back):
            return {(x - u, y - v) for x, y in courses[first][back].grow(2) for u, v in courses[second][back]}

        while tried < 40:
            places = [(chance.randrange(len(forms)), chance.randrange(7), chance.randrange(7)) for _ in range(3)]

            def near(back):
                return [(u - x, v - y) in offsets_in_reach(a, b, back)
                        for (a, x, y), (b, u, v) in itertools.combinations(places, 2)]

            if sum(near(0)) < 2 or any(any(near(back)) for back in range(1, 24)):
                continue
            parts = [forms[form].shift(x, y) for form, x, y in places]
            if all(union(parts)[8] != part[8] | (union(parts) - part)[8] for part in parts):
                self.assertIn(name_of(union(parts)), known)
                tried += 1

    def test_the_ships_come_from_far_away_and_the_target_stays(self):
        target = sl.Pattern("beacon").transform("rot90").shift(10**20, 7)
        finds = list(sl.collide(target, 2, delay=12, limit=30_000, want="block"))
        self.assertGreater(len(finds), 100)
        for find in finds[::len(finds) // 50]:
            self.assertEqual(find.pattern & target, target)
            self.assertEqual(find.pattern[-400].population, target.population + 10)
            self.assertEqual(find.identity.objects, {"xs4_33": 1})

    def test_threads_change_nothing(self):
        one, three = ([find.to_json() for find in sl.collide(gliders=3, limit=1500, threads=threads)]
                      for threads in (1, 3))
        self.assertEqual(one, three)

    def test_what_is_wanted(self):
        counts = [len(list(sl.collide(want=want))) for want in ("xs4_33", "Block", sl.Pattern("block"), {"xs4_33": 1})]
        self.assertEqual(counts, [6] * 4)
        self.assertEqual(len(list(sl.collide(want="nothing"))), 28)
        self.assertGreater(len(list(sl.collide(want="block", allow_extra=True))), 6)
        self.assertEqual([find.identity.objects for find in sl.collide(sl.Pattern("block"), want="4 beehive")],
                         [{"xs6_696": 4}])

    def test_a_salvo_has_one_direction(self):
        finds = list(sl.collide(sl.Pattern("block"), turn=False))
        self.assertEqual(len(finds), 12)
        self.assertEqual({ship.direction for find in finds for ship in find.pattern.split_ships().ships}, {"SE"})

    def test_an_active_target(self):
        herschel = sl.Pattern("herschel")
        finds = list(sl.collide(herschel, delay=5))
        self.assertGreater(len(finds), 100)
        for find in finds[::20]:
            self.assertEqual((find.pattern - herschel).apgcode, "xq4_153")

    def test_bad_requests_are_named(self):
        for words, options in (("years", {"gliders": 6}), ("2 to 64", {"gliders": 1}),
                               ("does not fly", {"rule": "B2/S"}), ("no still life", {"want": "acorn"}),
                               ("no spaceship", {"ships": sl.Pattern("block")})):
            with self.assertRaisesRegex(sl.Error, words):
                sl.collide(**options)
        self.assertEqual(len(list(sl.collide(gliders=6, limit=2))), 2)


if __name__ == "__main__":
    unittest.main()
