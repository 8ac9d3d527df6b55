#!/usr/bin/env python3
"""Times the gpu engine beside dense on all cores, and checks that their cells agree. Needs `make` and a GPU."""

import argparse
import json
import math
import sys
from typing import Any

from compare import ROOT, run

BOARDS = [("B3/S23", f"T{side}") for side in (512, 1024, 2048, 4096, 8192, 16384, 65536)] + [
    ("B3/S23", "P10000"), ("B36/S23", "T16384"), ("B3/S2-i34q", "T16384"), ("B0123478/S01234678", "T16384")]


def reports(program: str, rule: str, grid: str, engine: str, every: int, count: int) -> list[dict[str, Any]]:
    seconds, output = run([program, "run", "--soup", grid[1:], "--rule", f"{rule}:{grid}", "--engine", engine,
                           "-g", str(count * every), "--every", str(every), "--json", "--hash"])
    if math.isinf(seconds):
        sys.exit(f"{engine} failed on {rule}:{grid}")
    return [json.loads(line) for line in output.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(ROOT / "build/swarlife"))
    program = parser.parse_args().program
    print("| Rule | Grid | `gpu`, cells a second | `dense` | Gain |")
    for rule, grid in BOARDS:
        area = int(grid[1:]) ** 2
        every = max(int(min(10**11 / area, 20_000)) // 32, 4) * 32
        on_cores, on_gpu = (reports(program, rule, grid, engine, every, 3) for engine in ("dense", "gpu"))
        if [report["hash"] for report in on_cores] != [report["hash"] for report in on_gpu]:
            sys.exit(f"the engines disagree on {rule}:{grid}")
        longer = reports(program, rule, grid, "gpu", 10 * every, 3)
        dense, gpu = (area * generations / min(b["seconds"] - a["seconds"] for a, b in zip(each, each[1:]))
                      for each, generations in ((on_cores, every), (longer, 10 * every)))
        print(f"| {rule} | {grid} | {gpu:.2e} | {dense:.2e} | {gpu / dense:.0f} |", flush=True)


if __name__ == "__main__":
    main()
