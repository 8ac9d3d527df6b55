"""Follows the density of a random torus, and plots its population in density.svg."""

import swarlife as sl

SIDE = 256
soup = sl.Pattern.soup(SIDE, density=0.375, seed=1, rule=f"B3/S23:T{SIDE},{SIDE}")

universe = sl.Universe(soup)
while universe.generation < 4096:
    universe.advance(max(universe.generation, 1))
    print(f"{universe.generation:5} {universe.population / SIDE**2:.4f}")

soup.save("density.svg", generations=4096)
