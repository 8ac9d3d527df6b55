"""Pictures of patterns."""

from __future__ import annotations

from binascii import b2a_base64
from collections.abc import Mapping

from . import _core
from ._values import Box, Path, path_bytes


class Picture(bytes):
    """The bytes of a PNG or a GIF, which Jupyter shows."""

    __module__ = "swarlife"

    def save(self, path: Path) -> None:
        """Writes the bytes to a file."""
        with open(path, "wb") as file:
            file.write(self)

    def _repr_html_(self) -> str:
        kind = "gif" if self.startswith(b"GIF") else "png"
        return f'<img src="data:image/{kind};base64,{b2a_base64(self, newline=False).decode()}">'

    def __repr__(self) -> str:
        return f"<Picture of {len(self):,} bytes>"


def draw(document: _core.Document, suffix: str, settings: Mapping[str, object]) -> Picture:
    return Picture(_core.draw(document, suffix, _as_typed(settings)))


def save_picture(document: _core.Document, path: Path, settings: Mapping[str, object]) -> None:
    _core.save_picture(document, path_bytes(path), _as_typed(settings))


def thumbnail_size(box: Box | None) -> list[int]:
    """Small enough for a notebook's cell."""
    most_pixels, most_per_cell, margin = 480, 16, 4
    _, _, width, height = box or (0, 0, 1, 1)
    longest = max(width, height) + margin
    pixels = min(most_pixels, most_per_cell * longest)
    return [max(64, (side + margin) * pixels // longest) for side in (width, height)]


def _as_typed(settings: Mapping[str, object]) -> list[tuple[str, str]]:
    """Each setting as it would stand on the command line."""
    def text(name: str, value: object) -> str:
        if isinstance(value, (tuple, list)):
            return ("x" if name == "size" else ",").join(map(str, value))
        return str(value).lower() if isinstance(value, bool) else str(value)

    return [("follow", text(name, not value)) if name == "no_follow" else (name, text(name, value))
            for name, value in settings.items() if value is not None]
