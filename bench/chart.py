"""A bar chart of ratios as SVG. The axis is logarithmic, so a loss is as visible as a gain."""

import math
from html import escape

WIDTH, LEFT, RIGHT, TOP, BAR, GAP = 760, 150, 60, 64, 11, 9
COLOURS = ["#9ecae1", "#2171b5"]


def text(x: float, y: float, words: str, anchor: str = "start", size: int = 12) -> str:
    return (f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}">'
            f"{escape(words)}</text>")


def rectangle(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height}" fill="{colour}"/>'


def ratio_chart(title: str, series: list[str], rows: dict[str, list[float]]) -> str:
    powers = [math.log2(ratio) for ratios in rows.values() for ratio in ratios]
    low, high = math.floor(min(0, *powers)), math.ceil(max(1, *powers))
    pitch = BAR * len(series) + GAP
    bottom = TOP + pitch * len(rows)

    def x_of(ratio: float) -> float:
        return LEFT + (math.log2(ratio) - low) / (high - low) * (WIDTH - LEFT - RIGHT)

    parts = [rectangle(0, 0, WIDTH, bottom + 30, "white"), text(LEFT, 24, title, size=15)]
    for index, name in enumerate(series):
        x = LEFT + 110.0 * index
        parts += [rectangle(x, 36, BAR, BAR, COLOURS[index]), text(x + 16, 46, name)]
    for power in range(low, high + 1):
        x = x_of(2.0**power)
        parts += [rectangle(x, TOP - 5, 1, bottom - TOP + 5, "#ddd" if power else "#333"),
                  text(x, bottom + 16, f"{2.0**power:g}x", "middle")]
    for row, (name, ratios) in enumerate(rows.items()):
        parts.append(text(LEFT - 10, TOP + pitch * row + BAR + 4, name, "end"))
        for index, ratio in enumerate(ratios):
            y = TOP + pitch * row + BAR * index
            start, end = sorted((x_of(1), x_of(ratio)))
            parts += [rectangle(start, y, end - start, BAR, COLOURS[index]),
                      text(end + 4, y + 9, f"{ratio:.1f}", size=10)]
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 30}" '
            f'font-family="sans-serif" fill="#222">\n' + "\n".join(parts) + "\n</svg>\n")
