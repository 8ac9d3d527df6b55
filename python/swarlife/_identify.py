"""What a pattern is, what becomes of it, and what it is made of."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, NamedTuple

from . import _core
from ._errors import Error
from ._values import Box, between

if TYPE_CHECKING:
    from ._pattern import Pattern


class PlacedObject(NamedTuple):
    """One object of the ash, which moves by (dx, dy) every `period` generations."""

    apgcode: str
    name: str
    box: Box
    period: int
    dx: int
    dy: int


@dataclass(frozen=True, repr=False)
class Identity:
    """The fields of `swarlife identify --json`, with None for those that do not apply. It prints as the report."""

    __module__ = "swarlife"

    kind: str  # Also "error", in a batch.
    rule: str
    proven: bool = False
    population: int | None = None
    generation: int | None = None
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    speed: str | None = None
    apgcode: str | None = None
    settles_at: int | None = None
    lifespan: int | None = None
    ash_period: int | None = None
    escaping: int | None = None
    objects: dict[str, int] | None = None
    emits: dict[str, int] | None = None
    mod: int | None = None
    heat: float | None = None
    volatility: float | None = None
    strict_volatility: float | None = None
    rotor: int | None = None
    stator: int | None = None
    min_population: int | None = None
    max_population: int | None = None
    symmetry: str | None = None
    min_rule: str | None = None
    max_rule: str | None = None
    growth: str | None = None
    growth_exponent: float | None = None
    growth_rate: float | None = None
    quiet_until: int | None = None
    error: str | None = None
    placed_objects: list[PlacedObject] = field(default_factory=list)
    ash: Pattern | None = None  # All cells of generation `lifespan`,
    escaping_ships: Pattern | None = None  # and those of them that leave.
    report: str = ""
    irregular: bool | None = None

    def __str__(self) -> str:
        return self.report

    def __repr__(self) -> str:
        values = ((each.name, getattr(self, each.name)) for each in fields(self) if each.name not in _BULKY)
        return f"Identity({', '.join(f'{name}={value!r}' for name, value in values if value is not None)})"


_BULKY = ("placed_objects", "ash", "escaping_ships", "report")


def limits(limit: int | None, seconds: float | None) -> tuple[int | None, float | None]:
    if seconds is not None and not seconds > 0:
        raise Error("seconds must be more than 0")
    return None if limit is None else between("limit", limit, 0, 2**60), seconds


def identity_from(start: Pattern, answer: _core.Answer, with_cells: bool) -> Identity:
    values, lines, objects, ash, ships = answer
    if with_cells and "objects" in values:
        generation = values.get("lifespan", start.generation)
        values.update(ash=start._later(ash, generation), escaping_ships=start._later(ships, generation))
    placed = [PlacedObject(code, _core.common_name(code), Box(*box), period, dx, dy)
              for code, box, period, dx, dy in objects]
    return Identity(rule=start.rule, placed_objects=placed, report="\n".join(lines), **values)
