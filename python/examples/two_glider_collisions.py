"""Tabulates what the 71 collisions of two gliders leave."""

from collections import Counter

import swarlife as sl

outcomes = Counter(" + ".join(f"{count} {code}" for code, count in sorted((find.identity.objects or {}).items()))
                   for find in sl.collide(gliders=2))

for outcome, ways in outcomes.most_common():
    print(f"{ways:5} {outcome or 'nothing'}")
