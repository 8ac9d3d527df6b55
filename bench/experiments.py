#!/usr/bin/env python3
"""Times arrays, collisions and catalysts in three rules: `PYTHONPATH=build/python python3 bench/experiments.py`."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy
import swarlife as sl
from numpy.typing import NDArray

Boards = NDArray[numpy.uint8]


class Setting(NamedTuple):
    rule: str
    births: tuple[int, ...]
    survivals: tuple[int, ...]
    states: int
    ship: str
    active: str
    catalysts: tuple[str, ...]


SETTINGS = (Setting("B3/S23", (3,), (2, 3), 2, "glider", "herschel", ("block", "eater")),
            Setting("B36/S23", (3, 6), (2, 3), 2, "glider", "herschel", ("block", "eater")),
            Setting("345/2/4", (2,), (3, 4, 5), 4, "2A$2B$2C!", "2A$2B$2C!", ("bo$3o$bo!", "bo2bo$6o$bo2bo!")))


def best(work: Callable[[], object], runs: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start
    return min(once() for _ in range(runs))


def numpy_step(boards: Boards, generations: int, setting: Setting) -> Boards:
    for _ in range(generations):
        is_live = boards == 1
        live = is_live.view(numpy.uint8)
        column = live + numpy.roll(live, 1, 1) + numpy.roll(live, -1, 1)
        count = column + numpy.roll(column, 1, 2) + numpy.roll(column, -1, 2)
        born = (boards == 0) & numpy.logical_or.reduce([count == each for each in setting.births])
        stays = is_live & numpy.logical_or.reduce([count == each + 1 for each in setting.survivals])
        if setting.states == 2:
            boards = (born | stays).view(numpy.uint8)
        else:
            boards = (boards + (born | ((boards != 0) & ~stays))) * (boards != setting.states - 1)
    return boards


def time_arrays(setting: Setting, threads: int) -> None:
    boards = (numpy.random.default_rng(1).random((5000, 32, 32)) < 0.4).view(numpy.uint8)
    assert numpy.array_equal(sl.step(boards, 5, setting.rule, wrap=True), numpy_step(boards, 5, setting))
    numpy_generation = best(partial(numpy_step, boards, 10, setting), 2) / 10
    for generations in (100, 1):
        seconds = best(partial(sl.step, boards, generations, setting.rule, wrap=True, threads=threads), 5)
        print(f"  step 5,000 tori of 32x32 by {generations}: {seconds * 1e3:.1f} ms, "
              f"{numpy_generation * generations / seconds:.0f} times numpy")


def time_search(name: str, start: Callable[[], sl.Finds]) -> None:
    began = time.perf_counter()
    finds = start()
    found = sum(1 for _ in finds)
    seconds = time.perf_counter() - began
    tried = finds.progress.tried
    print(f"  {name}: {found:,} of {tried:,} in {seconds:.3f} s, {tried / seconds:,.0f} a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=1)
    threads = parser.parse_args().threads
    for setting in SETTINGS:
        print(setting.rule)
        ship, active, *catalysts = (sl.Pattern(text, setting.rule)
                                    for text in (setting.ship, setting.active, *setting.catalysts))
        time_arrays(setting, threads)
        time_search("collisions of three ships",
                    partial(sl.collide, gliders=3, ships=ship, delay=2, seconds=2, threads=threads))
        for count in (1, 2):
            time_search(f"{count} of the catalysts",
                        partial(sl.catalyse, active, catalysts, (-16, -16, 32, 32), count, threads=threads))


if __name__ == "__main__":
    main()
