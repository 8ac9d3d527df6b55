"""The viewer. It is a server, so it runs in the program that the package carries."""

from __future__ import annotations

import atexit
import os
import subprocess
import tempfile

from . import _core
from ._errors import Error
from ._values import between

PROGRAM = os.path.join(os.path.dirname(__file__), "bin", "swarlife")


class Viewer:
    """A running viewer, at `url`. As a context manager it closes on leaving."""

    __module__ = "swarlife"

    def __init__(self, document: _core.Document, port: int | None, open_browser: bool) -> None:
        flags = [] if open_browser else ["--no-open"]
        if port is not None:
            flags.append(f"--port={between('a port', port, 0, 65535)}")
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
            path = os.path.join(folder, "pattern.mc")
            with open(path, "w", encoding="utf-8") as file:
                file.write(document.macrocell())
            # In a session of its own it outlives a Ctrl-C that is meant for a notebook's cell.
            self._process = subprocess.Popen([PROGRAM, "view", path, *flags], stdin=subprocess.DEVNULL,
                                             stdout=subprocess.PIPE, stderr=errors, start_new_session=True)
            atexit.register(self.close)
            assert self._process.stdout
            self.url: str = self._process.stdout.readline().decode().strip()
            if not self.url:
                self.close()
                errors.seek(0)
                raise _failure(errors.read())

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


def _failure(errors: bytes) -> Error:
    lines = [line.removeprefix("swarlife: ") for line in errors.decode(errors="replace").splitlines()]
    causes = [line.removeprefix("error: ") for line in lines if line.startswith("error: ")]
    return Error("\n".join(causes or lines) or "the program was stopped")
