#!/usr/bin/env python3
"""Two MPI ranks of one thread beside one process of two threads, on one torus. Needs `make`."""

import argparse
import json
import resource
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

# Each process reports its own peak memory through this script, since mpirun hides it.
METER = [sys.executable, __file__, "--meter"]


@dataclass(frozen=True, order=True)
class Result:
    seconds: float
    peak_mib: float
    cells_hash: str


def meter(command: list[str]) -> None:
    subprocess.run(command, check=True)
    print(json.dumps({"peak_kib": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss}))


def measure(command: list[str]) -> Result:
    lines = [json.loads(line) for line in subprocess.check_output(command).splitlines()]
    [report] = [line for line in lines if "seconds" in line]
    return Result(report["seconds"], max(line.get("peak_kib", 0) for line in lines) / 1024, report["hash"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(Path(__file__).resolve().parent.parent / "build/swarlife"))
    parser.add_argument("--width", type=int, default=32768)
    parser.add_argument("--height", type=int, default=32768)
    parser.add_argument("--generations", type=int, default=192)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    width, height = options.width, options.height
    run = [*METER, options.program, "run", "--soup", f"{width}x{height}", "--rule", f"B3/S23:T{width},{height}",
           "-g", str(options.generations), "--engine", "dense", "--json", "--hash"]
    commands = {"two threads": [*run, "--threads", "2"],
                "two ranks": ["mpirun", "-n", "2", *run, "--threads", "1", "--mpi"]}
    rounds = [[measure(command) for command in commands.values()] for _ in range(options.runs)]
    best = [min(results) for results in zip(*rounds)]
    if best[0].cells_hash != best[1].cells_hash:
        sys.exit("the ranks and the threads disagree")
    for name, result in zip(commands, best):
        rate = width * height * options.generations / result.seconds
        print(f"{name:12} {rate / 1e9:4.0f} Gcell/s {best[0].seconds / result.seconds:5.0%}"
              f" {result.peak_mib:6.0f} MiB a process")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--meter"]:
        meter(sys.argv[2:])
    else:
        main()
