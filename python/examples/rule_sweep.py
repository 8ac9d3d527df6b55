"""Tries the R-pentomino in 1,000 rules, and lists those in which it flies or leaves a spaceship."""

import random

import swarlife as sl

chance = random.Random(1)


def some(counts: str) -> str:
    return "".join(count for count in counts if chance.random() < 0.4)


rules: set[str] = set()
while len(rules) < 1000:
    rules.add(f"B3{some('5678')}/S{some('01235678')}")

for result in sl.identify_all(sl.Pattern("r-pentomino"), sorted(rules), limit=300):
    if ships := [code for code in result.objects or {} if code.startswith("xq")]:
        print(result.rule, *ships)
