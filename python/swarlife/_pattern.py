"""Patterns as values."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import index
from typing import TYPE_CHECKING, Any, overload

from . import _core
from ._errors import Error, warn
from ._pictures import Picture, draw, save_picture, thumbnail_size
from ._pieces import Match, Ship, SplitShips
from ._values import (Box, Path, ProgressCallback, RuleText, between, box_or_none, folders_of, hook_for, options,
                      path_bytes, rule_beside, rule_named, shared, text_of)

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from ._identify import Identity
    from ._viewer import Viewer

LIFE = "B3/S23"
ORIENTATIONS = ("identity", "rot90", "rot180", "rot270", "flip_x", "flip_y", "swap_xy", "swap_xy_flip")


class Pattern:
    """An immutable set of cells, of any extent, and the rule that they run under.

    `p[n]` is n generations on, and `p[-n]` n ago if all its parts repeat. `p[x, y]` is the state of a cell, and
    `p[x0:x1, y0:y1]` or `p[box]` the cells in a rectangle. `| & - ^` combine patterns as sets, and `part in p` looks
    for a copy anywhere. Two are equal if their live cells and rules are.
    """

    __module__ = "swarlife"
    __slots__ = ("_cells", "_rule", "_generation", "_comments")
    _cells: _core.Cells
    _rule: _core.Rule
    _generation: int
    _comments: tuple[str, ...]

    def __new__(cls, text: str | bytes = "", rule: str | None = None, *,
                rule_path: Path | Iterable[Path] = ()) -> Pattern:
        """Reads RLE or any other format, an apgcode, or a name such as "glider". No text is no cells.

        `rule` replaces the text's own. `rule_path` names folders with .rule files.
        """
        if not isinstance(text, (str, bytes)):
            raise TypeError(f"a pattern is read from str or bytes, not {type(text).__name__}")
        folders = folders_of(rule_path)
        if not text:
            return make(_core.Cells(), rule_named(LIFE if rule is None else rule, folders))
        return _read(text.encode() if isinstance(text, str) else text, False, rule, folders)

    @staticmethod
    def from_cells(cells: Iterable[Sequence[int]], rule: str = LIFE) -> Pattern:
        """From (x, y) or (x, y, state)."""
        rows = [_cell_with_state(*cell) for cell in cells]
        left, top, _ = rows[0] if rows else (0, 0, 0)
        near = [(x - left, y - top, state) for x, y, state in rows]
        if any(max(abs(x), abs(y)) >> 61 for x, y, _ in near):
            raise Error("cells in a list must lie within 2^61 of each other; join distant parts with |")
        return _under(_core.Cells.from_list(near).translated(left, top), rule)

    @staticmethod
    def from_numpy(array: ArrayLike, rule: str = LIFE) -> Pattern:
        """From rows of states. An array of the grid's size is the board; any other starts at the cell (0, 0)."""
        from ._arrays import cells_of_array
        parsed = rule_named(rule)
        return make(cells_of_array(array, parsed), parsed)

    @staticmethod
    def soup(width: int, height: int | None = None, *, density: float = 0.5, seed: int = 0,
             rule: str = LIFE) -> Pattern:
        """The random cells of `--soup`: from (0, 0), or centred on a bounded grid."""
        size = [between("a soup's side", side, 1, 2 * 10**9) for side in (width, width if height is None else height)]
        cells = _core.Cells.soup(size[0], size[1], density, between("a seed", seed, 0, 2**64 - 1))
        parsed = rule_named(rule)
        if any(parsed.grid_size()):
            cells = cells.centred((0, 0, size[0], size[1]))
        return make(cells, parsed)

    @staticmethod
    def hashsoup(soup_id: str, symmetry: str = "C1", rule: str = LIFE) -> Pattern:
        """The soup of apgsearch and Catagolue with this id, such as "k_abc838"."""
        return _under(_core.hashsoup(soup_id, symmetry, rule_named(rule)), rule)

    @property
    def rule(self) -> str:
        """In Golly's canonical spelling, with the grid. Passed as a rule it needs no `rule_path`."""
        return text_of(self._rule)

    @property
    def states(self) -> int:
        """The number of states that the rule has."""
        return self._rule.states()

    @property
    def generation(self) -> int:
        """The file's own, plus all that it was advanced by."""
        return self._generation

    @property
    def comments(self) -> tuple[str, ...]:
        """Those of the file, which are saved with it."""
        return self._comments

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._cells.population()

    @property
    def bounding_box(self) -> Box | None:
        """The smallest box around the live cells; None if there are none."""
        return box_or_none(self._cells.bounding_box())

    def cells(self, state: int | None = None) -> list[tuple[int, int]]:
        """The (x, y) of the live cells, or of those in one state, row by row."""
        return _listed(self._cells if state is None else self._cells.in_state(between("a state", state, 1, 255)))

    def state_counts(self) -> dict[int, int]:
        """The number of cells in each state that occurs, except 0."""
        return {state: count for state, count in enumerate(self._cells.state_counts()) if count}

    def to_numpy(self, box: Sequence[int] | None = None) -> NDArray[numpy.uint8]:
        """The states in `box` as `array[y, x]`. The default is the board, or else the box of all but state 0."""
        from ._arrays import array_of_cells, board_around
        if box is None:
            warn_of_cells_off_grid(self)
            box = board_around(Box(*self._cells.occupied().bounding_box() or (0, 0, 0, 0)), self._rule)
        return array_of_cells(self._cells, Box(*map(index, box)))

    def populations(self, generations: int, *, threads: int | None = None,
                    memory: int | None = None) -> NDArray[numpy.int64]:
        """Its own population, and that of each of the next `generations`."""
        from ._arrays import array_of_series
        warn_of_cells_off_grid(self)
        return array_of_series(_core.populations(document_of(self), between("generations", generations, 0, 2**62),
                                                 options("auto", threads, memory)), -1)

    def frames(self, generations: int, box: Sequence[int] | None = None, *, threads: int | None = None,
               memory: int | None = None) -> NDArray[numpy.uint8]:
        """`to_numpy(box)`, now and in each of the next `generations`. The default is the board, or its box now."""
        from ._arrays import array_of_series, board_around
        warn_of_cells_off_grid(self)
        own = Box(*self._cells.occupied().bounding_box() or (0, 0, 0, 0))
        view = board_around(own, self._rule) if box is None else Box(*map(index, box))
        states = _core.frames(document_of(self), between("generations", generations, 0, 2**62), view,
                              options("auto", threads, memory))
        return array_of_series(states, generations + 1, view.height, view.width)

    def shift(self, dx: int, dy: int) -> Pattern:
        """Moved right and down, and on a torus round its edges."""
        return self._moved(self._cells.translated(dx, dy))

    def transform(self, orientation: str) -> Pattern:
        """Turned or mirrored about the cell (0, 0). See ORIENTATIONS; "rot90" is anticlockwise."""
        turned = self._cells.oriented(orientation, self._rule)
        wrapped = self._moved(turned)
        if wrapped._cells is not turned and wrapped.population < self._moved(self._cells).population:
            raise Error(f"turned that way, the pattern would overlap itself on the grid of {self.rule}")
        return wrapped

    def at(self, x: int = 0, y: int = 0) -> Pattern:
        """Moved so that the top-left corner of its bounding box is (x, y)."""
        left, top, _, _ = self._cells.bounding_box() or (x, y, 0, 0)
        return self.shift(index(x) - left, index(y) - top)

    def with_rule(self, rule: str, *, rule_path: Path | Iterable[Path] = ()) -> Pattern:
        """The same cells under another rule or on another grid."""
        folders = folders_of(rule_path)
        parsed = rule_named(rule, folders) if folders else rule_beside(self._rule, rule)
        return make(self._cells.under(parsed), parsed, self._generation, self._comments)

    def paint(self, cells: Pattern, state: int) -> Pattern:
        """With each live cell of `cells` set to a state, which may be 0."""
        return self._with(self._cells.painted(cells_of(cells), between("a state", state, 0, self.states - 1)))

    def grow(self, margin: int = 1) -> Pattern:
        """The cells within `margin` of a live one, across, down or diagonally."""
        return self._moved(_core.dilated(self._cells, margin))

    def components(self, distance: int = 1) -> list[Pattern]:
        """The sets of cells that are joined by steps of up to `distance`, in the order of their first cells."""
        return [self._with(cells) for cells in _core.components(self._cells, between("distance", distance, 0, 2**30))]

    def split_ships(self) -> SplitShips:
        """The parts that would fly if they were alone, with their directions, lanes and phases; and the rest."""
        ships, rest = _core.split_ships(document_of(self))
        return SplitShips([Ship(self._with(ship[0]), *ship[1:]) for ship in ships], self._with(rest))

    def find(self, part: Pattern, margin: int = 1, *, dead: Pattern | None = None) -> Pattern:
        """A cell (x, y) for each `part.shift(x, y)` that lies here with no other cell within `margin` of it.

        Nor may another lie on `dead.shift(x, y)`. `find_all` tries every orientation and phase.
        """
        return self._with(_core.find_masked(self._cells, cells_of(part), between("a margin", margin, 0, 1024),
                                            _core.Cells() if dead is None else cells_of(dead)))

    def find_all(self, part: Pattern, margin: int = 1, *, dead: Pattern | None = None, orientations: bool = True,
                 phases: bool = True, limit: int | None = None) -> list[Match]:
        """The copies of `part` as for `find`, in all its orientations and, if it repeats, its phases."""
        matches = _core.find_all(self._cells, document_of(part), between("a margin", margin, 0, 1024),
                                 _core.Cells() if dead is None else cells_of(dead), bool(orientations), bool(phases),
                                 2**31 if limit is None else between("limit", limit, 0, 2**31))
        return [Match(self._with(match[0]), *match[1:]) for match in matches]

    def metafy(self, on: Pattern, off: Pattern | None = None, pitch: int = 2048,
               box: Sequence[int] | None = None) -> Pattern:
        """A copy of `on` for each live cell in `box` and of `off` for each dead one, `pitch` apart, in `on`'s rule."""
        area = (self.bounding_box or Box(0, 0, 0, 0)) if box is None else Box(*map(index, box))
        cells = _core.metafied(self._cells, area, cells_of(on), _core.Cells() if off is None else cells_of(off),
                               between("pitch", pitch, 1, 2**62))
        return make(cells.under(on._rule), on._rule)

    def replace(self, part: Pattern, replacement: Pattern, margin: int = 1) -> Pattern:
        """With `replacement.shift(x, y)` in place of each `part.shift(x, y)` that `find` has."""
        cells = self._cells.replaced(cells_of(part), cells_of(replacement), between("a margin", margin, 0, 1024))
        return self._with(cells.under(self._rule))

    def identify(self, limit: int | None = None, *, seconds: float | None = None, engine: str = "auto",
                 threads: int | None = None, memory: int | None = None,
                 progress: ProgressCallback | None = None) -> Identity:
        """What it is and what becomes of it, within `limit` generations and `seconds`."""
        from ._identify import identity_from, limits
        machine = options(engine, threads, memory)
        answer = _core.identify(document_of(self), *limits(limit, seconds), machine, hook_for(progress))
        return identity_from(self, answer, with_cells=True)

    def check_period(self, period: int) -> tuple[int, int] | None:
        """The (dx, dy) by which it has moved if it is back after `period` generations, however many; else None."""
        return _core.check_period(document_of(self), period)

    @property
    def apgcode(self) -> str | None:
        """Catagolue's name, such as "xq4_153"; None unless it is a still life, an oscillator or a spaceship."""
        return _core.apgcode(document_of(self)) or None

    def phase_code(self) -> str:
        """What follows the underscore in an apgcode, for this one phase in its best orientation."""
        return self._cells.apgcode_body()

    def rle(self) -> str:
        """As RLE, with its rule, position, generation and comments."""
        return self.to_text("rle")

    def to_text(self, format: str = "rle") -> str:
        """As "rle", "mc", "cells" or "lif"."""
        return document_of(self).text(format)

    def save(self, path: Path, **settings: object) -> None:
        """Writes .rle, .mc, .cells or .lif, each also with .gz; or .png, .gif or .svg, with `settings` as for png."""
        if settings or os.fspath(path).lower().endswith((".png", ".gif", ".svg")):
            save_picture(self._to_show(settings), path, settings)
        else:
            document_of(self).save(path_bytes(path))

    def png(self, **settings: object) -> Picture:
        """A picture. The settings are the options of `render`: `size=(640, 480), zoom=8, theme="dark"`."""
        return draw(self._to_show(settings), ".png", settings)

    def gif(self, **settings: object) -> Picture:
        """An animation, by default of one period. Further settings: `frames=60, every=2, fps=20, follow=True`."""
        return draw(self._to_show(settings), ".gif", settings)

    def view(self, *, port: int | None = None, open_browser: bool = True) -> Viewer:
        """Opens it in the browser, until the viewer is closed or Python exits."""
        from ._viewer import Viewer
        return Viewer(self._to_show({}), port, open_browser)

    @overload
    def __getitem__(self, key: tuple[int, int]) -> int: ...

    @overload
    def __getitem__(self, key: int | Box | tuple[slice, slice]) -> Pattern: ...

    def __getitem__(self, key: Any) -> Pattern | int:
        if not isinstance(key, tuple):
            generations = index(key)
            warn_of_cells_off_grid(self)
            if generations < 0:
                cells, generation = _core.rewound(document_of(self), -generations)
                return make(cells, self._rule, generation, self._comments)
            cells = self._rule.advance(self._cells, self._generation, generations)
            return make(cells, self._rule, self._generation + generations, self._comments)
        if len(key) != 2:
            return self._with(self._cells.cropped(key))
        if not any(isinstance(part, slice) for part in key):
            return self._cells.state(*key)
        whole = Box(*self._cells.occupied().bounding_box() or (0, 0, 0, 0))
        (x, width), (y, height) = _span(key[0], whole.x, whole.width), _span(key[1], whole.y, whole.height)
        return self._with(self._cells.cropped((x, y, width, height)))

    def __or__(self, other: Pattern) -> Pattern:
        return self._join(other, _core.Cells.union) if isinstance(other, Pattern) else NotImplemented

    def __and__(self, other: Pattern) -> Pattern:
        return self._combine(other, _core.Cells.intersection) if isinstance(other, Pattern) else NotImplemented

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combine(other, _core.Cells.difference) if isinstance(other, Pattern) else NotImplemented

    def __xor__(self, other: Pattern) -> Pattern:
        return self._join(other, _core.Cells.xor) if isinstance(other, Pattern) else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._runs_like(other) and self._cells.equals(other._cells)

    def __hash__(self) -> int:
        return self._cells.hash()

    def __bool__(self) -> bool:
        return not self._cells.empty()

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return iter(self.cells())

    def __contains__(self, item: Pattern | tuple[int, int]) -> bool:
        if isinstance(item, Pattern):
            return not item or bool(self.find_all(item, limit=1))
        x, y = item
        return self._cells.alive(x, y)

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        return self.to_numpy() if dtype is None else self.to_numpy().astype(dtype)

    def __repr__(self) -> str:
        box = self.bounding_box
        size = f" in {box.width:,} by {box.height:,}" if box else ""
        return f"<Pattern of {self.population:,} cells{size}, {self.rule}>"

    def _repr_png_(self) -> bytes:
        return self.png(size=thumbnail_size(self.bounding_box))

    def __copy__(self) -> Pattern:
        return self

    def __deepcopy__(self, memo: object) -> Pattern:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        # A file would drop what lies off the grid, and cannot say every position.
        left, top, _, _ = self._cells.occupied().bounding_box() or (0, 0, 0, 0)
        text = _core.Document(self._cells.translated(-left, -top), self._rule.without_grid(), 0, ()).macrocell()
        return Pattern._restore, (text, left, top, self.rule, [], self._generation, self._comments)

    @staticmethod
    def _restore(text: str, left: int, top: int, rule: str, folders: list[bytes], generation: int,
                 comments: tuple[str, ...]) -> Pattern:
        """Pickles name this function and its arguments, so both must stay."""
        if isinstance(rule, RuleText):
            read = _read(text.encode(), False, text_of(rule._rule.without_grid()), [])
        else:
            read = _read(text.encode(), False, None, folders)
        parsed = read._rule if read.rule == rule else rule_named(rule, folders)
        return make(read._cells.translated(left, top), parsed, generation, comments)

    def _with(self, cells: _core.Cells) -> Pattern:
        return make(cells, self._rule, self._generation, self._comments)

    def _later(self, cells: _core.Cells, generation: int) -> Pattern:
        return make(cells, self._rule, generation)

    def _moved(self, cells: _core.Cells) -> Pattern:
        return self._with(cells.wrapped(self._rule) if self._rule.is_on_torus() else cells)

    def _to_show(self, settings: dict[str, Any]) -> _core.Document:
        """Takes the rule out of `settings`."""
        rule, rule_path = settings.pop("rule", None), settings.pop("rule_path", ())
        shown = self if rule is None else self.with_rule(rule, rule_path=rule_path)
        warn_of_cells_off_grid(shown)
        return document_of(shown)

    def _runs_like(self, other: Pattern) -> bool:
        """Under B0 without S8 the same cells mean one thing in even generations and another in odd ones."""
        if self._rule is not other._rule and not self._rule.equals(other._rule):
            return False
        return (self._generation - other._generation) % 2 == 0 or not self._rule.alternates()

    def _combine(self, other: Pattern, operation: Callable[[_core.Cells, _core.Cells], _core.Cells]) -> Pattern:
        if not self._runs_like(other):
            raise Error(f"cannot combine patterns of {self.rule} and {other.rule}; with_rule() changes one"
                        if not self._rule.equals(other._rule) else
                        f"cannot combine an even and an odd generation of {self.rule}, whose background flashes")
        return self._with(operation(self._cells, other._cells))

    def _join(self, other: Pattern, operation: Callable[[_core.Cells, _core.Cells], _core.Cells]) -> Pattern:
        """Cells of two generations make a new start. Where even and odd ones differ, it stays even or odd."""
        joined = self._combine(other, operation)
        if self._generation != other._generation:
            joined._generation = self._generation % 2 if self._rule.alternates() else 0
        return joined


