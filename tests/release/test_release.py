"""What users install works outside the checkout. It needs Debian or Ubuntu, and `make deb` first;
`.ci/run release` does both. SWARLIFE is the program in the build folder."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
import urllib.request
from pathlib import Path

BUILD = Path(os.environ.get("SWARLIFE", "build/swarlife")).resolve().parent
SOURCE = Path(__file__).resolve().parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr[-4000:]}")
    return done.stdout


def install_packages(root):
    """dpkg checks the dependencies against a copy of its database, and unpacks under `root`."""
    database = root / "dpkg"
    for folder in ("info", "updates"):
        (database / folder).mkdir(parents=True)
    shutil.copy("/var/lib/dpkg/status", database)
    (database / "ldconfig").symlink_to(shutil.which("true"))  # The system's own cache stays as it is.
    run("dpkg", f"--instdir={root}", f"--admindir={database}", f"--log={root}/log", "--force-not-root",
        "--force-bad-path", "--force-script-chrootless", "--no-triggers", "--path-include=*",
        "--install", *BUILD.glob("*.deb"), env={**os.environ, "PATH": f"{database}:{os.environ['PATH']}"})


class Release(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.examples = shutil.copytree(SOURCE / "examples", cls.folder / "examples")
        install_packages(cls.folder / "root")
        cls.usr = cls.folder / "root/usr"
        cls.program = cls.usr / "bin/swarlife"

    def population(self, line):
        return json.loads(run(self.program, "run", *line.split(), "--json", cwd=self.folder))["population"]

    def check_example(self, name, *settings):
        build = self.folder / name
        run("cmake", "-S", self.examples, "-B", build, *settings)
        run("cmake", "--build", build, "--parallel", str(os.cpu_count()))
        self.assertEqual(run(build / "advance"), "633 cells at generation 5206\n")

    def test_the_program_runs_a_pattern(self):
        self.assertEqual(self.population("r-pentomino -g 1103"), "116")

    def test_the_program_finds_its_mpi_module(self):
        if not list(BUILD.glob("swarlife-mpi_*.deb")):
            self.skipTest("built without MPI")
        self.assertEqual(self.population("--mpi glider --rule B3/S23:T9,9 -g 9"), "5")

    def test_the_program_serves_the_viewer(self):
        with subprocess.Popen([self.program, "view", "acorn", "--no-open"], cwd=self.folder,
                              stdout=subprocess.PIPE, text=True) as viewer:
            try:
                address = re.search(r"http://\S+", viewer.stdout.readline())[0]
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with direct.open(address, timeout=60) as page:
                    self.assertIn(b"<canvas", page.read())
            finally:
                viewer.terminate()

    def test_the_program_depends_on_its_libraries_but_not_on_mpi(self):
        [package] = BUILD.glob("swarlife_*.deb")
        depends = run("dpkg-deb", "--field", package, "Depends")
        for library in ("libnettle", "zlib1g"):
            self.assertIn(library, depends)
        self.assertNotRegex(depends, "mpi|-dev")

    def test_the_manual_is_installed(self):
        self.assertIn(".SS run", (self.usr / "share/man/man1/swarlife.1").read_text())
        run("bash", "-n", self.usr / "share/bash-completion/completions/swarlife")

    def test_find_package_after_cmake_install(self):
        run("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        self.check_example("installed", f"-DCMAKE_PREFIX_PATH={self.folder}/prefix")

    def test_find_package_after_dpkg(self):
        self.check_example("packaged", f"-DCMAKE_PREFIX_PATH={self.usr}")

    def compile_with_pkg_config(self, *arguments):
        [folder] = self.usr.glob("lib*/**/pkgconfig")
        flags = run("pkg-config", "--cflags", "--libs", "swarlife",
                    env={**os.environ, "PKG_CONFIG_PATH": str(folder)})
        run("c++", "-std=c++20", self.examples / "advance.cpp", *flags.split(), *arguments, cwd=self.folder)

    def test_pkg_config(self):
        self.compile_with_pkg_config("-o", "plain")
        self.assertEqual(run(self.folder / "plain"), "633 cells at generation 5206\n")

    def test_the_library_goes_into_a_shared_object(self):
        self.compile_with_pkg_config("-shared", "-fPIC", "-o", "libadvance.so", "-Wl,--no-undefined")
        # The example's main() is in the shared object too.
        run("c++", self.folder / "libadvance.so", "-o", self.folder / "shared")
        self.assertEqual(run(self.folder / "shared"), "633 cells at generation 5206\n")

    def test_fetch_content(self):
        origin = self.folder / "origin"
        shutil.copytree(SOURCE, origin, ignore=lambda folder, names: [
            name for name in names
            if Path(folder) == SOURCE and re.match(r"\.git$|build|node_modules", name)])
        git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
        run(*git, "init", "--initial-branch=main")
        run(*git, "add", ".")
        run(*git, "commit", "--message=The working tree")
        self.check_example("fetched", f"-DSWARLIFE_GIT_URL={origin.as_uri()}", "-DCMAKE_UNITY_BUILD=ON")


if __name__ == "__main__":
    unittest.main()
