"""The spread of ratios as SVG: a dot for each, in rising order. The axis is logarithmic, so a loss is as
visible as a gain."""

import math
from html import escape

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 760, 400, 60, 20, 64, 44
COLOURS = ["#0072b2", "#e69f00", "#009e73"]


def text(x: float, y: float, words: str, anchor: str = "start", size: int = 12) -> str:
    return (f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}">'
            f"{escape(words)}</text>")


def rectangle(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height}" fill="{colour}"/>'


def spread_chart(title: str, series: dict[str, list[float]]) -> str:
    powers = [math.log10(ratio) for ratios in series.values() for ratio in ratios]
    low, high = min(math.log10(0.5), *powers), max(1, *powers)

    def x_of(share: float) -> float:
        return LEFT + share * (WIDTH - LEFT - RIGHT)

    def y_of(ratio: float) -> float:
        return TOP + (high - math.log10(ratio)) / (high - low) * (HEIGHT - TOP - BOTTOM)

    parts = [rectangle(0, 0, WIDTH, HEIGHT, "white"), text(LEFT, 24, title, size=15),
             text(x_of(0.5), HEIGHT - 8, "Patterns, from the least lead to the greatest", "middle")]
    for ratio in (digit * 10.0**power for power in range(-2, 6) for digit in (1, 3)):
        if low <= math.log10(ratio) <= high:
            parts += [rectangle(LEFT, y_of(ratio), WIDTH - LEFT - RIGHT, 1, "#333" if ratio == 1 else "#ddd"),
                      text(LEFT - 8, y_of(ratio) + 4, f"{ratio:g}x", "end")]
    parts += [text(x_of(quarter / 4), HEIGHT - BOTTOM + 18, f"{quarter / 4:.0%}", "middle") for quarter in range(5)]
    for index, (name, ratios) in enumerate(series.items()):
        parts += [rectangle(LEFT + 180 * index, 36, 11, 11, COLOURS[index]), text(LEFT + 180 * index + 16, 46, name)]
        dots = (f"M{x_of((rank + 0.5) / len(ratios)):.1f} {y_of(ratio):.1f}h0"
                for rank, ratio in enumerate(sorted(ratios)))
        parts.append(f'<path d="{"".join(dots)}" stroke="{COLOURS[index]}" stroke-width="4" stroke-linecap="round"/>')
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
            f'font-family="sans-serif" fill="#222">\n' + "\n".join(parts) + "\n</svg>\n")