def read(path: Path, rule: str | None = None, *, rule_path: Path | Iterable[Path] = ()) -> Pattern:
    """Reads a pattern file of any format, gzipped or not. `rule` replaces the file's own."""
    encoded = path_bytes(path)
    return _read(encoded, True, rule, [os.path.dirname(os.path.abspath(encoded)), *folders_of(rule_path)])


def make(cells: _core.Cells, rule: _core.Rule, generation: int = 0, comments: tuple[str, ...] = ()) -> Pattern:
    pattern = object.__new__(Pattern)
    pattern._cells, pattern._rule, pattern._generation, pattern._comments = cells, rule, generation, comments
    return pattern


def cells_of(pattern: Pattern) -> _core.Cells:
    if not isinstance(pattern, Pattern):
        raise TypeError(f"expected a Pattern, not {type(pattern).__name__}")
    return pattern._cells


def document_of(pattern: Pattern) -> _core.Document:
    return _core.Document(cells_of(pattern), pattern._rule, pattern._generation, pattern._comments)


def warn_of_cells_off_grid(pattern: Pattern) -> None:
    if pattern._rule.drops_cells_of(pattern._cells):
        warn(f"dropped the cells outside the grid of {pattern.rule}, whose centre is (0, 0)")


def _read(source: bytes, is_path: bool, rule: str | None, folders: list[bytes]) -> Pattern:
    replacement = None if rule is None else rule_named(rule, folders)
    cells, parsed, generation, comments = _core.read(source, is_path, replacement, folders)
    return make(cells, shared(parsed), generation, tuple(comments))


