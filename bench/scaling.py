#!/usr/bin/env python3
"""Times each kind of job on 1, 2, 4 and more threads, and checks that the answers agree. Needs `make` and Golly's
patterns. Several programs may be given, to compare builds."""

import argparse
import math
import os
import random
import re
import sys
import tempfile
from pathlib import Path

from collisions import collision, rle
from compare import ROOT, run


def torus(side: int, generations: int, rule: str = "B3/S23", engine: str = "dense") -> str:
    return f"run --soup {side} --rule {rule}:T{side},{side} -g {generations} --engine {engine}"


JOBS = {
    "dense, torus 512": torus(512, 200_000),
    "dense, torus 2048": torus(2048, 20_000),
    "dense, torus 8192": torus(8192, 2000),
    "dense, torus 32768": torus(32768, 128),
    "quick, soup 1024": "run --soup 1024 -g 20000 --engine quick",
    "quick, soup 8192": "run --soup 8192 -g 500 --engine quick",
    "quick, breeder": "run {}/Life/Breeders/breeder.lif -g 10000 --engine quick",
    "quick, Turing machine": "run {}/Life/Signal-Circuitry/Turing-Machine-3-state.rle -g 40000 --engine quick",
    "hash, soup 1024": "run --soup 1024 -g 4096 --engine hash",
    "hash, metapixel galaxy": "run {}/HashLife/metapixel-galaxy.mc.gz -g 2^20 --engine hash",
    "hash, twin primes": "run {}/Life/Miscellaneous/twinprimes.rle -g 2^19 --engine hash",
    "hash, catacryst": "run {}/HashLife/catacryst.mc -g 2^26 --engine hash",
    "hash, Evoloop": "run {}/Loops/Evoloop.rle -g 16384 --engine hash",
    "hash, Evoloop in 128 MiB": "run {}/Loops/Evoloop.rle -g 16384 --engine hash --memory 128M",
    "planes, Star Wars 1024": torus(1024, 10_000, "345/2/4", "planes"),
    "planes, Star Wars 4096": torus(4096, 1000, "345/2/4", "planes"),
    "patch, Bosco 2048": torus(2048, 1000, "R5,C0,M1,S34..58,B34..45,NM", "patch"),
    "patch, lattice gas": "run {}/Other-Rules/HPP-demo.rle -g 20000 --engine patch",
    "search": "search --seed test --soups 40000",
    "identify --batch": "identify --batch {batch}",
    "collide": "collide --gliders 3 --delay 6 --want pulsar",
    "catalyse": "catalyse pi-heptomino --catalyst eater --catalyst block --count 2 -g 60",
}


def answer(output: str) -> str:
    """What must not depend on the threads."""
    return re.sub(r'"seconds":[^,}]*', "", output)


def best_times(commands: list[list[str]], runs: int) -> list[float]:
    rounds = [[run(command) for command in commands] for _ in range(runs)]
    results = [result for each in rounds for result in each]
    if any(math.isinf(seconds) for seconds, _ in results) or len({answer(output) for _, output in results}) > 1:
        sys.exit(f"failed or disagreed: {' '.join(commands[0])}")
    return [min(seconds for seconds, _ in results) for results in zip(*rounds)]


def main() -> None:
    cores = len(os.sched_getaffinity(0))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", nargs="+", default=[str(ROOT / "build/swarlife")])
    parser.add_argument("--threads", nargs="+", type=int, default=[2**i for i in range(cores.bit_length())])
    parser.add_argument("--golly", type=Path, default=Path("/usr/share/golly"))
    parser.add_argument("--only", default="", help="jobs whose name matches this expression")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    os.environ["SWARLIFE_RULE_PATH"] = str(options.golly / "Rules")
    chance = random.Random(1)
    batch = tempfile.NamedTemporaryFile("w")
    print(*(rle(collision(chance)) for _ in range(50_000)), sep="\n", file=batch, flush=True)
    first, *others = options.threads
    print(f"| Job | Seconds on {first} |", *(f"Gain on {threads} |" for threads in others))
    for name, job in JOBS.items():
        if not re.search(options.only, name):
            continue
        words = [word.format(options.golly / "Patterns", batch=batch.name) for word in job.split()]
        times = best_times([[program, *words, "--json", "--threads", str(threads)]
                            for program in options.program for threads in options.threads], options.runs)
        for start in range(0, len(times), len(options.threads)):
            gains = (f"{times[0] / seconds:.1f} |" for seconds in times[start + 1:start + len(options.threads)])
            print(f"| {name} | {times[start]:.2f} |", *gains, flush=True)


if __name__ == "__main__":
    main()
