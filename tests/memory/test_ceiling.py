"""Every command keeps to --memory, or refuses and names a size that would do."""

import json
import os
import pty
import re
import resource
import select
import unittest
import urllib.request
from pathlib import Path

from program import PATIENCE, ProgramTest, cells

MIB = 1 << 20
# What docs/memory.md allows beside the budget, for buffers, over the same command on a tiny pattern.
BUFFERS = 6 * MIB
BOARD = "--soup 5000 --density 0.02 --rule B3/S012345678:T5000"  # 3 MiB of cells, in short files.
PLANE = "--soup 2000 --density 0.1"
STATES = "--soup 3000 --density 0.004 --rule 0/2/5"  # Nearly every block has cells, and few have many.


def peak_of(process):
    """The most memory that a running process has held."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024


def size_named_in(message):
    number, unit = re.search(r"needs ([\d.]+) ([KMG])iB", message).groups()
    return float(number) * 1024 ** ("KMG".index(unit) + 1)


class CeilingTest(ProgramTest):
    def measure(self, line, **options):
        """Runs a command. Its own rusage would count this process too, so time(1) stands between."""
        done = self.call(line, launcher=["/usr/bin/time", "-q", "-f", "%M", "-o", ".peak"], **options)
        return done, int((self.folder / ".peak").read_text()) * 1024

    def assert_keeps(self, line, budget, tiny="run glider -g 1 -o .mc", **options):
        done, peak = self.measure(f"{line} --memory {int(budget)}", **options)
        self.assertEqual(done.returncode, 0, f"{line}: {done.stderr}")
        self.assertLess(peak - self.measure(tiny)[1], budget + BUFFERS, line)
        return done.stdout

    def assert_names_a_size_that_does(self, line, budget):
        done, peak = self.measure(f"{line} --memory {budget}")
        self.assertEqual(done.returncode, 1, line)
        self.assertLess(peak - self.measure("run glider")[1], budget + BUFFERS, line)
        self.assert_keeps(line, size_named_in(done.stderr))


class Run(CeilingTest):
    def test_what_a_budget_wrote_it_resumes(self):
        for start, budget in [(BOARD, 4 * MIB), (f"{PLANE} --engine quick", 4 * MIB),
                              (f"{PLANE} --engine hash", 6 * MIB), (f"{STATES} --engine planes", 10 * MIB),
                              (f"{STATES} --engine patch", 12 * MIB), (f"{STATES} --engine hash", 8 * MIB),
                              (f"{PLANE} --rule LifeHistory --engine planes", 6 * MIB)]:
            expected = cells(self.report(f"{start} -g 2"))
            for name in ("save.mc", "save.rle"):
                line = f"run {start} --checkpoint {name} --json --hash"
                self.assert_keeps(f"{line} -g 1", budget)
                self.assertEqual(cells(json.loads(self.assert_keeps(f"{line} -g 2", budget))), expected)
                (self.folder / name).unlink()

    def test_hash_keeps_to_it_when_the_pattern_is_most_of_its_store(self):
        start = "--soup 9000 --density 0.01 --rule B/S012345678 --engine hash"
        saved = self.assert_keeps(f"run {start} -o a.mc --json --hash", 24 * MIB)
        self.assertEqual(cells(json.loads(saved)), cells(self.report("a.mc")))

    def test_hash_makes_room_to_save_cells_that_share_much(self):
        self.output("convert --soup 3000 --density 0.02 --rule B/S012345678 0.mc")
        for step in range(1, 6):
            self.output(f"convert {step - 1}.mc {step}.mc --add {step - 1}.mc --move {4096 << step},0")
        self.output("convert 5.mc far.mc --move 3,5")
        saved = self.assert_keeps("run far.mc --engine hash -g 300 -o a.mc --json --hash", 24 * MIB)
        self.assertEqual(cells(json.loads(saved)), cells(self.report("a.mc")))

    def test_ships_are_saved_from_their_records(self):
        row = "".join(f"{line}26b" * 400 + "$" for line in ("bo2b", "2bob", "3ob"))
        (self.folder / "fleet.rle").write_text(f"{row}27$\n" * 300 + "!")
        saved = self.assert_keeps("run fleet.rle --engine ships -g 10 -o a.mc --json --hash", 32 * MIB)
        self.assertEqual(cells(json.loads(saved)), cells(self.report("a.mc")))

    def test_a_file_is_not_held_beside_a_full_engine(self):
        self.output("convert --soup 10000 --density 0.01 --rule B/S012345678:T10000 a.rle")
        self.assert_keeps("run a.rle --engine quick -g 1", 72 * MIB)

    def test_a_pipe_is_read_like_a_file(self):
        for start, budget in ((BOARD, 4 * MIB), (f"{STATES} -g 1", 10 * MIB)):
            expected = cells(self.report(f"{start} -o a.rle"))
            report = self.assert_keeps("run - --json --hash", budget, input=(self.folder / "a.rle").read_text())
            self.assertEqual(cells(json.loads(report)), expected)

    def test_whatever_ran_can_be_saved_under_a_limit_on_address_space(self):
        limit = 80 * MIB
        line = "--soup 12000 --density 0.002 --rule B3/S012345678:T12000 -g 1 --engine dense --threads 1"
        ran = self.report(f"{line} -o out.mc",
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit)))
        self.assertEqual(cells(self.report("out.mc")), cells(ran))

    def test_marks_are_within_it(self):
        for rule in ("LifeHistory", "LifeSuper"):
            self.assert_keeps(f"run {PLANE} --rule {rule} --engine quick -g 3 --states", 8 * MIB)

    def test_a_sparse_soup_is_judged_by_its_density(self):
        self.assert_keeps("run --soup 20000 --density 1e-6 -g 1", 2 * MIB)

    def test_a_refusal_names_a_size_that_does(self):
        for line in (BOARD, PLANE, f"{PLANE} --engine hash", "--soup 9000 --density 1e-4 --engine quick",
                     f"{STATES} --engine planes", f"{STATES} --engine patch", f"{STATES} --engine hash"):
            self.assert_names_a_size_that_does(f"run {line}", MIB // 4)

    def test_so_does_one_that_comes_after_the_cells_were_loaded(self):
        self.assert_names_a_size_that_does("run --soup 6000 --rule 345/2/4", 16 * MIB)
        self.assert_names_a_size_that_does(f"run {PLANE} -g 1 --engine hash --threads 1", 3 * MIB // 2)


class OtherCommands(CeilingTest):
    def test_convert(self):
        self.assert_keeps(f"convert {BOARD} a.mc", MIB)
        self.assert_keeps("convert a.mc b.rle", MIB)
        self.assert_keeps("convert b.rle c.mc", MIB)
        self.assertEqual(cells(self.report("c.mc")), cells(self.report(BOARD)))
        self.assert_names_a_size_that_does("convert b.rle d.rle --rotate 90", MIB)

    def test_convert_with_more_states(self):
        expected = cells(self.report(f"{STATES} -g 2 -o a.mc"))
        self.assert_keeps("convert a.mc b.rle", MIB)
        self.assert_keeps("convert b.rle c.mc", MIB)
        self.assertEqual(cells(self.report("c.mc")), expected)

    def test_a_list_of_cells_names_a_size_that_does(self):
        self.output(f"convert {BOARD} a.lif")
        self.assert_names_a_size_that_does("convert a.lif b.rle", MIB)

    def test_render(self):
        self.assert_keeps(f"render {STATES} -g 2 -o a.png --size 100", 10 * MIB)
        self.assert_keeps("render acorn -o a.png --size 4000", MIB)
        self.assert_keeps(f"render {BOARD} -g 1 -o a.png --size 100", 4 * MIB)
        self.assert_keeps("render blinker -o a.gif --size 3000 --frames 1", MIB)
        self.assert_keeps(f"render {BOARD} -o a.gif --size 100 --frames 2", 4 * MIB)
        self.assert_keeps("render blinker -o a.svg -g 200000 --every 1", MIB)

    def test_identify(self):
        self.assert_keeps("identify acorn", 8 * MIB)
        self.assert_names_a_size_that_does(f"identify {BOARD} --limit 4", 4 * MIB)

    def test_search(self):
        self.assert_names_a_size_that_does("search --soups 300 --seed a", MIB)
        crystal = "x = 1, y = 1, rule = B12345678/S012345678\no!"
        self.assert_keeps("search --stdin --threads 1", 64 * MIB, input=crystal)

    def test_bench(self):
        done, peak = self.measure("bench --memory 64k")
        self.assertEqual(done.returncode, 1)
        self.assertLess(peak - self.measure("run glider")[1], BUFFERS)


class Viewers(CeilingTest):
    def peak_of_viewer(self, line):
        viewer = self.start(f"view {line} --no-open")
        address = viewer.stdout.readline().strip()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{address}api/export?format=lif", timeout=PATIENCE) as response:
            self.assertEqual(json.loads(response.readline()), [])  # The warnings.
            text = response.read().decode()
        return peak_of(viewer), text

    def test_view_and_its_export(self):
        peak, text = self.peak_of_viewer("--soup 1500 --memory 4M")
        self.assertLess(peak - self.peak_of_viewer("glider")[0], 4 * MIB + BUFFERS)
        self.assertEqual(text.count("\n") - 1, int(self.report("--soup 1500")["population"]))
        self.assert_fails(f"view {BOARD} --no-open --memory 4M", 1, "needs")

    def peak_of_watch(self, line):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        process = self.start(f"watch {line} --speed 60", stdin=terminal, stdout=terminal,
                             env={**os.environ, "TERM": "xterm"})
        shown = b""
        while not re.search(rb"gen \d\d", shown):
            self.assertTrue(select.select([screen], [], [], PATIENCE)[0], line)
            shown += os.read(screen, 65536)
        peak = peak_of(process)
        process.kill()
        return peak

    def test_watch(self):
        self.assertLess(self.peak_of_watch(f"{PLANE} --memory 12M") - self.peak_of_watch("glider"),
                        12 * MIB + BUFFERS)


if __name__ == "__main__":
    unittest.main()
