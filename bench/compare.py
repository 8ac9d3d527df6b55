#!/usr/bin/env python3
"""Times swarlife and bgolly on the same work, checks that their cells agree, and writes the table
and the chart of docs/performance.md. Needs `make` and Debian's golly package."""

import argparse
import json
import math
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from chart import ratio_chart

ROOT = Path(__file__).resolve().parent.parent
BEGIN, END = "<!-- bench/compare.py writes from here -->", "<!-- to here -->"
# Each has its own mean, so that the large leads on the last two do not flatter the first.
PLANE, STREAMS, TORUS = "the unbounded plane", "long streams of gliders", "tori"


@dataclass(frozen=True)
class Work:
    name: str
    source: str  # A path among Golly's patterns, or the options that make a soup.
    generations: int
    group: str = PLANE


WORK = [
    Work("soup 1024²", "--soup 1024x1024", 20_000),
    Work("soup 256², far", "--soup 256x256", 2**30),
    Work("HighLife soup", "--soup 1024x1024 --rule B36/S23", 10_000),
    Work("Just Friends soup", "--soup 1024x1024 --rule B2-a/S12", 10_000),
    Work("lidka", "Life/Methuselahs/lidka-predecessor.rle", 100_000),
    Work("ark", "Life/Methuselahs/ark1.rle", 60_000),
    Work("breeder", "Life/Breeders/breeder.lif", 6_000),
    Work("oscillators", "Life/Oscillators/DRH-oscillators.rle", 8_000),
    Work("line puffer", "Life/Puffers/line-puffer-unstable.rle", 16_000),
    Work("spiral", "Life/Signal-Circuitry/single-channel-spiral-growth.rle.gz", 6_000),
    Work("Turing machine", "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 2**21),
    Work("twin primes", "Life/Miscellaneous/twinprimes.rle", 2**18),
    Work("metapixel galaxy", "HashLife/metapixel-galaxy.mc.gz", 2**20),
    Work("unlimited novelty", "HashLife/unlimited-novelty.mc", 2**16),
    Work("catacryst", "HashLife/catacryst.mc", 2**25),
    Work("spiral, long", "Life/Signal-Circuitry/single-channel-spiral-growth.rle.gz", 2**14, STREAMS),
    Work("linear propagator", "HashLife/linear-propagator-p237228340.mc.gz", 2**21, STREAMS),
    Work("Demonoid c/512", "HashLife/demonoid-c512-hashlife-friendly.mc.gz", 2**16, STREAMS),
    Work("loafer gun", "HashLife/loafer-gun-p8388608-linear.mc.gz", 2**19, STREAMS),
    Work("torus 256²", "--soup 256x256 --rule B3/S23:T256,256", 20_000, TORUS),
    Work("torus 2048²", "--soup 2048x2048 --rule B3/S23:T2048,2048", 300, TORUS),
]


@dataclass(frozen=True)
class Result:
    work: Work
    algorithm: str  # The faster of bgolly's two.
    bgolly: float
    one_thread: float
    all_threads: float
    engines: list[str]


def run(command: list[str], limit: float = 600) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=limit)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed: {done.stderr or done.stdout}")
    return done.stdout


def seconds(command: list[str], limit: float = 600) -> float:
    start = time.perf_counter()
    try:
        run(command, limit)
    except subprocess.TimeoutExpired:
        return math.inf
    return time.perf_counter() - start


class Race:
    """One piece of work, and the commands that do it."""

    def __init__(self, work: Work, program: str, patterns: Path, folder: Path) -> None:
        self.work, self.program, self.folder = work, program, folder
        self.path = patterns / work.source
        if work.source.startswith("--"):
            self.path = folder / "soup.rle"
            run([program, "run", *work.source.split(), "-g", "0", "-o", str(self.path)])

    def ours(self, *options: str) -> list[str]:
        return [self.program, "run", str(self.path), "-g", str(self.work.generations), *options]

    def theirs(self, algorithm: str, *options: str) -> list[str]:
        count = str(self.work.generations)
        return ["bgolly", "-q", "-q", "-a", algorithm, "-M", "4000", "-m", count, "-i", count,
                *options, str(self.path)]

    def faster_algorithm(self) -> str:
        """Tries both with a growing time limit, since the wrong one may never finish."""
        algorithms = ["HashLife"] if ".mc" in self.path.suffixes else ["QuickLife", "HashLife"]
        limit = 2.0
        while len(algorithms) > 1:
            times = {name: seconds(self.theirs(name), limit) for name in algorithms}
            algorithms = [name for name in algorithms if times[name] == min(times.values())]
            limit *= 4
        return algorithms[0]

    def cells(self, path: Path) -> str:
        """bgolly keeps the position only in macrocell files, so RLE is compared without it."""
        if path.suffix == ".mc":
            report = json.loads(run([self.program, "run", str(path), "-g", "0", "--json", "--hash"]))
            return f"{report['population']} {report['bbox']} {report['hash']}"
        return re.sub(r"#.*\n", "", run([self.program, "run", str(path), "-g", "0", "-o", "-"]))

    def check(self, algorithm: str) -> list[str]:
        """Exits unless both programs end on the same cells. Returns the engines that ran."""
        suffix = ".mc" if algorithm == "HashLife" else ".rle"
        ours, theirs = self.folder / f"ours{suffix}", self.folder / f"theirs{suffix}"
        report = json.loads(run(self.ours("--json", "-o", str(ours))))
        run(self.theirs(algorithm, "-o", str(theirs)))
        if self.cells(ours) != self.cells(theirs):
            sys.exit(f"{self.work.name}: swarlife and bgolly disagree")
        return list(report["engines"])

    def measure(self, runs: int) -> Result:
        algorithm = self.faster_algorithm()
        engines = self.check(algorithm)
        commands = [self.theirs(algorithm), self.ours("--threads", "1"), self.ours()]
        rounds = [[seconds(command) for command in commands] for _ in range(runs)]
        bgolly, one_thread, all_threads = (min(times) for times in zip(*rounds))
        return Result(self.work, algorithm, bgolly, one_thread, all_threads, engines)


