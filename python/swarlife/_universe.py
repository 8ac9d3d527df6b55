"""Long runs."""

from __future__ import annotations

from . import _core
from ._errors import Error
from ._pattern import Pattern, cells_of, document_of, make, warn_of_cells_off_grid
from ._values import Box, ProgressCallback, box_or_none, hook_for, options


class Universe:
    """A pattern that evolves in place, and keeps what its engine has learnt from one step to the next.

    One thread at a time may use it; a second gets RuntimeError.
    """

    __module__ = "swarlife"

    def __init__(self, pattern: Pattern, *, engine: str = "auto", threads: int | None = None,
                 memory: int | None = None) -> None:
        """`engine`, `threads` and `memory`, in bytes, are as on the command line."""
        self._core = _core.Universe(document_of(pattern), options(engine, threads, memory))
        self._rule, self._comments = pattern._rule, pattern.comments
        warn_of_cells_off_grid(pattern)

    def advance(self, generations: int, progress: ProgressCallback | None = None) -> bool:
        """Returns False if `progress` stopped it. However it ends, it holds the last complete generation."""
        return self._core.advance(generations, hook_for(progress))

    def load(self, pattern: Pattern) -> None:
        """Starts again from other cells of the same rule, such as `universe.pattern | more`."""
        cells = cells_of(pattern)
        if not pattern._rule.equals(self._rule):
            raise Error(f"the universe runs {self._rule.text()}, not {pattern.rule}")
        warn_of_cells_off_grid(pattern)
        self._core.load(cells, pattern.generation)
        self._comments = pattern.comments

    @property
    def pattern(self) -> Pattern:
        """A copy of the cells."""
        return make(self._core.cells(), self._rule, self.generation, self._comments)

    @property
    def generation(self) -> int:
        """The last complete generation."""
        return self._core.generation()

    @property
    def population(self) -> int:
        """The number of live cells, without a copy of them."""
        return self._core.population()

    @property
    def bounding_box(self) -> Box | None:
        """The smallest box around the live cells; None if there are none."""
        return box_or_none(self._core.bounding_box())

    @property
    def engine(self) -> str:
        """The engine that holds the cells now."""
        return self._core.engine()

    def __repr__(self) -> str:
        return f"<Universe of {self.population:,} cells at generation {self.generation:,}, {self._rule.text()}>"
