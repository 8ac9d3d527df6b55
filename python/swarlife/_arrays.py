"""Cells to and from numpy, which is imported only here and only when asked for."""

from __future__ import annotations

from typing import Any

import numpy
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import Error
from ._values import Box


def board_around(box: Box, rule: _core.Rule) -> Box:
    """The whole grid along each bounded side, and `box` along the others."""
    width, height = rule.grid_size()
    return Box(-(width // 2) if width else box.x, -(height // 2) if height else box.y,
               width or box.width, height or box.height)


def states_of(array: ArrayLike) -> NDArray[numpy.uint8]:
    """As contiguous bytes, without a copy if it is that already."""
    states = numpy.asarray(array)
    if states.dtype.kind not in "buif":
        raise TypeError(f"an array of cells holds booleans or whole numbers, not {states.dtype}")
    if states.dtype == bool:
        states = states.view(numpy.uint8)
    if states.dtype != numpy.uint8 and states.size and not 0 <= states.min() <= states.max() <= 255:
        raise Error("an array of cells holds states from 0 to 255")
    rows = numpy.asarray(states, numpy.uint8, order="C")
    if states.dtype.kind == "f" and not numpy.array_equal(rows, states):
        raise Error("an array of cells holds whole numbers")
    return rows


def cells_of_array(array: ArrayLike, rule: _core.Rule) -> _core.Cells:
    rows = states_of(array)
    if rows.ndim != 2:
        raise Error(f"an array of cells has 2 dimensions, not {rows.ndim}")
    if rows.size == 0:
        return _core.Cells()
    cells = _core.from_bitmap(rows).under(rule)
    board = board_around(Box(0, 0, rows.shape[1], rows.shape[0]), rule)
    return cells.translated(board.x, board.y) if (board.height, board.width) == rows.shape else cells.wrapped(rule)


def array_of_series(series: _core.Populations | _core.States, *shape: int) -> NDArray[Any]:
    return numpy.asarray(series).reshape(shape)


def array_of_cells(cells: _core.Cells, box: Box) -> NDArray[numpy.uint8]:
    if box.width < 0 or box.height < 0:
        raise Error("a box cannot have a negative size")
    if box.width == 0 or box.height == 0:
        return numpy.zeros((box.height, box.width), numpy.uint8)
    return array_of_series(_core.bitmap(cells, box), box.height, box.width)
