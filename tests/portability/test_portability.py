"""Building elsewhere: with a library that is too old or cannot be installed."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from program import ProgramTest

SOURCE = Path(__file__).resolve().parents[2]


class Portability(ProgramTest):
    def test_an_old_highway_is_refused_with_the_version_that_is_needed(self):
        headers = self.folder / "old/include/hwy"
        headers.mkdir(parents=True)
        (headers / "highway.h").write_text("#define HWY_MAJOR 0\n#define HWY_MINOR 16\n#define HWY_PATCH 0\n")
        (headers / "base.h").touch()
        done = subprocess.run([os.environ.get("CMAKE", "cmake"), "-S", SOURCE, "-B", self.folder / "build",
                               f"-DCMAKE_PREFIX_PATH={self.folder}/old"], capture_output=True, text=True)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("needs Highway 1.0.3 or later, but found version '0.16.0'", " ".join(done.stderr.split()))

    def test_a_missing_optional_package_leaves_the_others_installed(self):
        """The script sees only this folder of commands, in which apt-get is a stand-in."""
        tools = self.folder / "bin"
        tools.mkdir()
        for name in ("cat", "sed", "env"):
            (tools / name).symlink_to(shutil.which(name))
        for name, body in {
            "id": "echo 0",
            "dpkg-query": "exit 1",
            "apt-get": f'case "$*" in *libopenmpi-dev*) exit 100;; esac; echo "$*" >> "{self.folder}/log"',
        }.items():
            (tools / name).write_text(f"#!/bin/sh\n{body}\n")
            (tools / name).chmod(0o755)
        done = subprocess.run([SOURCE / "scripts/packages", "install", "build", "optional"],
                              env={"PATH": str(tools)}, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(done.stderr, "Going on without these optional packages: libopenmpi-dev\n")
        installed = (self.folder / "log").read_text().split()
        self.assertIn("libboost-dev", installed)
        self.assertIn("openmpi-bin", installed)


if __name__ == "__main__":
    unittest.main()
