#!/usr/bin/env python3
"""Times `swarlife identify --batch` on random three-glider collisions, and lists the commonest outcomes."""

import argparse
import collections
import itertools
import json
import random
import subprocess
import sys
import tempfile
import time

Cells = list[tuple[int, int]]

# The four phases of a glider that flies south-east.
PHASES: list[Cells] = [
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)],
    [(2, 1), (0, 2), (2, 2), (1, 3), (2, 3)],
    [(1, 1), (2, 2), (3, 2), (1, 3), (2, 3)],
]


def glider(chance: random.Random, direction: tuple[int, int]) -> Cells:
    """One that passes within a few cells of the origin, 20 to 50 generations on."""
    distance, lane = chance.randint(6, 12), chance.randint(-4, 4)
    return [((x - distance + lane) * direction[0], (y - distance) * direction[1]) for x, y in chance.choice(PHASES)]


def collision(chance: random.Random) -> Cells:
    """Three gliders that do not yet touch, and do not all fly the same way."""
    while True:
        directions = [(chance.choice((-1, 1)), chance.choice((-1, 1))) for _ in range(3)]
        gliders = [glider(chance, direction) for direction in directions]
        apart = all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 3
                    for first, second in itertools.combinations(gliders, 2) for a in first for b in second)
        if apart and len(set(directions)) > 1:
            return [cell for cells in gliders for cell in cells]


def rle(cells: Cells) -> str:
    left, row = min(x for x, _ in cells), min(y for _, y in cells)
    text, column = "", left
    for y, x in sorted((y, x) for x, y in cells):
        if y > row:
            text, row, column = f"{text}{y - row}$", y, left
        text += f"{x - column}bo" if x > column else "o"
        column = x + 1
    return text + "!"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/swarlife")
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--threads", default="1")
    parser.add_argument("--print", action="store_true", help="only write the patterns to standard output")
    options = parser.parse_args()
    chance = random.Random(1)
    stream = "".join(rle(collision(chance)) + "\n" for _ in range(options.count))
    if options.print:
        sys.stdout.write(stream)
        return
    with tempfile.TemporaryFile("w+") as patterns, tempfile.TemporaryFile("w+") as output:
        patterns.write(stream)
        patterns.seek(0)
        start = time.perf_counter()
        subprocess.run([options.program, "identify", "--batch", "--json", "--threads", options.threads],
                       stdin=patterns, stdout=output, check=True)
        seconds = time.perf_counter() - start
        output.seek(0)
        reports = [json.loads(line) for line in output]
    outcomes = collections.Counter(json.dumps(report.get("objects", report["kind"])) for report in reports)
    for outcome, count in outcomes.most_common(8):
        print(f"{count:7}  {outcome}")
    lifespans = [int(report["lifespan"]) for report in reports if "lifespan" in report]
    print(f"{len(outcomes)} outcomes, mean lifespan {sum(lifespans) / len(lifespans):.0f}")
    print(f"{len(reports)} collisions in {seconds:.2f} s: {len(reports) / seconds:.0f} a second")


if __name__ == "__main__":
    main()
