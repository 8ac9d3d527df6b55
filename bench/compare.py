#!/usr/bin/env python3
"""Times swarlife beside bgolly on a whole collection of patterns, checks that the populations agree,
and writes the table and the plot of docs/performance.md. Needs `make` and bgolly."""

import argparse
import json
import math
import os
import platform
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

from chart import spread_chart

ROOT = Path(__file__).resolve().parent.parent
BEGIN, END = "<!-- bench/compare.py writes from here -->", "<!-- to here -->"
LONG, SHORT, BOUNDED = "The unbounded plane", "Over at once", "Bounded grids"
FURTHEST = 2**32
SHORTEST_LONG_JOB = 0.05  # Seconds of bgolly. A shorter job is mostly the start of a program.
MOST_IN_MEAN = 100  # So that a few huge leads hide nothing.


@dataclass(frozen=True)
class Result:
    name: str
    group: str
    one_thread: float  # Times as fast as bgolly.
    all_threads: float


def run(command: list[str], limit: float = 120) -> tuple[float, str]:
    """The seconds that it took, or infinity if it failed or was too slow, and what it had printed."""
    start = time.perf_counter()
    try:
        done = subprocess.run(command, capture_output=True, timeout=limit)
    except subprocess.TimeoutExpired as late:
        return math.inf, (late.stdout or b"").decode(errors="replace")
    return math.inf if done.returncode else time.perf_counter() - start, done.stdout.decode(errors="replace")


def last_count(output: str) -> tuple[int, int]:
    """The last generation that bgolly has printed, and its population."""
    generation, population = [("0", "0"), *re.findall(r"(?m)^(\d+): (\d+)\n", output.replace(",", ""))][-1]
    return int(generation), int(population)


def algorithms_for(rule: str) -> list[str]:
    if re.match(r"R\d+,", rule):
        return ["Larger than Life"]
    if re.match(r"(JvN29|Nobili32|Hutton32)\b", rule):
        return ["JvN"]
    return ["QuickLife", "HashLife", "Generations", "Super", "RuleLoader"]


class Race:
    """One pattern, and the commands that run it."""

    def __init__(self, path: Path, options: argparse.Namespace) -> None:
        self.path, self.options = path, options

    def ours(self, generations: int, *flags: str) -> list[str]:
        return [self.options.program, "run", str(self.path), "--rule-path", str(self.options.golly / "Rules"),
                "-g", str(generations), "--json", *flags]

    def theirs(self, algorithm: str, end: int, *flags: str) -> list[str]:
        return [self.options.bgolly, "-a", algorithm, "-s", f"{self.options.golly}/Rules/", "-M", "4000",
                "-m", str(end), *flags, str(self.path)]

    def furthest(self, algorithm: str, start: int) -> int:
        """The greatest power of two of generations that it passes in the time allowed, or 0."""
        output = run(self.theirs(algorithm, start + FURTHEST, "-2"), self.options.seconds)[1]
        reached = min(last_count(output)[0] - start, FURTHEST)
        return 1 << (reached.bit_length() - 1) if reached > 0 else 0

    def fastest(self, algorithms: list[str], start: int, generations: int) -> str:
        def seconds(algorithm: str) -> float:
            return run(self.theirs(algorithm, start + generations, "-i", str(generations)), 4 * self.options.seconds)[0]
        return min(algorithms, key=seconds) if len(algorithms) > 1 else algorithms[0]

    def measure(self) -> Result | None:
        """None if either program does not open the pattern."""
        seconds, output = run(self.ours(0))
        if seconds == math.inf:
            return None
        start, rule = int(json.loads(output)["generation"]), json.loads(output)["rule"]
        reach = {each: self.furthest(each, start) for each in algorithms_for(rule)}
        if (generations := max(reach.values())) == 0:
            return None
        # One long step suits some algorithms better than steps that double, so the runners-up are timed too.
        algorithm = self.fastest([each for each in reach if 2 * reach[each] >= generations], start, generations)
        commands = [self.theirs(algorithm, start + generations, "-i", str(generations)),
                    self.ours(generations, "--threads", "1"), self.ours(generations)]
        rounds = [[run(command) for command in commands] for _ in range(self.options.runs)]
        (bgolly, theirs), (one, ours), (every, _) = (min(each) for each in zip(*rounds))
        if one == math.inf:
            sys.exit(f"{self.path}: swarlife did not get to generation {generations}")
        # bgolly takes some files' generations for 0, and counts the marks of History and Super too.
        if last_count(theirs)[0] != start + generations:
            return None
        if last_count(theirs)[1] != int(json.loads(ours)["population"]) and not re.search("History|Super", rule):
            sys.exit(f"{self.path}: swarlife and bgolly disagree after {generations} generations")
        group = BOUNDED if ":" in rule else LONG if bgolly >= SHORTEST_LONG_JOB else SHORT
        print(f"{bgolly / one:8.2f} {bgolly / every:8.2f}  {self.path.name}: {generations:,} generations, "
              f"{bgolly:.3f} s on {algorithm}", flush=True)
        return Result(self.path.name.split(".")[0], group, bgolly / one, bgolly / every)


