"""Signals, the limits that a shell sets, and outputs that are not plain files."""

import fcntl
import json
import os
import pty
import resource
import signal
import subprocess
import termios
import unittest

from program import PATIENCE, ProgramTest, cells

CHAOS = "--soup 96x96 --rule B2/S:T96,96"
ENDLESS = f"run {CHAOS} -g 10^30 --every 10^29 --json"


def limited(kind, soft, hard):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (soft, hard))}


class SignalTest(ProgramTest):
    def running(self, options, **launch):
        process = self.start(f"{ENDLESS} {options}", **launch)
        self.assertEqual(json.loads(process.stdout.readline())["generation"], "0")
        return process

    def assert_holds_a_generation(self, name):
        saved = self.report(name)
        self.assertEqual(cells(saved), cells(self.report(f"{CHAOS} -g {saved['generation']}")))


class Signals(SignalTest):
    def on_terminal(self):
        """Options that give a process a terminal of its own. self.keys types on it."""
        self.keys, terminal = pty.openpty()
        self.addCleanup(os.close, self.keys)
        self.addCleanup(os.close, terminal)

        def take_terminal():
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)

        return {"stdin": terminal, "start_new_session": True, "preexec_fn": take_terminal}

    def test_ctrl_c_saves_and_then_dies_of_the_signal(self):
        process = self.running("-o out.rle", **self.on_terminal())
        os.write(self.keys, b"\x03")
        self.assertEqual(process.wait(PATIENCE), -signal.SIGINT)
        self.assert_holds_a_generation("out.rle")

    def test_ctrl_c_kills_a_command_that_saves_nothing(self):
        os.mkfifo(self.folder / "in.rle")
        process = self.start("convert in.rle out.mc", **self.on_terminal())
        with open(self.folder / "in.rle", "w"):
            os.write(self.keys, b"\x03")
            self.assertEqual(process.wait(PATIENCE), -signal.SIGINT)

    def test_an_ignored_interrupt_stays_ignored(self):
        process = self.running("", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN))
        process.send_signal(signal.SIGINT)
        process.terminate()
        self.assertEqual(process.wait(PATIENCE), 128 + signal.SIGTERM)

    def test_the_limit_on_cpu_time_saves(self):
        process = self.running("-o out.rle")
        process.send_signal(signal.SIGXCPU)
        self.assertEqual(process.wait(PATIENCE), 128 + signal.SIGXCPU)
        self.assert_holds_a_generation("out.rle")

    def test_a_pipe_that_nobody_reads_does_not_hold_up_a_stop(self):
        os.mkfifo(self.folder / "fifo.rle")
        no_reader = self.running("-o fifo.rle")
        idle_reader = self.start("run --soup 1000 --json -o -")
        idle_reader.stderr.readline()
        for process in (no_reader, idle_reader):
            process.terminate()
        for process in (no_reader, idle_reader):
            self.assertEqual(process.wait(PATIENCE), 128 + signal.SIGTERM)
        self.assert_holds_a_generation("fifo.rescued.mc")
        self.assertEqual(cells(self.report("swarlife.rescued.mc")), cells(self.report("--soup 1000")))


class Limits(SignalTest):
    def test_deep_trees_under_any_stack_limit(self):
        line = "gosper-gun -g 2^4000 --engine hash"
        largest = resource.getrlimit(resource.RLIMIT_STACK)[1]
        small, large = (self.report(line, **limited(resource.RLIMIT_STACK, size, size))
                        for size in (256 << 10, largest))
        self.assertEqual(cells(small), cells(large))
        self.assertEqual(small["generation"], str(2 ** 4000))


class Destinations(SignalTest):
    def test_a_second_run_on_one_checkpoint_is_refused(self):
        (self.folder / "link.mc").symlink_to("save.mc")
        first = self.running("--checkpoint save.mc --checkpoint-every 1ms")
        self.wait_for((self.folder / "save.mc").exists)
        for name in ("save.mc", "link.mc"):
            self.assert_fails(f"run {CHAOS} -g 10^30 --checkpoint {name}", 1, "in use by another run")
        first.kill()
        first.wait(PATIENCE)
        self.report(f"{CHAOS} -g {self.report('save.mc')['generation']} --checkpoint save.mc")
        self.assertEqual(self.files(), ["link.mc", "save.mc"])

    def test_a_checkpoint_must_be_a_regular_file(self):
        self.assert_fails("run acorn -g 1 --checkpoint /dev/null", 1, "not a regular file")

    def test_a_file_that_is_mounted_on_its_own(self):
        for name in ("host.rle", "out.rle"):
            (self.folder / name).write_text("old\n" * 100)
        mounted = ["unshare", "-rm", "sh", "-c", 'mount --bind host.rle out.rle && exec "$@"', "sh"]
        if subprocess.run(["env", *mounted, "true"], cwd=self.folder, capture_output=True).returncode:
            self.skipTest("this user may not mount")
        self.assert_fails("run acorn -g 9 --checkpoint out.rle", 1, "mount its folder", launcher=mounted)
        self.report("acorn -g 9 -o out.rle", launcher=mounted)
        self.assertEqual((self.folder / "host.rle").read_text(), self.output("run acorn -g 9 -o -"))
        self.assertEqual(self.files(), ["host.rle", "out.rle"])

    def test_each_report_may_have_a_file(self):
        reports = self.reports("acorn -g 25 --every 10 -o 100%%-%03d.rle")
        self.assertEqual(self.files(), [f"100%-{n}.rle" for n in ("000", "010", "020", "025")])
        self.assertEqual([cells(self.report(name)) for name in self.files()], list(map(cells, reports)))
        self.assert_fails("run acorn -g 1 --every 1 -o %d-%d.rle", 2, "one %d")
        self.assert_fails("run acorn -g 1 --every 1 -o nowhere/%d.rle", 1, "nowhere")

    def test_a_name_is_taken_as_it_is_without_every(self):
        self.report("acorn -g 1 -o a%04d.rle")
        self.assertEqual(self.files(), ["a%04d.rle"])

    def test_a_frame_that_fails_ends_the_run(self):
        (self.folder / "f2.rle").mkdir()
        done = self.assert_fails("run acorn -g 9 --every 1 -o f%d.rle", 1, "stopped at generation 2")
        self.assertEqual(done.stderr.count("f2.rle"), 1)

    def test_browser_may_be_a_list_of_commands(self):
        for number, command in enumerate(["false:echo '<%s>' > 0", "> 1 printf '<%%s>'"]):
            viewer = self.start("view", env={**os.environ, "BROWSER": command, "XDG_STATE_HOME": str(self.folder)})
            viewer.stdout.readline()
            opened = self.folder / str(number)
            self.wait_for(lambda: opened.exists() and opened.read_text())
            self.assertRegex(opened.read_text().strip(), r"^<file:///.*\.html>$")


if __name__ == "__main__":
    unittest.main()