def table_row(result: Result) -> str:
    ours = [f"{each:.3f} s | {result.bgolly / each:.1f}x"
            for each in (result.one_thread, result.all_threads)]
    return (f"| {result.work.name} | {result.work.generations:,} "
            f"| {result.bgolly:.3f} s {result.algorithm} | {ours[0]} | {ours[1]} "
            f"| {', '.join(result.engines)} |")


def group_rows(results: list[Result], group: str) -> list[str]:
    members = [result for result in results if result.work.group == group]
    if not members:
        return []
    one = geometric_mean(result.bgolly / result.one_thread for result in members)
    every = geometric_mean(result.bgolly / result.all_threads for result in members)
    return [*map(table_row, members),
            f"| **Geometric mean, {group}** | | | | **{one:.1f}x** | | **{every:.1f}x** | |"]


def machine(program: str) -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    instructions = run([program, "--version"]).split("instruction set: ")[1].split()[0]
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {instructions}"


def section(results: list[Result], program: str, runs: int) -> str:
    banner = subprocess.run(["bgolly"], capture_output=True, text=True).stdout.split()
    return "\n".join([
        "![Speed beside bgolly](comparison.svg)",
        "",
        "| Pattern | Generations | bgolly | One thread | Speed | No flags | Speed | Engines |",
        "|---|--:|--:|--:|--:|--:|--:|---|",
        *(row for group in (PLANE, STREAMS, TORUS) for row in group_rows(results, group)),
        "",
        f"Measured by `bench/compare.py` on {machine(program)}, with {' '.join(banner[2:4])}.",
        f"Times are of the whole process, the best of {runs}. bgolly runs its faster algorithm in one",
        "step, and swarlife chooses for itself. Both ended on the same cells in every row.",
    ])


def write_section(page: Path, text: str) -> None:
    old = page.read_text() if page.exists() else ""
    if BEGIN not in old:
        old += f"\n## Beside bgolly\n\n{BEGIN}\n{END}\n"
    page.write_text(f"{old[:old.index(BEGIN)]}{BEGIN}\n{text}\n{old[old.index(END):]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(ROOT / "build/swarlife"))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", default="", metavar="REGEX", help="choose rows by name")
    parser.add_argument("--output", type=Path, metavar="FOLDER",
                        help="where to write (default: docs, or nowhere with --only)")
    options = parser.parse_args()
    bgolly = shutil.which("bgolly") or sys.exit("no bgolly: install Debian's golly package")
    program = shutil.which(options.program) or sys.exit(f"no {options.program}: run make")
    patterns = Path(bgolly).parent.parent / "share/golly/Patterns"
    chosen = [work for work in WORK if re.search(options.only, work.name)]
    results = []
    for work in chosen or sys.exit(f"no row matches {options.only}"):
        with tempfile.TemporaryDirectory() as folder:
            results.append(Race(work, program, patterns, Path(folder)).measure(options.runs))
        print(table_row(results[-1]), flush=True)
    if output := options.output or (None if options.only else ROOT / "docs"):
        output.mkdir(parents=True, exist_ok=True)
        write_section(output / "performance.md", section(results, program, options.runs))
        rows = {each.work.name: [each.bgolly / each.one_thread, each.bgolly / each.all_threads]
                for each in results}
        (output / "comparison.svg").write_text(
            ratio_chart("Times as fast as bgolly's better algorithm", ["one thread", "no flags"], rows))
        print(f"wrote performance.md and comparison.svg in {output}")


if __name__ == "__main__":
    main()
