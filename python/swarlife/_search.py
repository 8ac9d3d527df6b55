"""Soup searches."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from . import _core
from ._errors import Error
from ._pattern import LIFE, Pattern, cells_of
from ._values import Path, between, options, path_bytes, restore_rule, rule_named


class CensusRow(NamedTuple):
    """One kind of object, with the ids of the first soups that left one."""

    apgcode: str
    name: str
    occurrences: int
    samples: list[str]


class Census:
    """What some soups left. `a + b` merges two that have no soup in common. Jupyter shows it with pictures."""

    __module__ = "swarlife"

    def __init__(self, text: str) -> None:
        """Reads the JSON of `to_json` or of `swarlife search -o`."""
        self._core = _core.Census.from_json(text)

    @staticmethod
    def read(path: Path) -> Census:
        """Reads a .json result file."""
        return _census(_core.Census.read(path_bytes(path)))

    @property
    def objects(self) -> dict[str, int]:
        """The count of each apgcode, commonest first."""
        return {apgcode: count for apgcode, count, _ in self._core.rows()}

    @property
    def soups(self) -> int:
        """The number of soups."""
        return self._core.soups()

    @property
    def ranges(self) -> list[tuple[str, int, int]]:
        """The soups, as (seed, first index, count)."""
        return self._core.ranges()

    @property
    def rule(self) -> str:
        """In Golly's canonical spelling."""
        return restore_rule(self._core.rule())

    @property
    def symmetry(self) -> str:
        """Of the soups, by Catagolue's name."""
        return self._core.symmetry()

    @property
    def longest_lived(self) -> dict[str, int]:
        """The ids and lifespans of the soups that lasted longest."""
        return self._core.longest_lived()

    @property
    def unresolved(self) -> list[str]:
        """The ids of the soups whose end was not found."""
        return self._core.unresolved()

    def rows(self) -> list[CensusRow]:
        """Commonest first: `pandas.DataFrame(census.rows())`."""
        return [CensusRow(code, _core.common_name(code), count, samples) for code, count, samples in self._core.rows()]

    def soup(self, soup_id: str) -> Pattern:
        """The soup with this id, in this census's symmetry and rule."""
        if self.symmetry == "stdin":
            raise Error("these soups were your own: the number in an id is the pattern's place among them")
        return Pattern.hashsoup(soup_id, self.symmetry, self.rule)

    def to_json(self) -> str:
        """The one form that holds everything."""
        return self._core.json()

    def save(self, path: Path) -> None:
        """Writes .json, .csv, .html, or apgsearch's log as .txt."""
        self._core.save(path_bytes(path))

    def __add__(self, other: Census) -> Census:
        return _census(self._core.merged(other._core)) if isinstance(other, Census) else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Census):
            return NotImplemented
        return self.to_json() == other.to_json()

    def __reduce__(self) -> tuple[object, ...]:
        return Census, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<Census of {self.soups:,} {self.symmetry} soups in {self.rule}: {len(self.objects):,} kinds>"

    def _repr_html_(self) -> str:
        return self._core.html()


def search(soups: int | Pattern | Iterable[Pattern], seed: str | None = None, *, first: int = 0, symmetry: str = "C1",
           rule: str | None = None, seconds: float | None = None, checkpoint: Path | None = None,
           threads: int | None = None, memory: int | None = None,
           progress: Callable[[int], object] | None = None) -> Census:
    """Runs so many of apgsearch's soups from index `first` on, or your own, on all cores, and counts what they leave.

    Without a seed it makes one. Without a rule it is Life, or that of your patterns, which are taken from any thread.
    `progress` gets the number done; if it returns False, or after `seconds`, the census holds those. With a
    `checkpoint` file, the same call resumes.
    """
    count, more = None, None
    if isinstance(soups, (Pattern, Iterable)):
        if symmetry != "C1":
            raise Error("your own soups take no symmetry")
        rule, more = _own_soups(soups, rule)
        seed = "soup" if seed is None else seed
    else:
        count = between("soups", soups, 0, 2**63)
    return _census(_core.search(seed, count, more, between("first", first, 0, 2**63), symmetry,
                                rule_named(LIFE if rule is None else rule), seconds,
                                None if checkpoint is None else path_bytes(checkpoint),
                                options("auto", threads, memory), progress))


def _own_soups(soups: Pattern | Iterable[Pattern],
               rule: str | None) -> tuple[str | None, Callable[[], list[_core.Cells]]]:
    """Their rule, and a function that gives the next few."""
    rest: Iterator[Pattern] = iter([soups] if isinstance(soups, Pattern) else soups)
    start = list(islice(rest, 1))
    leader = start[0] if rule is None and start and isinstance(start[0], Pattern) else None
    patterns = chain(start, rest)

    def more() -> list[_core.Cells]:
        some = list(islice(patterns, 256))
        cells = [cells_of(pattern) for pattern in some]
        for pattern in some:
            if leader is not None and pattern._rule is not leader._rule and not pattern._rule.equals(leader._rule):
                raise Error(f"the patterns' rules differ, {leader.rule} and {pattern.rule}; rule= sets one for all")
        return cells

    return rule if leader is None else leader.rule, more


def _census(core: _core.Census) -> Census:
    census = object.__new__(Census)
    census._core = core
    return census
