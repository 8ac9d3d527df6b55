"""`run --mpi` on several ranks of this one machine, against one process."""

import os
import signal
import unittest
from pathlib import Path

from program import PATIENCE, ProgramTest, cells

# Open MPI's settings for more ranks than cores, for CI's root user, and for shared memory alone.
os.environ.update(OMPI_MCA_rmaps_base_oversubscribe="1", OMPI_MCA_mpi_yield_when_idle="1",
                  PRTE_MCA_rmaps_default_mapping_policy=":oversubscribe",
                  OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1",
                  OMPI_MCA_pml="ob1", OMPI_MCA_btl="^tcp,openib,ofi,uct,usnic",
                  OMPI_MCA_odls_base_sigkill_timeout="0",
                  ASAN_OPTIONS="detect_leaks=0")  # Open MPI leaks.

TORUS = "--soup 200x101 --rule B3/S23:T200,101"
CHAOS = "--soup 130x67 --rule B2/S:T130,67"


def ranks(count, *wrapper):
    return [os.environ.get("MPIRUN", "mpirun"), "-n", str(count), *wrapper]


def on_rank(rank, command):
    """A wrapper that runs a shell command on one rank before the program starts."""
    variable = "${OMPI_COMM_WORLD_RANK:-$PMI_RANK}"
    return ["sh", "-c", f'if [ "{variable}" = {rank} ]; then {command}; fi; exec "$@"', "sh"]


class MpiTest(ProgramTest):
    def assert_like_one_process(self, count, line, more=""):
        spread = self.reports(f"--mpi {line} {more}", launcher=ranks(count))
        self.assertEqual(list(map(cells, spread)), list(map(cells, self.reports(line))), line)

    def assert_one_message(self, line, status, words, launcher=None):
        done = self.assert_fails(f"run --mpi {line}", status, words, launcher=launcher or ranks(3))
        self.assertEqual(done.stderr.count("swarlife: error:"), 1, done.stderr)


class Cells(MpiTest):
    def test_any_rank_count(self):
        for count in (1, 2, 3, 5):
            self.assert_like_one_process(count, f"{TORUS} -g 101 --every 37")
            self.assert_like_one_process(count, "--soup 65x23 --rule B36/S23:P65,23 -g 50 --every 7")

    def test_marks_are_saved_also_after_a_checkpoint(self):
        line = "run --soup 12 --rule LifeHistory:T60,50"
        self.output(f"{line} --mpi -g 20 --checkpoint c", launcher=ranks(2))
        self.output(f"{line} --mpi -g 50 --checkpoint c -o spread.rle", launcher=ranks(3))
        self.assertEqual((self.folder / "spread.rle").read_text(), self.output(f"{line} -g 50 -o -"))

    def test_more_ranks_than_rows(self):
        self.assert_like_one_process(5, "--soup 90x3 --rule B3/S23:T90,3 -g 9 --every 1")
        self.assert_like_one_process(2, "--soup 90x1 --rule B3/S23:T90,1 -g 9 --every 1")

    def test_b0_keeps_its_parity(self):
        self.assert_like_one_process(3, "--soup 40x40 --rule B0123/S01:P40,40 -g 23 --every 5")

    def test_threads_and_an_interior_that_does_not_wait_for_the_halos(self):
        self.assert_like_one_process(2, "--soup 1000x3001 --rule B3/S23:T1000,3001 -g 45", "--threads 2")

    def test_a_glider_passes_through_every_rank_and_others_stay_empty(self):
        self.assert_like_one_process(5, "glider --rule B3/S23:T30,31 -g 130 --every 13")


class Files(MpiTest):
    def test_what_is_saved_and_loaded(self):
        self.report(f"{TORUS} -g 7 -o start.rle")
        text = (self.folder / "start.rle").read_text()
        (self.folder / "start.rle").write_text(text.replace("\n", "\n#C a note\n", 1))
        self.report("start.rle -g 10 -o alone.rle")
        self.report("--mpi start.rle -g 10 -o spread.rle", launcher=ranks(3))
        self.assertEqual((self.folder / "spread.rle").read_text(), (self.folder / "alone.rle").read_text())
        self.report("--mpi start.rle -g 4 -o spread.mc.gz", launcher=ranks(5))
        self.assertEqual(self.output("run --mpi spread.mc.gz -g 6 -o -", launcher=ranks(2)),
                         (self.folder / "alone.rle").read_text())

    def test_small_and_empty_patterns_as_macrocell(self):
        for line in ("glider --rule B3/S23:T300,300 -g 500", "diehard --rule B3/S23:T64,64 -g 130"):
            self.report(f"--mpi {line} -o out.mc", launcher=ranks(2))
            self.assertEqual(cells(self.report("out.mc -g 0")), cells(self.report(line)))


