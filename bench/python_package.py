#!/usr/bin/env python3
"""Times the Python package: `make python && PYTHONPATH=build/python python3 bench/python_package.py`."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy
import swarlife as sl

PROGRAM = Path(sl.__file__).parent / "bin/swarlife"


def best(work: Callable[[], object], runs: int = 5) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start
    return min(once() for _ in range(runs))


def collide(rounds: int) -> int:
    """Two gliders on every lane near a right-angled meeting; about half of them hit."""
    first = sl.Pattern("glider")
    second = first.transform("flip_x")
    return sum((first | second.shift(20 + i % 7, i % 23 - 11))[200].population for i in range(rounds))


def import_seconds() -> float:
    script = "import time; start = time.perf_counter(); import swarlife; print(time.perf_counter() - start)"
    return min(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(9))


def main() -> None:
    rounds = 10_000
    print(f"two gliders, 200 generations: {rounds / best(lambda: collide(rounds)):,.0f} rounds a second")
    print(f"import swarlife: {1e3 * import_seconds():.1f} ms")
    array = numpy.random.default_rng(1).random((4096, 4096)) < 0.5
    print(f"4096 x 4096 array in and out: {1e3 * best(lambda: sl.Pattern.from_numpy(array).to_numpy()):.1f} ms")
    command = [str(PROGRAM), "run", "--soup", "1024", "-g", "10000"]
    here = best(lambda: sl.Pattern.soup(1024)[10_000].population, 3)
    there = best(lambda: subprocess.check_output(command), 3)
    print(f"a 1024 x 1024 soup, 10,000 generations: {here:.3f} s; the command line: {there:.3f} s")


if __name__ == "__main__":
    main()
