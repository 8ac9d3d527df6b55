"""Follows the mean density of 64 random tori, and plots the population of one in density.svg."""

import numpy
import swarlife as sl

SIDE = 128
soups = numpy.random.default_rng(1).random((64, SIDE, SIDE)) < 0.375
densities = sl.populations(soups, 4096, wrap=True).mean(axis=0) / SIDE**2

for power in range(13):
    print(f"{2**power:5} {densities[2**power]:.4f}")

sl.Pattern.from_numpy(soups[0], f"B3/S23:T{SIDE},{SIDE}").save("density.svg", generations=4096)
