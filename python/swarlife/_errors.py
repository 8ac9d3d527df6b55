"""What the package raises and warns with."""

import os
import sys
import warnings


class Error(ValueError):
    """Bad input or a failed run. The message names the cause."""

    __module__ = "swarlife"


class OutOfMemory(Error, MemoryError):
    """The work does not fit in the memory budget."""

    __module__ = "swarlife"


class PatternWarning(UserWarning):
    """Something was guessed in reading a pattern, or dropped in running or writing it."""

    __module__ = "swarlife"


def warn(message: str) -> None:
    """Blames the first caller outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, PatternWarning, stacklevel=level)
