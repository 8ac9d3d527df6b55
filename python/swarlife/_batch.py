"""Identifying many patterns at once."""

from __future__ import annotations

from collections.abc import Iterable

from . import _core
from ._identify import Identity, identity_from, limits
from ._pattern import Pattern, document_of
from ._values import ProgressCallback, hook_for, options


def identify_all(patterns: Pattern | Iterable[Pattern], rules: Iterable[str] | None = None, *,
                 limit: int | None = None, seconds: float | None = None, with_cells: bool = False,
                 threads: int | None = None, memory: int | None = None,
                 progress: ProgressCallback | None = None) -> list[Identity]:
    """Identifies each pattern, or each under each of `rules`, on all cores. `pandas.DataFrame` takes the result.

    The limits hold for each. One that cannot be run has the kind "error". `with_cells` adds `ash` and
    `placed_objects`. `progress` gets the number done as its generation; if it returns False the list ends early.
    """
    starts = [patterns] if isinstance(patterns, Pattern) else list(patterns)
    if rules is not None:
        names = [rules] if isinstance(rules, str) else list(rules)
        starts = [start.with_rule(name) for start in starts for name in names]
    answers = _core.identify_all([document_of(start) for start in starts], *limits(limit, seconds),
                                 bool(with_cells), options("auto", threads, memory), hook_for(progress))
    return [Identity("error", start.rule, error=answer, report=answer) if isinstance(answer, str)
            else identity_from(start, answer, with_cells) for start, answer in zip(starts, answers)]
