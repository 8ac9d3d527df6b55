"""Tabulates what two gliders leave when they meet at a right angle or head-on."""

from collections import Counter

import swarlife as sl

glider = sl.Pattern("glider")
approaches = {"flip_x": (20, 0), "rot180": (20, 20)}

starts = [glider | glider[phase].transform(turn).shift(x + lane, y + ahead)
          for turn, (x, y) in approaches.items()
          for phase in range(4) for lane in range(-9, 10) for ahead in range(-9, 10)]

# Gliders that miss each other are two ships from the start.
outcomes = Counter(" + ".join(f"{count} {code}" for code, count in sorted(result.objects.items())) or "nothing"
                   for result in sl.identify_all(starts) if result.lifespan and result.objects is not None)

for outcome, ways in outcomes.most_common():
    print(f"{ways:5} {outcome}")
