"""Pictures and the viewer. Both are user interfaces, so they come from the program that the package carries."""

from __future__ import annotations

import atexit
import base64
import os
import subprocess
import tempfile
from collections.abc import Mapping

from ._errors import Error, warn
from ._pattern import Pattern, document_of, warn_of_cells_off_grid
from ._values import Path, between

PROGRAM = os.path.join(os.path.dirname(__file__), "bin", "swarlife")


class Picture(bytes):
    """The bytes of a PNG or a GIF, which Jupyter shows."""

    __module__ = "swarlife"

    def save(self, path: Path) -> None:
        """Writes the bytes to a file."""
        with open(path, "wb") as file:
            file.write(self)

    def _repr_html_(self) -> str:
        kind = "gif" if self.startswith(b"GIF") else "png"
        return f'<img src="data:image/{kind};base64,{base64.b64encode(self).decode()}">'

    def __repr__(self) -> str:
        return f"<Picture of {len(self):,} bytes>"


class Viewer:
    """A running viewer, at `url`. As a context manager it closes on leaving."""

    __module__ = "swarlife"

    def __init__(self, pattern: Pattern, port: int | None, open_browser: bool) -> None:
        flags = [] if open_browser else ["--no-open"]
        if port is not None:
            flags.append(f"--port={between('a port', port, 0, 65535)}")
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
            # In a session of its own it outlives a Ctrl-C that is meant for a notebook's cell.
            self._process = subprocess.Popen(_command("view", pattern, folder) + flags, stdin=subprocess.DEVNULL,
                                             stdout=subprocess.PIPE, stderr=errors, start_new_session=True)
            atexit.register(self.close)
            assert self._process.stdout
            self.url: str = self._process.stdout.readline().decode().strip()
            if not self.url:
                self.close()
                errors.seek(0)
                _report(errors.read(), failed=True)

    def wait(self) -> None:
        """Keeps a script, and so the viewer, alive until Ctrl-C."""
        try:
            self._process.wait()
        except KeyboardInterrupt:
            self.close()

    def close(self) -> None:
        """Stops the server. What was not saved in the page is gone."""
        atexit.unregister(self.close)
        with self._process:
            self._process.terminate()

    def __enter__(self) -> Viewer:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Viewer at {self.url}>"


def render_to(path: Path, pattern: Pattern, options: Mapping[str, object]) -> None:
    flags = [_flag(name, value) for name, value in options.items() if value is not None]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run([*_command("render", pattern, folder), *flags, f"--output={os.fspath(path)}"],
                              stdin=subprocess.DEVNULL, capture_output=True)
    _report(done.stderr, failed=done.returncode != 0)


def render(suffix: str, pattern: Pattern, options: Mapping[str, object]) -> Picture:
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, f"picture.{suffix}")
        render_to(path, pattern, options)
        with open(path, "rb") as file:
            return Picture(file.read())


def thumbnail(pattern: Pattern) -> Picture:
    """Small enough for a notebook's cell."""
    most_pixels, most_per_cell, margin = 480, 16, 4
    _, _, width, height = pattern.bounding_box or (0, 0, 1, 1)
    longest = max(width, height) + margin
    pixels = min(most_pixels, most_per_cell * longest)
    return render("png", pattern, {"size": [max(64, (side + margin) * pixels // longest) for side in (width, height)]})


def _command(name: str, pattern: Pattern, folder: str) -> list[str]:
    path = os.path.join(folder, "pattern.mc")
    warn_of_cells_off_grid(pattern)
    with open(path, "w", encoding="utf-8") as file:
        file.write(document_of(pattern).macrocell())
    return [PROGRAM, name, path, *(f"--rule-path={os.fsdecode(found)}" for found in pattern._rule.folders())]


def _flag(name: str, value: object) -> str:
    option = name.replace("_", "-")
    if isinstance(value, bool):
        return f"--{option}" if value else f"--no-{option}"
    if isinstance(value, (tuple, list)):
        value = ("x" if name == "size" else ",").join(map(str, value))
    return f"--{option}={value}"


def _report(errors: bytes, failed: bool) -> None:
    lines = [line.removeprefix("swarlife: ") for line in errors.decode(errors="replace").splitlines()]
    for line in lines:
        if line.startswith("warning: "):
            warn(line.removeprefix("warning: "))
    if failed:
        causes = [line.removeprefix("error: ") for line in lines if line.startswith("error: ")]
        raise Error("\n".join(causes or lines) or "the program was stopped")
