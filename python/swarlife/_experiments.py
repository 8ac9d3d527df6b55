"""Searches for collisions and for catalysts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import index
from typing import NamedTuple

from . import _core
from ._errors import Error, warn
from ._identify import Identity, identity_from
from ._pattern import LIFE, Pattern, cells_of, document_of, make
from ._values import Box, Path, between, options, path_bytes, rule_named

_MOST = 2**31 - 1


class FindProgress(NamedTuple):
    """What a search's progress callback gets. `fraction` is an estimate, and 1 only if nothing is left to try."""

    tried: int
    found: int
    fraction: float


class PlacedCatalyst(NamedTuple):
    """It first makes a difference in generation `touched`, and rests from `recovered` on."""

    pattern: Pattern
    touched: int
    recovered: int


class Find:
    """A collision or a set of catalysts. `pattern` is the whole, before any parts touch."""

    __module__ = "swarlife"

    def __init__(self, core: _core.Find, start: Pattern) -> None:
        self._core = core
        self.pattern = make(core.cells(), start._rule, start.generation)

    @cached_property
    def identity(self) -> Identity:
        """What becomes of the pattern."""
        answer = self._core.identity()
        return self.pattern.identify() if answer is None else identity_from(self.pattern, answer, False)

    @property
    def catalysts(self) -> list[PlacedCatalyst]:
        """In the order in which they are touched. A collision has none."""
        return [PlacedCatalyst(self.pattern._with(cells), touched, recovered)
                for cells, touched, recovered in self._core.catalysts()]

    def to_json(self) -> str:
        """The line that `--json` prints."""
        return self._core.json(document_of(self.pattern))

    def __repr__(self) -> str:
        return f"<Find of {self.pattern.population:,} cells, {self.pattern.rule}>"

    def _repr_png_(self) -> bytes:
        return self.pattern._repr_png_()


class Finds(Iterator[Find]):
    """A search that runs as its finds are asked for."""

    __module__ = "swarlife"

    def __init__(self, core: _core.Finds, start: Pattern, memory: int | None,
                 progress: Callable[[FindProgress], object] | None) -> None:
        self._core = core
        self._memory = memory
        self._start = start
        # A generator refuses a second thread, as the library requires.
        self._finds = self._run(core, start, progress)

    @staticmethod
    def _run(core: _core.Finds, start: Pattern, progress: Callable[[FindProgress], object] | None) -> Iterator[Find]:
        def report(tried: int, found: int, fraction: float) -> object:
            return progress and progress(FindProgress(tried, found, fraction))

        while found := core.next(report if progress else None):
            yield Find(found, start)

    def __next__(self) -> Find:
        return next(self._finds)

    @property
    def progress(self) -> FindProgress:
        """How far it has got."""
        return FindProgress(*self._core.progress())

    def collect(self) -> list[Find]:
        """All further finds. Ctrl-C ends the search with a warning, and returns those so far."""
        finds: list[Find] = []
        try:
            finds.extend(self)
        except KeyboardInterrupt:
            warn(f"stopped after {self.progress.fraction:.0%} of the search")
        return finds

    def save(self, path: Path) -> None:
        """Writes all further finds to .json, or in a grid to a pattern file. Ctrl-C leaves it with those so far."""
        file = _core.FindsFile(path_bytes(path), document_of(self._start), self._memory or 0)
        try:
            for find in self:
                file.add(find._core)
        finally:
            file.save()


