"""Small values, and the checks that turn arguments into what the library takes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import index
from typing import NamedTuple, Union

from . import _core
from ._errors import Error

Path = Union[str, "os.PathLike[str]"]


class Box(NamedTuple):
    """A rectangle of cells whose top-left corner is (x, y). x grows right and y grows down."""

    x: int
    y: int
    width: int
    height: int


class Progress(NamedTuple):
    """What a progress callback gets, about 50 times a second. It stops the work by returning False."""

    generation: int
    fraction: float
    engine: str
    memory: int


ProgressCallback = Callable[[Progress], object]


def hook_for(progress: ProgressCallback | None) -> _core.Hook | None:
    if progress is None:
        return None
    callback = progress
    return lambda *fields: callback(Progress(*fields))


def box_or_none(fields: _core.Box | None) -> Box | None:
    return None if fields is None else Box(*fields)


def between(name: str, value: int, least: int, most: int) -> int:
    if not least <= index(value) <= most:
        raise Error(f"{name} must be from {least:,} to {most:,}")
    return index(value)


def options(engine: str = "auto", threads: int | None = None, memory: int | None = None) -> _core.Options:
    return _core.Options(engine, 0 if threads is None else between("threads", threads, 1, 4096),
                         0 if memory is None else between("memory", memory, 1, 2**63))


def path_bytes(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise Error("a path cannot hold a null character")
    return encoded


def folders_of(rule_path: Path | Iterable[Path]) -> list[bytes]:
    folders = [rule_path] if isinstance(rule_path, (str, os.PathLike)) else rule_path
    return [os.path.abspath(path_bytes(folder)) for folder in folders]


class RuleText(str):
    """The name of a rule, which carries the rule itself. So one from a file works wherever it is passed or pickled."""

    __slots__ = ("_rule",)
    _rule: _core.Rule

    def __reduce__(self) -> tuple[object, ...]:
        return restore_rule, (self._rule.portable_text(),)


def text_of(rule: _core.Rule) -> RuleText:
    text = RuleText(rule.text())
    text._rule = rule
    return text


def restore_rule(portable_text: bytes) -> RuleText:
    """Pickles name this function and its argument, so both must stay."""
    return text_of(shared(_core.Rule(portable_text, [])))


def rule_named(text: str, folders: Sequence[bytes] = ()) -> _core.Rule:
    if isinstance(text, RuleText):
        return text._rule
    if not isinstance(text, str):
        raise TypeError(f"a rule is a str, not {type(text).__name__}")
    return shared(_core.Rule(text.encode(), folders))


def rule_beside(own: _core.Rule, text: str) -> _core.Rule:
    """As rule_named, but the name of `own` means `own`, on whatever grid follows it."""
    if type(text) is not str or text.partition(":")[0] != own.without_grid().text():
        return rule_named(text)
    return shared(_core.Rule(text.encode() + own.portable_text().removeprefix(own.text().encode()), []))


@lru_cache(maxsize=64)
def _slot_for(_text: str) -> list[_core.Rule]:
    return []


def shared(rule: _core.Rule) -> _core.Rule:
    """Patterns of one rule use one object, and with it one circuit. A rule's file may have changed, though."""
    slot = _slot_for(rule.text())
    if slot and (known := slot[0]).equals(rule):
        return known
    slot[:] = [rule]
    return rule
