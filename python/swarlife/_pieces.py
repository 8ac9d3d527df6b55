"""What a pattern is split into, and what is found in it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ._pattern import Pattern


class Ship(NamedTuple):
    """A ship in flight, which moves by (dx, dy) every `period` generations, towards "N", "SE" and so on.

    Phase 0 is that with the fewest cells. `lane` is dy x - dx y for the top-left corner of that phase, with the
    motion in lowest terms.
    """

    pattern: Pattern
    apgcode: str
    direction: str
    lane: int
    phase: int
    period: int
    dx: int
    dy: int


class SplitShips(NamedTuple):
    """The ships of a pattern, and all its other cells."""

    ships: list[Ship]
    rest: Pattern


class Match(NamedTuple):
    """`pattern` is `part[phase].transform(orientation).shift(x, y)`."""

    pattern: Pattern
    orientation: str
    phase: int
    x: int
    y: int