def _under(cells: _core.Cells, rule: str) -> Pattern:
    parsed = rule_named(rule)
    return make(cells.under(parsed), parsed)


def _listed(cells: _core.Cells) -> list[tuple[int, int]]:
    """The library lists cells within 64-bit reach of the origin, so wider patterns are halved until they are."""
    reach = 2**60
    left, top, width, height = cells.bounding_box() or (0, 0, 0, 0)
    if max(abs(left), abs(top), width, height) < reach or cells.population() > 2**28:
        return cells.to_list()
    found: list[tuple[int, int]] = []
    parts = [cells]
    while parts:
        part = parts.pop()
        left, top, width, height = part.bounding_box() or (0, 0, 0, 0)
        if max(width, height) < reach:
            found += [(x + left, y + top) for x, y in part.translated(-left, -top).to_list()]
        else:
            half = part.cropped((left, top, width // 2, height) if width > height else (left, top, width, height // 2))
            parts += [half, part.difference(half)]
    return sorted(found, key=lambda cell: cell[::-1])


def _cell_with_state(x: int, y: int, state: int = 1) -> tuple[int, int, int]:
    return index(x), index(y), between("a state", state, 0, 255)


def _span(key: int | slice, first: int, length: int) -> tuple[int, int]:
    """The start and length of one axis of a slice. A negative number is a coordinate like any other."""
    if not isinstance(key, slice):
        return index(key), 1
    if key.step not in (None, 1):
        raise Error("a slice of a pattern takes no step")
    start = first if key.start is None else index(key.start)
    return start, (first + length if key.stop is None else index(key.stop)) - start
