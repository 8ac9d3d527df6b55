"""However a run ends, its last complete generation is not lost."""

import json
import os
import pty
import re
import resource
import select
import signal
import time
import unittest

from program import PATIENCE, ProgramTest, cells

# Seeds never settles, so no engine can skip to the end.
CHAOS = "--soup 96x96 --rule B2/S:T96,96"
FOR_EVER = "-g 10^30"


class Stopping(ProgramTest):
    def running(self, options, **launch):
        """A run that has begun to step, as its first report shows."""
        process = self.start(f"run {CHAOS} {FOR_EVER} --every 10^29 --json --hash {options}", **launch)
        self.first_line = process.stdout.readline()
        self.assertEqual(json.loads(self.first_line)["generation"], "0")
        return process

    def last_report(self, output):
        return cells(json.loads(output or self.first_line))

    def test_a_signal_saves_the_last_complete_generation(self):
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            process = self.running("-o out.rle", preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL))
            process.send_signal(stop)
            process.send_signal(stop)  # As timeout(1) does.
            output, errors = process.communicate(timeout=PATIENCE)
            self.assertEqual(process.returncode, 128 + stop)
            saved = self.report("out.rle -g 0")
            self.assertIn(f"generation {int(saved['generation']):,} is saved in out.rle", errors)
            self.assertEqual(cells(saved), self.last_report(output))
            self.assertEqual(cells(saved), cells(self.report(f"{CHAOS} -g {saved['generation']}")))

    def test_a_closed_pipe_saves_too(self):
        process = self.running("--every 1 -o out.rle")
        process.stdout.close()
        self.assertEqual(process.wait(PATIENCE), 128 + signal.SIGPIPE)
        self.assertNotIn("error", process.stderr.read())
        self.assertGreater(int(self.report("out.rle -g 0")["generation"]), 0)

    def test_running_out_of_memory_saves_too(self):
        growth = "--soup 40x40 --rule B2/S"
        for engine in ("naive --memory 40k", "quick --memory 4M"):
            done = self.assert_fails(f"run {growth} -g 1e6 --engine {engine} -o out.mc", 1)
            saved = self.report("out.mc -g 0")
            self.assertIn(f"out of memory at generation {saved['generation']}:", done.stderr)
            self.assertEqual(cells(saved), cells(self.report(f"{growth} -g {saved['generation']}")))

    def test_a_long_run_whose_output_fails_is_saved_elsewhere(self):
        (self.folder / "out.rescued.mc").write_text("taken")
        process = self.running("-o out.rle")
        (self.folder / "out.rle").mkdir()
        time.sleep(1.1)
        process.terminate()
        output, errors = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, 1)
        self.assertIn("saved in out.rescued-2.mc", errors)
        self.assertEqual(cells(self.report("out.rescued-2.mc -g 0")), self.last_report(output))

    def test_a_terminal_gets_a_progress_bar_and_is_left_clean(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        process = self.running("--engine naive", stderr=terminal)
        shown = ""

        def shows(pattern):
            nonlocal shown
            while select.select([screen], [], [], 0)[0]:
                shown += os.read(screen, 4096).decode()
            return re.search(pattern, shown)

        self.wait_for(lambda: shows(r"\r\[.*\] +0\.0%  gen .* gen/s .* left  naive"))
        process.terminate()
        self.wait_for(lambda: shows(r"\r\x1b\[Kswarlife: stopped at generation"))


class Checkpoints(ProgramTest):
    def test_kills_at_any_moment_change_nothing(self):
        path = self.folder / "save.rle"
        line = f"{CHAOS} --checkpoint save.rle --checkpoint-every 1ms"
        reached = 0
        for delay in (0, 0.003, 0.011, 0.02, 0.047):
            before = path.exists() and path.read_bytes()
            process = self.start(f"run {line} {FOR_EVER}")
            self.wait_for(lambda: (path.exists() and path.read_bytes()) != before)
            time.sleep(delay)
            process.kill()
            process.wait()
            earlier, reached = reached, int(self.report("save.rle -g 0")["generation"])
            self.assertGreater(reached, earlier)
        resumed = self.reports(f"{line} -g {reached + 5} --every 1")
        self.assertEqual(len(resumed), 6)
        self.assertEqual(cells(resumed[-1]), cells(self.report(f"{CHAOS} -g {reached + 5}")))

    def test_the_target_counts_from_the_pattern_not_from_the_checkpoint(self):
        (self.folder / "in.rle").write_text("#CXRLE Gen=101\n#C a note\nx = 3, y = 3\nb2o$2o$bo!\n")
        for name in ("save.rle", "save.mc.gz", "save"):
            self.report(f"in.rle -g 10 --checkpoint {name}")
            reports = self.reports(f"in.rle -g 25 --every 4 --checkpoint {name} -o out.rle")
            self.assertEqual([int(each["generation"]) for each in reports], [113, 117, 121, 125, 126])
            again = self.report(f"in.rle -g 25 --checkpoint {name}")
            self.assertEqual(cells(again), cells(self.report("in.rle -g 25")))
            self.assertEqual((self.folder / "out.rle").read_text(), self.output("run in.rle -g 25 -o -"))

    def test_a_checkpoint_as_the_pattern_passes_no_mark_on(self):
        self.report("acorn -g 10 --checkpoint save.rle")
        self.assertNotIn("checkpoint", self.output("run save.rle -g 1 -o -"))

    def test_what_belongs_to_another_run_is_refused_and_kept(self):
        self.report("acorn -g 10 --checkpoint save.rle")
        good = (self.folder / "save.rle").read_text()
        for line, text, word in [
            ("glider -g 20", good, "another pattern"),
            ("acorn --rule B36/S23 -g 20", good, "B3/S23"),
            ("acorn -g 9", good, "past the target"),
            ("acorn -g 20", good.replace("Gen=10", "Gen=12"), "damaged"),
            ("acorn -g 20", good.replace("o!", "2o!"), "damaged"),
            ("acorn -g 20", good.replace("checkpoint 1", "checkpoint 2"), "newer"),
            ("acorn -g 20", "x = 3, y = 1\n3o!\n", "not a checkpoint"),
            ("acorn -g 20", "Dear diary,\n", "save.rle"),
        ]:
            (self.folder / "save.rle").write_text(text)
            self.assert_fails(f"run {line} --checkpoint save.rle", 1, word)
            self.assertEqual((self.folder / "save.rle").read_text(), text)

    def test_a_checkpoint_that_fails_does_not_stop_the_run(self):
        done = self.call(f"run {CHAOS} -g 50 --every 10 --json --checkpoint save.rle --checkpoint-every 1e-9",
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.assertEqual((done.returncode, len(done.stdout.splitlines())), (1, 6))
        self.assertIn("going on", done.stderr)
        self.assertEqual(self.files(), [])

    def test_a_checkpoint_may_outgrow_rle(self):
        gun = "gosper-gun --engine hash"
        self.assert_fails(f"run {gun} -g 10^30 --checkpoint save.rle -o out.rle", 1, ".mc")
        resumed = self.report(f"{gun} -g 10^30+7 --every 3*10^29 --checkpoint save.rle")
        self.assertEqual(cells(resumed), cells(self.report(f"{gun} -g 10^30+7")))

    def test_a_format_that_drops_the_generation_is_refused(self):
        self.assert_fails("run acorn -g 1 --checkpoint save.cells", 2, ".mc")


if __name__ == "__main__":
    unittest.main()