def table_row(group: str, results: list[Result]) -> str:
    worst = min(results, key=lambda each: each.one_thread)
    speeds = [each.one_thread for each in results]
    return (f"| {group} | {len(results)} | {median(speeds):.1f}x "
            f"| {geometric_mean(min(speed, MOST_IN_MEAN) for speed in speeds):.1f}x "
            f"| {worst.one_thread:.1f}x, {worst.name} | {median(each.all_threads for each in results):.1f}x |")


def table(groups: dict[str, list[Result]]) -> str:
    return "\n".join(["| Patterns | Number | Median | Mean | Worst | Median on all cores |",
                      "|---|--:|--:|--:|---|--:|",
                      *(table_row(group, results) for group, results in groups.items())])


def method(options: argparse.Namespace) -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    instructions = run([options.program, "--version"])[1].split("instruction set: ")[1].split()[0]
    bgolly = " ".join(run([options.bgolly])[1].split()[2:4])
    return (f"Measured by `bench/compare.py --seconds {options.seconds:g} --runs {options.runs}` on "
            f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {instructions}, with {bgolly}.")


def write_pages(groups: dict[str, list[Result]], options: argparse.Namespace) -> None:
    page = ROOT / "docs/performance.md"
    old = page.read_text()
    parts = [BEGIN, table(groups), "", "![The spread of the speeds](comparison.svg)", "", method(options), ""]
    page.write_text(old[:old.index(BEGIN)] + "\n".join(parts) + old[old.index(END):])
    speeds = {group: [each.one_thread for each in results] for group, results in groups.items()}
    page.with_name("comparison.svg").write_text(spread_chart("Times as fast as bgolly, on one thread", speeds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(ROOT / "build/swarlife"))
    parser.add_argument("--bgolly", default="bgolly")
    parser.add_argument("--golly", type=Path, default=Path("/usr/share/golly"), metavar="FOLDER",
                        help="the folder that holds Golly's Patterns and Rules")
    parser.add_argument("--seconds", type=float, default=1, help="how long bgolly may take for each pattern")
    parser.add_argument("--runs", type=int, default=2)
    parser.add_argument("--only", default="", metavar="REGEX", help="choose patterns by their path")
    parser.add_argument("--write", action="store_true", help="put the results into docs/performance.md")
    options = parser.parse_args()
    if not shutil.which(options.bgolly) or not shutil.which(options.program):
        sys.exit(f"this needs {options.bgolly}, from Debian's golly package, and {options.program}, from make")
    paths = [path for path in sorted((options.golly / "Patterns").rglob("*"))
             if re.search(r"\.(rle|lif|mcl?)(\.gz)?$", path.name) and re.search(options.only, str(path))]
    results = {path.name: Race(path, options).measure() for path in paths}
    groups = {group: members for group in (LONG, SHORT, BOUNDED)
              if (members := [each for each in results.values() if each and each.group == group])}
    print(f"\n{table(groups)}\n\nNot run by both: {', '.join(name for name in results if not results[name]) or 'none'}")
    if options.write:
        write_pages(groups, options)


if __name__ == "__main__":
    main()