class Checkpoints(MpiTest):
    def test_resuming_on_another_rank_count(self):
        for name in ("save", "save.rle", "save.mc"):
            self.report(f"--mpi {TORUS} -g 21 --checkpoint {name}", launcher=ranks(3))
            resumed = self.reports(f"--mpi {TORUS} -g 50 --every 10 --checkpoint {name}", launcher=ranks(2))
            self.assertEqual(list(map(cells, resumed)),
                             list(map(cells, self.reports(f"{TORUS} -g 50 --every 10")[3:])))
        self.assertEqual(self.files(), ["save", "save.mc", "save.rle"])
        self.assertEqual(len(self.reports(f"{TORUS} -g 51 --every 1 --checkpoint save.rle")), 2)
        self.assert_fails(f"run {TORUS} -g 51 --checkpoint save", 1, "--mpi")

    def test_a_packed_checkpoint_of_the_first_version_opens(self):
        saved = Path(__file__).with_name("version-1.board").read_bytes()
        (self.folder / "save").write_bytes(saved)
        line = "--soup 70x9 --rule B3/S23:T70,9 -g 8"
        self.assertEqual(cells(self.report(f"--mpi {line} --every 5 --checkpoint save", launcher=ranks(2))),
                         cells(self.report(line)))

    def test_damage_is_refused_and_kept(self):
        self.report(f"--mpi {TORUS} -g 21 --checkpoint save", launcher=ranks(2))
        good = (self.folder / "save").read_bytes()
        for line, content, words in [
            (TORUS, good[:-30] + bytes([good[-30] ^ 1]) + good[-29:], "checksum"),
            (TORUS, good.replace(b"\n21\n", b"\n22\n", 1), "checksum"),
            (TORUS, good[:-8], "size"),
            (TORUS, good[:25], "heading"),
            (TORUS, good.replace(b"board 1", b"board 2"), "newer"),
            (TORUS + " --seed 1", good, "another pattern"),
        ]:
            (self.folder / "save").write_bytes(content)
            self.assert_one_message(f"{line} -g 30 --checkpoint save", 1, words, ranks(2))
            self.assertEqual((self.folder / "save").read_bytes(), content)

    def signal_rank_one(self, options, stop):
        job = self.start(f"run --mpi {CHAOS} -g 10^30 --checkpoint save --checkpoint-every 20ms {options}",
                         launcher=ranks(3, *on_rank(1, "echo $$ > pid")))
        self.wait_for((self.folder / "save").exists)
        os.kill(int((self.folder / "pid").read_text()), stop)
        job.communicate(timeout=PATIENCE)
        self.assertNotEqual(job.returncode, 0)

    def test_a_killed_rank_costs_only_the_work_since_the_checkpoint(self):
        self.signal_rank_one("", signal.SIGKILL)
        (self.folder / "save.partial").write_text("half written")
        reached = int((self.folder / "save").read_bytes().split(b"\n")[2])
        line = f"{CHAOS} -g {reached + 9}"
        resumed = self.reports(f"--mpi {line} --every 1 --checkpoint save", launcher=ranks(2))
        self.assertEqual((len(resumed), cells(resumed[-1])), (10, cells(self.report(line))))
        self.assertEqual(self.files(), ["pid", "save"])

    def test_a_signal_to_any_rank_stops_all_and_saves(self):
        self.signal_rank_one("-o out.rle", signal.SIGTERM)
        saved = self.report("out.rle -g 0")
        self.assertEqual(cells(saved), cells(self.report(f"{CHAOS} -g {saved['generation']}")))


class Errors(MpiTest):
    def test_unsupported_grids_are_refused_by_name(self):
        for grid, name in {"": "unbounded", ":T20,0": "infinite side", ":T20+1,20": "shifted torus",
                           ":K20*,20": "Klein bottle", ":C20": "cross-surface", ":S20": "sphere"}.items():
            self.assert_one_message(f"glider --rule B3/S23{grid} -g 1", 1, name, ranks(2))

    def test_an_error_on_every_rank(self):
        self.assert_one_message("missing.rle -g 1", 1, "missing.rle")
        self.assert_one_message(f"{TORUS} -g many", 2, "many")
        self.assert_one_message("- -g 1", 2, "standard input")
        self.assert_one_message(f"{TORUS} -g 1 --engine quick", 1, "dense")
        self.assert_one_message(f"{TORUS} -g 1 -o out.cells", 1, "convert")
        self.assert_one_message("--soup 1e6 --rule B3/S23:T1000000 -g 1 --memory 1G", 1, "GiB")

    def test_an_error_on_one_rank(self):
        (self.folder / "elsewhere").mkdir()
        astray = ranks(3, *on_rank(2, "cd elsewhere"))
        self.report(f"{TORUS} -g 0 -o in.rle")
        self.assert_one_message(f"{TORUS} -g 1 -o nowhere/out.rle", 1, "nowhere")
        self.assert_one_message("in.rle -g 1", 1, "rank 2: in.rle", astray)
        self.assert_one_message(f"{TORUS} -g 1 --checkpoint save", 1, "must share", astray)
        self.report(f"{CHAOS} -g 0 -o elsewhere/in.rle")
        self.assert_one_message("in.rle -g 1", 1, "but rank 0 read", astray)

    def test_a_write_that_fails_midway_leaves_no_rank_waiting(self):
        (self.folder / "full.rle").symlink_to("/dev/full")
        self.assert_one_message("--soup 900 --rule B3/S23:T900 -g 0 -o full.rle", 1, "No space")


if __name__ == "__main__":
    unittest.main()