def collide(target: Pattern | None = None, gliders: int | None = None, *,
            ships: Pattern | Iterable[Pattern] = (), want: str | Pattern | Mapping[str, int] | None = None,
            allow_extra: bool = False, delay: int = _core.usual_collision_delay, turn: bool = True,
            rule: str | None = None, limit: int | None = None, seconds: float | None = None,
            threads: int | None = None, memory: int | None = None,
            progress: Callable[[FindProgress], object] | None = None) -> Finds:
    """The distinct ways in which so many gliders, or other `ships`, meet each other or the target, tightest first.

    `want` keeps those that leave just that, or with `allow_extra` at least that: an apgcode, names as in
    "2 block + boat", a pattern, or counts by apgcode. `delay` is the most generations from the first meeting to the
    last. Without `turn`, ships fly only in the directions given. The rule is that of the target or the first ship.
    """
    kinds = _patterns(ships)
    given = kinds if target is None else _patterns([target]) + kinds
    parsed = given[0]._rule if rule is None and given else rule_named(LIFE if rule is None else rule)
    count = (2 if target is None else 1) if gliders is None else between("gliders", gliders, 1, _MOST)
    core = _core.collide(parsed, _core.Cells() if target is None else _even(target), count,
                         [_even(kind) for kind in kinds], bool(turn), between("delay", delay, 0, _MOST),
                         _wanted(want), bool(allow_extra), _limits(limit, seconds, threads, memory))
    return Finds(core, make(_core.Cells(), parsed), memory, progress)


def catalyse(active: Pattern, catalysts: Pattern | Iterable[Pattern], area: Sequence[int] | None = None,
             count: int = 1, generations: int = 100, absence: int = 10, rest: int = 10, *,
             limit: int | None = None, seconds: float | None = None, threads: int | None = None,
             memory: int | None = None, progress: Callable[[FindProgress], object] | None = None) -> Finds:
    """The sets of `count` still lifes, with their top-left corners in `area`, that change the run and recover.

    One recovers if, once touched and within `generations`, it is whole and alone for `rest` generations in a row,
    before it has been absent for more than `absence` in a row. The default area is all that the run can reach.
    """
    core = _core.catalyse(document_of(active), [cells_of(each) for each in _patterns(catalysts)],
                          None if area is None else Box(*map(index, area)), between("count", count, 1, _MOST),
                          between("generations", generations, 1, _MOST), between("absence", absence, 0, _MOST),
                          between("rest", rest, 1, _MOST), _limits(limit, seconds, threads, memory))
    return Finds(core, active, memory, progress)


def lay_out(finds: Iterable[Find | Pattern], gap: int = 100) -> Pattern:
    """One pattern with them all in a square grid, row by row, at least `gap` cells apart."""
    patterns = _patterns(each.pattern if isinstance(each, Find) else each for each in finds)
    if not patterns:
        return Pattern()
    if not all(patterns[0]._runs_like(each) for each in patterns):
        raise Error("only patterns of one rule can be laid out together")
    cells = _core.laid_out([each._cells for each in patterns], patterns[0]._rule, between("gap", gap, 0, _MOST))
    return make(cells, patterns[0]._rule, patterns[0].generation)


def _patterns(given: Pattern | Iterable[Pattern]) -> list[Pattern]:
    patterns = [given] if isinstance(given, Pattern) else list(given)
    for each in patterns:
        cells_of(each)
    return patterns


def _even(pattern: Pattern) -> _core.Cells:
    """Collisions start in generation 0, which matters where odd generations have another rule."""
    return (pattern[1] if pattern.generation % 2 and pattern._rule.alternates() else pattern)._cells


def _wanted(want: str | Pattern | Mapping[str, int] | None) -> str | None:
    if isinstance(want, Pattern):
        want = want.identify().objects if want else {}
        if want is None:
            raise Error("the wanted pattern does not settle into objects")
    if isinstance(want, Mapping):
        return " + ".join(f"{between('a count', count, 0, _MOST)} {code}" for code, count in want.items()) or "nothing"
    if want is not None and not isinstance(want, str):
        raise TypeError(f"want is a str, a Pattern or a dict, not {type(want).__name__}")
    return want


def _limits(limit: int | None, seconds: float | None, threads: int | None, memory: int | None) -> _core.FindOptions:
    return _core.FindOptions(None if limit is None else between("limit", limit, 0, 2**63), seconds,
                             options("auto", threads, memory))
