"""Finds three gliders that make a pentadecathlon, and shows them on their way in."""

import swarlife as sl

synthesis = next(sl.collide(gliders=3, want="pentadecathlon")).pattern[-40]

for ship in synthesis.split_ships().ships:
    print(f"{ship.direction} on lane {ship.lane}, in phase {ship.phase}")
print(synthesis.rle())
print("It leaves", synthesis.identify().objects)
