"""Stacks of boards, stepped side by side."""

from __future__ import annotations

import os
from functools import lru_cache

import numpy
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import states_of
from ._errors import Error, OutOfMemory
from ._values import between, options, rule_named


def step(boards: ArrayLike, generations: int = 1, rule: str = "B3/S23", wrap: bool = False, *,
         threads: int | None = None, memory: int | None = None) -> NDArray[numpy.uint8]:
    """A board (H, W) or a stack (N, H, W), `generations` on. The outside is dead, or with `wrap` each is a torus."""
    states, stack = _stack_of(boards)
    result = numpy.empty_like(states)
    _core.step_boards(stack, between("generations", generations, 0, 2**62),
                      _prepared(rule_named(rule), threads, memory, os.getpid()), bool(wrap), result)
    return result


def populations(boards: ArrayLike, generations: int, rule: str = "B3/S23", wrap: bool = False, *,
                threads: int | None = None, memory: int | None = None) -> NDArray[numpy.int64]:
    """For each board a row of `generations + 1` populations, the first being its own. The arguments are `step`'s."""
    states, stack = _stack_of(boards)
    columns = between("generations", generations, 0, 2**62) + 1
    prepared = _prepared(rule_named(rule), threads, memory, os.getpid())
    if 8 * len(stack) * columns > prepared.memory():
        raise OutOfMemory(f"{len(stack) * columns:,} populations do not fit in {prepared.memory():,} bytes")
    result = numpy.empty((*states.shape[:-2], columns), numpy.int64)
    _core.board_populations(stack, columns - 1, prepared, bool(wrap), result)
    return result


def _stack_of(boards: ArrayLike) -> tuple[NDArray[numpy.uint8], NDArray[numpy.uint8]]:
    """The states in the caller's shape, and as (N, H, W)."""
    states = states_of(boards)
    if states.ndim not in (2, 3):
        raise Error(f"boards have the shape (height, width) or (count, height, width), not {states.shape}")
    return states, states if states.ndim == 3 else states[numpy.newaxis]


@lru_cache(maxsize=16)
def _prepared(rule: _core.Rule, threads: int | None, memory: int | None, _process: int) -> _core.PreparedRule:
    """Calls with one rule share its circuit."""
    return _core.PreparedRule(rule, options("auto", threads, memory))
